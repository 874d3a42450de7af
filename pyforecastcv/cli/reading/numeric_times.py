"""Times that are written as numbers: 2011, 2011.25, 201101, a spreadsheet's 40544."""

import re

import numpy as np
import pandas as pd

from ...series.axis import stated_frequency
from ...series.indexes import YEARS
from ...support.arrays import Floats, Ints
from .dates import calendar_dates, period_index, require_dates, week_index
from .sheet import RawColumn

_SPREADSHEET_DAYS = (3_000, 80_000)  # 1908 to 2119
_SPREADSHEET_EPOCH = np.datetime64("1899-12-30", "s")
_MOST_WEEKS = 53
_WEEK_NAME = re.compile("week|wk|ww", re.IGNORECASE)
_UNIX_UNITS = {"s": (1e8, 1e10), "ms": (1e11, 1e13)}


def as_numbers(column: RawColumn) -> Floats:
    """The cells as numbers, with NaN for those that are not. Times have no thousands marks."""
    if column.cells.dtype.kind == "f":
        return np.asarray(column.cells)
    texts = [str(cell).strip().replace(",", ".") for cell in column.cells]
    numbers = pd.to_numeric(np.array(texts, dtype=object), errors="coerce").astype(np.float64)
    return np.where(np.isfinite(numbers), numbers, np.nan)


def are_years(numbers: Floats | Ints) -> bool:
    """Whether all the numbers lie in the range of years."""
    return bool(((numbers >= YEARS.start) & (numbers < YEARS.stop)).all())


def read_numeric_times(column: RawColumn, notes: list[str]) -> pd.Index:
    """The times that the numbers stand for. A reading that is a guess adds to `notes`."""
    numbers = as_numbers(column)
    require_dates(column, ~(np.abs(numbers) < 2**63))
    if stated_frequency(pd.Index([], name=column.name)):
        return pd.Index(numbers)
    whole = numbers.astype(np.int64)
    is_whole = bool((whole == numbers).all())
    if not is_whole and (dotted := _dotted_periods(column, numbers)) is not None:
        return dotted
    if is_whole and (packed := packed_dates(column, whole)) is not None:
        return packed
    if (dates := _counted_dates(column, numbers, notes)) is not None:
        return dates
    is_plain = is_whole and (are_years(numbers) or np.ptp(whole) == len(np.unique(whole)) - 1)
    # The library finds the gaps among years and decimal times, but not among row numbers.
    return pd.Index(whole if is_plain else numbers)


def packed_dates(column: RawColumn, whole: Ints) -> pd.Index | None:
    """A year with more digits: 20051 is a quarter, 200501 a month or a week, 20050131 a day."""
    if are_years(whole // 10) and np.isin(whole % 10, (1, 2, 3, 4)).all():
        return period_index(column, whole // 10, whole % 10, 4)
    years, seasons = np.divmod(whole, 100)
    if are_years(years) and seasons.max() <= _MOST_WEEKS:
        # A lone 13 is a slip among months, or their average.
        if _WEEK_NAME.search(column.name) or len(np.unique(seasons[seasons > 12])) > 1:
            return week_index(column, years, seasons)
        return period_index(column, years, seasons, 12)
    if not are_years(whole // 10_000):
        return None
    dates = calendar_dates(whole // 10_000, whole // 100 % 100, whole % 100)
    require_dates(column, dates.isna())
    return dates


def _dotted_periods(column: RawColumn, numbers: Floats) -> pd.Index | None:
    """2011.01 to 2011.12 and 01.2011 are months, and 2011.1 to 2011.4 are quarters."""
    whole = np.floor(numbers).astype(np.int64)
    digits = np.rint((numbers - whole) * 10_000).astype(np.int64)
    if whole.min() >= 1 and whole.max() <= 12 and are_years(digits):
        return period_index(column, digits, whole, 12)
    if are_years(whole):
        for frequency, step in ((4, 1_000), (12, 100)):
            if np.isin(digits, step * np.arange(1, frequency + 1)).all():
                return period_index(column, whole, digits // step, frequency)
    return None


def _counted_dates(column: RawColumn, numbers: Floats, notes: list[str]) -> pd.Index | None:
    """Days or seconds since an epoch."""
    low, high = numbers.min(), numbers.max()
    if _SPREADSHEET_DAYS[0] < low and high < _SPREADSHEET_DAYS[1]:
        notes.append(f"Read {column.name} as a spreadsheet's day numbers.")
        seconds = np.rint(numbers * 86_400).astype("timedelta64[s]")
        return pd.DatetimeIndex(_SPREADSHEET_EPOCH + seconds)
    for unit, (least, most) in _UNIX_UNITS.items():
        if least < low and high < most:
            notes.append(f"Read {column.name} as Unix time.")
            return pd.to_datetime(numbers, unit=unit)
    return None
