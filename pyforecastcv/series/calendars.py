"""Which calendar a run of increasing dates follows."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from pandas import offsets

from ..support.arrays import Ints
from .axis import TimeAxis, day_numbers, tidy_frequency

_DAY = 86_400_000_000
_WEEKDAYS = np.array(["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"])
# A month's first or last working day is at most this far from its first or last day.
_WORKING_DAY_SLACK = 4


@dataclass(frozen=True)
class Calendar:
    """A regular calendar: the tick of each date on it, and the offset between ticks."""

    clock: str
    frequency: float
    ticks: Ints
    step: offsets.BaseOffset | pd.Timedelta


def yearly_clock(frequency: float) -> str:
    """The clock of R's times, which counts `frequency` ticks a year from year 0."""
    names: dict[float, str] = {1: "year", 4: "quarter", 12: "month"}
    return names.get(frequency, f"1/{frequency:.9g} of a unit")


def find_calendar(dates: pd.DatetimeIndex) -> Calendar | TimeAxis:
    """The regular calendar of `dates`, or else an axis on which they count as consecutive."""
    days = day_numbers(dates)
    if isinstance(dates.freq, offsets.BusinessDay) and dates.freq.n == 1:
        return _trading_days(dates, days, dates.freq)
    if len(dates) == 1:
        return _single_date(dates)
    if (np.diff(days) == 0).any():
        return _intraday(dates, days)
    return _monthly(dates, days) or _weekly(days) or _daily(dates, days)


def _single_date(dates: pd.DatetimeIndex) -> Calendar | TimeAxis:
    if dates.freq is None:
        return _irregular(dates, pd.Timedelta(days=1))
    longer = find_calendar(pd.date_range(dates[0], periods=8, freq=dates.freq))
    if isinstance(longer, TimeAxis):
        return longer.rows(0, 1)
    return Calendar(longer.clock, longer.frequency, longer.ticks[:1], dates.freq)


def _monthly(dates: pd.DatetimeIndex, days: Ints) -> Calendar | None:
    months = (days - 3).astype("datetime64[D]").astype("datetime64[M]")
    since_first = days - 3 - months.astype("datetime64[D]").astype(np.int64)
    until_last = (
        (months + np.timedelta64(1, "M")).astype("datetime64[D]").astype(np.int64) - 1 - (days - 3)
    )
    counts = months.astype(np.int64) + 1970 * 12
    gaps = np.diff(counts)
    if gaps.min() == 0 or min(np.ptp(since_first), np.ptp(until_last)) > _WORKING_DAY_SLACK:
        return None
    size = int(np.gcd.reduce(gaps))
    if not since_first.any():
        step = offsets.MonthBegin(size)
    elif not until_last.any():
        step = offsets.MonthEnd(size)
    elif np.ptp(since_first) and until_last.max() <= _WORKING_DAY_SLACK:
        step = offsets.BusinessMonthEnd(size)
    elif np.ptp(since_first) and since_first.max() <= _WORKING_DAY_SLACK:
        step = offsets.BusinessMonthBegin(size)
    else:
        step = offsets.DateOffset(months=size)
    frequency = tidy_frequency(12 / size) if 12 % size == 0 else 1
    return Calendar(yearly_clock(12 / size), frequency, counts // size, dates.freq or step)


def _weekly(days: Ints) -> Calendar | None:
    """Weeks, even if holidays move some dates to another weekday."""
    usual_weekday = int(np.bincount(days % 7).argmax())
    weeks = (days - usual_weekday + 3) // 7
    gaps = np.diff(weeks)
    if gaps.min() == 0 or np.mean(days % 7 == usual_weekday) < 0.7:
        return None
    size = int(np.gcd.reduce(gaps))
    frequency = 52 // size if 52 % size == 0 else 1
    step = offsets.Week(size, weekday=usual_weekday)
    return Calendar("week" if size == 1 else f"{size} weeks", frequency, weeks // size, step)


def _daily(dates: pd.DatetimeIndex, days: Ints) -> Calendar | TimeAxis:
    gaps = np.diff(days)
    size = int(gaps.min())
    if not _is_regular(gaps, size):
        return _irregular(dates, offsets.DateOffset(days=int(np.median(gaps))))
    if size > 1:
        return Calendar(f"{size} days", 1, days // size, offsets.DateOffset(days=size))
    seen = np.bincount(days % 7, minlength=7) > 0
    if gaps.max() > 2 and not seen[5:].any():
        return _trading_days(dates, days, offsets.BusinessDay())
    if days[-1] - days[0] >= 21 and not seen.all():
        week = offsets.CustomBusinessDay(weekmask=" ".join(_WEEKDAYS[seen]))
        return _trading_days(dates, days, week)
    return Calendar("day", 7, days, dates.freq or offsets.Day())


def _trading_days(dates: pd.DatetimeIndex, days: Ints, step: offsets.BusinessDay) -> TimeAxis:
    is_open = step.calendar.weekmask if step.calendar else np.arange(7) < 5
    seasons = (np.cumsum(is_open) - 1)[days % 7]
    return TimeAxis(dates, int(is_open.sum()), "day", int(seasons[0]), step, days, seasons)


def _intraday(dates: pd.DatetimeIndex, days: Ints) -> Calendar | TimeAxis:
    instants = dates.as_unit("us").asi8
    gaps = np.diff(instants)
    size = int(gaps.min())
    if not _is_regular(gaps, size):
        return _irregular(dates, pd.Timedelta(int(np.median(gaps)) or 1, "us"))
    step = dates.freq or pd.Timedelta(size, "us")
    per_day = _DAY // size if _DAY % size == 0 else 1
    day_changes = gaps[np.diff(days) > 0]
    if len(day_changes) > 1 and day_changes.min() > size:
        # Opening hours: the nights are not missing values.
        return _irregular(dates, step, int(np.unique(days, return_counts=True)[1].max()))
    return Calendar(str(pd.Timedelta(size, "us")), per_day, instants // size, step)


def _is_regular(gaps: Ints, size: int) -> bool:
    return size > 0 and not (gaps % size).any() and bool(np.mean(gaps == size) >= 0.5)


def _irregular(dates: pd.DatetimeIndex, step: object, frequency: int = 1) -> TimeAxis:
    if dates.is_normalized:
        return TimeAxis(dates, frequency, "day", 0, step, day_numbers(dates))
    return TimeAxis(dates, frequency, "instant", 0, step, dates.as_unit("us").asi8)
