"""Reading a pandas index as a time axis."""

import math
from contextlib import suppress

import numpy as np
import pandas as pd

from ..support.arrays import Ints
from ..support.checks import listed
from ..support.limits import require_room
from .axis import TimeAxis, decimal_times, periods, stated_frequency, tidy_frequency
from .calendars import Calendar, find_calendar, lost_trading_days, yearly_clock

PERIOD_DTYPES = {1: pd.PeriodDtype("Y"), 4: pd.PeriodDtype("Q"), 12: pd.PeriodDtype("M")}
"""The periods that R's frequencies 1, 4 and 12 become. Their ordinals count from 1970."""

YEARS = range(1500, 2500)
"""Integer labels in this range are years. Others are row numbers."""

TIME_TOLERANCE = 1e-5
"""Times closer than this share of a period are the same time."""

_FREQUENCIES = {dtype: frequency for frequency, dtype in PERIOD_DTYPES.items()}
_CLOCKS = {frequency: yearly_clock(frequency) for frequency in PERIOD_DTYPES}

Placement = tuple[TimeAxis, Ints | None]
"""An axis, and where each observation lies on it if the calendar has gaps."""


def read_index(index: pd.Index, name: str) -> TimeAxis:
    """The time axis of the series called `name`. Periods that it skips are on the axis too."""
    if isinstance(index, pd.PeriodIndex):
        axis, positions = _read_periods(index, name)
    elif index.dtype.kind == "M":
        axis, positions = _read_dates(pd.DatetimeIndex(index), name)
    elif index.dtype.kind in "iu":
        axis, positions = _read_integers(index, name)
    elif index.dtype.kind == "f":
        axis, positions = _read_times(index, name)
    else:
        axis, positions = _read_labels(index, name)
    frequency = stated_frequency(index)
    if frequency and frequency != axis.frequency:
        axis.frequency, axis.season_rule = frequency, None
    axis.given = positions
    return axis


def _read_periods(index: pd.PeriodIndex, name: str) -> Placement:
    ordinals, dtype = index.asi8, index.dtype
    frequency = _FREQUENCIES.get(dtype)
    first = int(ordinals[0])
    if frequency and ordinals.tobytes() == np.arange(first, first + len(ordinals)).tobytes():
        return TimeAxis(index, frequency, _CLOCKS[frequency], first + 1970 * frequency), None
    _require_increasing(index, name)
    if frequency and (len(index) < 3 or np.gcd.reduce(np.diff(ordinals)) == 1):
        positions = _positions(ordinals, name)
        whole = periods(first + np.arange(positions[-1] + 1), dtype, index.name)
        return TimeAxis(whole, frequency, _CLOCKS[frequency], first + 1970 * frequency), positions
    return _read_periods_as_dates(index, name)


def _read_periods_as_dates(index: pd.PeriodIndex, name: str) -> Placement:
    # Two periods are the least that shows their spacing.
    shown = index if len(index) > 1 else index.append(index + 1)
    axis, positions = _read_dates(pd.DatetimeIndex(shown.end_time.floor("us"), freq=None), name)
    if len(index) == 1:
        axis = axis.rows(0, 1)
    axis.index = index if positions is None else axis.index.to_period(index.freq).rename(index.name)
    if axis.ticks is None:
        axis.step = int(np.gcd.reduce(np.diff(shown.asi8)))
    return axis, positions


def _read_dates(index: pd.DatetimeIndex, name: str) -> Placement:
    _require_increasing(index, name)
    calendar = find_calendar(index)
    if isinstance(calendar, TimeAxis):
        lost = lost_trading_days(calendar)
        if lost is None:
            return calendar, None
        whole = index.union(lost).rename(index.name)
        return _read_dates(whole, name)[0], whole.get_indexer(index)
    ticks = calendar.ticks
    axis = TimeAxis(index, calendar.frequency, calendar.clock, int(ticks[0]), calendar.step)
    axis.season_rule = calendar.season_rule
    if ticks[-1] - ticks[0] + 1 == len(ticks):
        return axis, None
    positions = _positions(ticks, name)
    axis.index = _whole_calendar(index, calendar, positions)
    return axis, positions


def _whole_calendar(index: pd.DatetimeIndex, calendar: Calendar, positions: Ints) -> pd.Index:
    """The user's own dates, with the calendar's in the gaps."""
    usual = pd.date_range(index[0], periods=positions[-1] + 1, freq=calendar.step, unit=index.unit)
    dates = usual.array.copy()
    dates[positions] = index.array
    return pd.DatetimeIndex(dates, name=index.name, freq=None)


