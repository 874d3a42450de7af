"""A column of cells as times."""

import re
from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ...series.axis import periods
from ...series.indexes import PERIOD_DTYPES, read_index
from ...support.arrays import Bools, Ints
from .cells import ISO_DATE, MISSING, MONTHS, ZONE, date_pattern
from .sheet import RawColumn, sample

NOT_A_DATE = (
    "which is not a date like the others. Write dates alike, as in 2011, 2011 Q1, 2011-01 or "
    "2011-01-31; or name another column with --time, or pass --time none."
)
NO_DATE = "where a date should be. Fill it in or remove the row."

_ZONE_AFTER_CLOCK = re.compile(rf"(?<=:\d\d)(\.\d+)?{ZONE}$")
_LEAST_FILLED = 0.8


def usual_pattern(column: RawColumn) -> re.Pattern[str] | None:
    """The form of date that most of the column's cells have, if they are written as dates."""
    texts = [text for cell in sample(column.cells) if (text := str(cell).strip()) not in MISSING]
    counts = Counter(map(date_pattern, texts))
    return counts.most_common(1)[0][0] if counts else None


def read_dates(column: RawColumn, pattern: re.Pattern[str], order: str | None) -> pd.Index:
    """The dates, written as `pattern`. `order` is "dmy" or "mdy" if the user has said which."""
    column = replace(column, cells=list(map(str.strip, map(str, column.cells.tolist()))))
    if pattern is ISO_DATE:
        return _iso_dates(column)
    matches = list(map(pattern.fullmatch, column.cells))
    require_dates(column, np.array([match is None for match in matches]))
    groups = np.array([match.groups("0") for match in matches if match], dtype=object)
    parts = {name: groups[:, place - 1] for name, place in pattern.groupindex.items()}
    years = _years(parts["year"])
    if "quarter" in parts:
        return period_index(column, years, _integers(parts["quarter"]), 4)
    if "week" in parts:
        return week_index(column, years, _integers(parts["week"]))
    if "first" in parts:
        return _either_order(column, years, parts, order)
    months = _months(parts["month"])
    if "day" not in parts:
        # Fiscal years, such as 2001-02 and 2002-03, go by the year in which they start.
        is_fiscal = len(set(years)) > 1 and (months == (years + 1) % 100).all()
        return pd.Index(years) if is_fiscal else period_index(column, years, months, 12)
    dates = calendar_dates(years, months, _integers(parts["day"])) + _clock(parts)
    require_dates(column, dates.isna())
    return dates


def period_index(column: RawColumn, years: Ints, seasons: Ints, frequency: int) -> pd.Index:
    """Quarters or months, which count from 1."""
    require_dates(column, (seasons < 1) | (seasons > frequency))
    return periods((years - 1970) * frequency + seasons - 1, PERIOD_DTYPES[frequency])


def week_index(column: RawColumn, years: Ints, weeks: Ints) -> pd.Index:
    """The Monday of each ISO week."""
    texts = [f"{year}-{week}-1" for year, week in zip(years, weeks, strict=True)]
    mondays = pd.to_datetime(texts, format="%G-%V-%u", errors="coerce")
    # pandas lets a week that the year does not have run into the next.
    is_absent = mondays.isocalendar()["week"].fillna(99).to_numpy(np.int64) != weeks
    if is_absent.any():
        raise column.refusal(
            int(is_absent.argmax()),
            "which is not an ISO week of that year. Give each week's date, or pass --time none.",
        )
    return mondays


def calendar_dates(years: Ints, months: Ints, days: Ints) -> pd.DatetimeIndex:
    """The dates, with NaT for any that does not exist."""
    month = ((years - 1970) * 12 + months - 1).astype("datetime64[M]")
    dates = month.astype("datetime64[D]") + (days - 1)
    exists = (months >= 1) & (months <= 12) & (dates.astype("datetime64[M]") == month)
    return pd.DatetimeIndex(dates.astype("datetime64[us]")).where(exists)


