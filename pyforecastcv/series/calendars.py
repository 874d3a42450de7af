"""Which calendar a run of increasing dates follows."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd
from pandas import offsets

from ..support.arrays import Ints
from .axis import TimeAxis, date_ticks, day_numbers, stated_frequency, tidy_frequency

LONGEST_CLOSURE = 15
"""The most days that holidays may put between two trading days."""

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
    season_rule: Callable[[pd.DatetimeIndex], Ints] | None = None


def yearly_clock(frequency: float) -> str:
    """The clock of R's times, which counts `frequency` ticks a year from year 0."""
    names: dict[float, str] = {1: "year", 4: "quarter", 12: "month"}
    return names.get(frequency, f"1/{frequency:.9g} of a unit")


def find_calendar(dates: pd.DatetimeIndex) -> Calendar | TimeAxis:
    """The regular calendar of `dates`, or else an axis on which they count as consecutive."""
    days = day_numbers(dates)
    if isinstance(dates.freq, offsets.BusinessDay) and dates.freq.n == 1:
        return _trading_days(dates, days, dates.freq)
    if isinstance(dates.freq, offsets.SemiMonthBegin | offsets.SemiMonthEnd):
        return _irregular(dates, dates.freq, 24 // dates.freq.n or 1)
    if len(dates) == 1:
        return _single_date(dates)
    if (np.diff(days) == 0).any():
        return _intraday(dates, days)
    return _monthly(dates, days) or _weekly(days) or _daily(dates, days)


def lost_trading_days(axis: TimeAxis) -> pd.DatetimeIndex | None:
    """The trading days within holes that are too long to be holidays, if there are any."""
    dates = axis.index
    if not isinstance(axis.step, offsets.BusinessDay) or dates.freq is not None:
        return None
    holes = []
    for t in np.flatnonzero(np.diff(axis.all_ticks()) > LONGEST_CLOSURE):
        days = pd.date_range(dates[t], dates[t + 1], freq=axis.step, unit=dates.unit)[1:]
        holes.append(days[day_numbers(days) < axis.all_ticks()[t + 1]])
    return holes[0].append(holes[1:]) if holes else None


def _single_date(dates: pd.DatetimeIndex) -> Calendar | TimeAxis:
    if dates.freq is None:
        return _irregular(dates, pd.Timedelta(1, "D"))
    longer = find_calendar(pd.date_range(dates[0], periods=8, freq=dates.freq))
    if isinstance(longer, TimeAxis):
        return longer.rows(0, 1)
    return replace(longer, ticks=longer.ticks[:1], step=dates.freq)


def _monthly(dates: pd.DatetimeIndex, days: Ints) -> Calendar | None:
    months = (days - 3).astype("datetime64[D]").astype("datetime64[M]")
    since_first = days - 3 - months.astype("datetime64[D]").astype(np.int64)
    until_last = (
        (months + np.timedelta64(1, "M")).astype("datetime64[D]").astype(np.int64) - 1 - (days - 3)
    )
    counts = months.astype(np.int64) + 1970 * 12
    gaps = np.diff(counts)
    size = int(np.gcd.reduce(gaps))
    keeps_its_day = min(np.ptp(since_first), np.ptp(until_last)) <= _WORKING_DAY_SLACK
    # Release dates wander within their month, but unlike four-weekly dates they skip none.
    keeps_its_month = len(gaps) > 3 and np.mean(gaps == size) >= 0.9 and np.ptp(np.diff(days)) > 0
    if gaps.min() == 0 or not (keeps_its_day or keeps_its_month):
        return None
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
    size = int(gaps.min())
    if not _is_regular(gaps, size) or np.mean(days % 7 == usual_weekday) < 0.7:
        return None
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
    seasons = np.cumsum(is_open) - 1
    rule = partial(_by_weekday, seasons)
    return TimeAxis(dates, int(is_open.sum()), "day", int(seasons[days[0] % 7]), step, days, rule)


def _by_weekday(seasons: Ints, dates: pd.DatetimeIndex) -> Ints:
    return seasons[day_numbers(dates) % 7]


def _by_wall_clock(size: int, dates: pd.DatetimeIndex) -> Ints:
    """Six in the evening stays the same season when the clocks change."""
    return dates.tz_localize(None).as_unit("us").asi8 % _DAY // size


def _intraday(dates: pd.DatetimeIndex, days: Ints) -> Calendar | TimeAxis:
    instants = dates.as_unit("us").asi8
    gaps = np.diff(instants)
    size = int(gaps.min())
    if not _is_regular(gaps, size):
        return _irregular(dates, pd.Timedelta(int(np.median(gaps)) or 1, "us"))
    step = dates.freq or pd.Timedelta(size, "us")
    per_day = _DAY // size if _DAY % size == 0 else 1
    day_changes = gaps[np.diff(days) > 0]
    nights_needed = 1 if (stated_frequency(dates) or per_day) < per_day else 2
    if len(day_changes) >= nights_needed and day_changes.min() > size:
        # Opening hours: the nights are not missing values.
        return _irregular(dates, step, int(np.unique(days, return_counts=True)[1].max()))
    rule = partial(_by_wall_clock, size) if dates.tz and per_day > 1 else None
    return Calendar(str(pd.Timedelta(size, "us")), per_day, instants // size, step, rule)


def _is_regular(gaps: Ints, size: int) -> bool:
    return size > 0 and not (gaps % size).any() and bool(np.mean(gaps == size) >= 0.5)


def _irregular(dates: pd.DatetimeIndex, step: object, frequency: int = 1) -> TimeAxis:
    clock = "day" if dates.is_normalized else "instant"
    return TimeAxis(dates, frequency, clock, 0, dates.freq or step, date_ticks(dates, clock))