def _read_integers(index: pd.Index, name: str) -> Placement:
    first = int(index[0])
    if first // 100 in YEARS and _are_months(index):
        months = index.to_numpy(dtype=np.int64)
        ordinals = (months // 100 - 1970) * 12 + months % 100 - 1
        return _read_periods(periods(ordinals, PERIOD_DTYPES[12], index.name), name)
    if first not in YEARS or int(index.min()) not in YEARS or int(index.max()) not in YEARS:
        return TimeAxis(index, first_tick=first + 1), None
    _require_increasing(index, name)
    years = index.to_numpy(dtype=np.int64)
    step = int(np.gcd.reduce(np.diff(years))) or 1
    whole = pd.RangeIndex(first, years[-1] + 1, step, name=index.name)
    axis = TimeAxis(whole, 1, yearly_clock(1 / step), first // step, step)
    return axis, None if len(whole) == len(index) else (years - first) // step


def _are_months(index: pd.Index) -> bool:
    """Labels such as 202003."""
    years, months = np.divmod(index.to_numpy(dtype=np.int64), 100)
    is_month = (years >= YEARS.start) & (years < YEARS.stop) & (months >= 1) & (months <= 12)
    return not isinstance(index, pd.RangeIndex) and bool(is_month.all())


def _read_times(index: pd.Index, name: str) -> Placement:
    """Decimal times, as R's `time` gives them."""
    _require_increasing(index, name)
    times = index.to_numpy(dtype=np.float64)
    frequency = stated_frequency(index) or _frequency_of(times)
    steps = (times - times[0]) * frequency
    # Times that were printed to three decimals still count as regular.
    if np.abs(steps - np.rint(steps)).max() > 0.05 or (np.diff(np.rint(steps)) == 0).any():
        return TimeAxis(index), None
    positions = _positions(np.rint(steps).astype(np.int64), name)
    tick = math.floor(times[0] * frequency + 0.5 + TIME_TOLERANCE)
    axis = TimeAxis(index, frequency, yearly_clock(frequency), tick, 1 / frequency)
    if frequency < 1:
        axis.frequency = 1
    if positions[-1] + 1 == len(times):
        return axis, None
    whole = decimal_times(times[0], frequency, positions[-1] + 1)
    whole[positions] = times
    axis.index = pd.Index(whole, name=index.name)
    return axis, positions


def _frequency_of(times: np.ndarray) -> float:
    if len(times) == 1:
        return 1
    gaps = np.diff(times)
    frequency = np.rint(gaps / gaps.min()).sum() / (times[-1] - times[0])
    is_whole = abs(frequency - round(frequency)) < 0.01 * min(frequency, 1)
    return tidy_frequency(round(frequency) if is_whole else float(f"{frequency:.7g}"))


def _read_labels(index: pd.Index, name: str) -> Placement:
    """Labels of any other kind: dates that have one reading are dates, and the rest name rows."""
    if isinstance(index, pd.MultiIndex):
        raise ValueError(
            f"{name} has an index of {index.nlevels} levels. Give it one index of dates, or use "
            "ts(values, start, frequency). For many series, use cross_validate."
        )
    if index.inferred_type == "string" and index.str.fullmatch(r"\d{4}[ -]?Q[1-4]").all():
        return _read_periods(pd.PeriodIndex(index.str.replace(" ", ""), freq="Q"), name)
    dates = None
    if index.inferred_type in ("date", "datetime", "string"):
        for spelling in ("%b %Y", "ISO8601"):
            with suppress(ValueError, OverflowError):
                dates = pd.to_datetime(index, format=spelling)
    return (TimeAxis(index), None) if dates is None else _read_dates(dates, name)


def _positions(ticks: Ints, name: str) -> Ints:
    positions = ticks - ticks[0]
    require_room(positions[-1], f"The calendar of {name}", "Check it for a mistyped date.")
    return positions


def _require_increasing(index: pd.Index, name: str) -> None:
    if index.is_monotonic_increasing and index.is_unique and not index.hasnans:
        return
    if index.hasnans:
        rows = listed(np.flatnonzero(index.isna()))
        raise ValueError(f"{name} has no date at position {rows}. Fill it in or drop that row.")
    if not index.is_unique:
        repeated = listed(index[index.duplicated()].unique().astype(str))
        raise ValueError(f"{name} has repeated dates: {repeated}. Keep one row for each date.")
    row = int(np.argmax(index[1:] < index[:-1]))
    earlier, later = index[row : row + 2].astype(str)
    raise ValueError(
        f"The dates of {name} are not in order: {later} comes after {earlier}. "
        "Sort them with .sort_index()."
    )