def require_dates(column: RawColumn, is_bad: Bools) -> None:
    """Refuse the first cell that did not read as a date."""
    if is_bad.any():
        position = int(is_bad.argmax())
        is_missing = str(column.cells[position]).strip() in MISSING
        raise column.refusal(position, NO_DATE if is_missing else NOT_A_DATE)


def is_regular(times: pd.Index) -> bool:
    """Whether the times, once sorted, fill most of a regular calendar or of the trading days."""
    distinct = times.unique().sort_values()
    try:
        axis = read_index(distinct, "")
    except ValueError:
        return False
    if axis.ticks is None:
        return len(distinct) >= _LEAST_FILLED * len(axis)
    open_days = (axis.ticks[-1] - axis.ticks[0]) * axis.frequency / 7
    is_filled = axis.clock != "day" or len(distinct) >= _LEAST_FILLED * open_days
    return axis.frequency > 1 and is_filled


def _iso_dates(column: RawColumn) -> pd.DatetimeIndex:
    texts = column.cells
    # pandas would also take "2011" and "now".
    require_dates(column, np.fromiter(map(len, texts), np.int64, len(texts)) < len("2011-1-1"))
    has_zone = bool(_ZONE_AFTER_CLOCK.search(texts[0]))
    local = [_ZONE_AFTER_CLOCK.sub(r"\1", text) for text in texts] if has_zone else texts
    dates = _from_iso(local)
    # Whole days keep their local date. Hours go to UTC, which has no daylight saving.
    if has_zone and not dates.is_normalized:
        dates = _from_iso([text.removesuffix("UTC").strip() for text in texts])
    require_dates(column, dates.isna())
    return dates


def _from_iso(texts: list[str]) -> pd.DatetimeIndex:
    cells = np.array(texts, dtype=object)
    dates = pd.to_datetime(cells, format="ISO8601", errors="coerce", utc=True, cache=False)
    return dates.tz_localize(None)


def _either_order(
    column: RawColumn, years: Ints, parts: dict[str, Any], order: str | None
) -> pd.DatetimeIndex:
    first, other, clock = _integers(parts["first"]), _integers(parts["other"]), _clock(parts)
    readings = {
        "dmy": calendar_dates(years, other, first) + clock,
        "mdy": calendar_dates(years, first, other) + clock,
    }
    candidates = [readings[order]] if order else list(readings.values())
    valid = [dates for dates in candidates if not dates.hasnans]
    if not valid:
        require_dates(column, min((dates.isna() for dates in candidates), key=np.sum))
    if len(valid) == 1 or (first == other).all():
        return valid[0]
    if len(regular := list(filter(is_regular, valid))) == 1:
        return regular[0]
    position = int(np.argmax(first != other))
    one, another = (f"{dates[position]:%d %B %Y}".lstrip("0") for dates in valid)
    raise column.refusal(
        position,
        "and the spacing of the dates does not show which is the day. Is it "
        f"{one} (--date-order dmy) or {another} (--date-order mdy)?",
    )


def _integers(texts: Any) -> Ints:
    return texts.astype(np.int64)


def _months(texts: Any) -> Ints:
    if texts[0].isdigit():
        return _integers(texts)
    return np.array([MONTHS.index(text.lower()) + 1 for text in texts])


def _years(texts: Any) -> Ints:
    """Two-digit years form the shortest run that they can, starting between 1930 and 2029."""
    years = _integers(texts)
    if not (is_short := years < 100).any():
        return years
    seen = np.unique(years % 100)
    first = int(seen[np.diff(seen, prepend=seen[-1] - 100).argmax()])
    return np.where(is_short, 1930 + (first - 30) % 100 + (years - first) % 100, years)


def _clock(parts: dict[str, Any]) -> Any:
    hours, minutes = _integers(parts["hour"]), _integers(parts["minute"])
    halves = np.char.lower(parts["half"].astype(str))
    hours = np.where(halves == "0", hours, hours % 12 + 12 * (halves == "pm"))
    seconds = 3600 * hours + 60 * minutes + parts["second"].astype(np.float64)
    microseconds = np.rint(seconds * 1e6).astype("timedelta64[us]")
    return np.where((hours > 24) | (minutes > 59), np.timedelta64("NaT", "us"), microseconds)
