"""Finding the time column, and putting the rows in its order."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...series.frames import TIME_NAME
from ...series.indexes import read_index
from ...support.arrays import Ints
from .dates import is_regular, read_dates, require_dates, usual_pattern
from .numbers import holds_numbers
from .numeric_times import are_years, as_numbers, packed_dates, read_numeric_times
from .sheet import SAMPLE_ROWS, RawColumn, Sheet, name_key, tidy_name
from .split_times import joined, time_parts

_YEAR = re.compile(r"(?<!\d)(1[6-9]|20)\d\d(?!\d)")
_ROW_NAMES = ("", "unnamed: 0", "...1", "rownames")
_COLUMNS_SEARCHED = 50
_FEWEST_FOR_OUTLIERS = 10


@dataclass(frozen=True)
class TimeColumn:
    """The cells that give the times, and the sheet's columns that they come from."""

    column: RawColumn
    sources: list[RawColumn]


def is_time_name(name: str) -> bool:
    """Whether a column of this name is likely to hold the times."""
    return bool(TIME_NAME.fullmatch(name_key(name)))


def is_row_names(column: RawColumn) -> bool:
    """Whether this is the column that R and pandas write for a table's row labels."""
    return name_key(column.name) in _ROW_NAMES


def find_time_column(sheet: Sheet, name: str | None) -> TimeColumn | None:
    """The column called `name`, or else the likeliest one. The name "none" asks for none."""
    if name == "none":
        return None
    if name is not None:
        return _alone(sheet.column(name))
    searched = [*sheet.columns[:_COLUMNS_SEARCHED], *sheet.columns[_COLUMNS_SEARCHED:][-1:]]
    named = [column for column in searched if is_time_name(column.name)]
    dated = filter(_holds_dates, searched)
    date = max(dated, key=lambda c: (len(set(c.cells[:SAMPLE_ROWS])), c in named), default=None)
    if parts := time_parts(searched, date):
        return TimeColumn(joined(parts), parts)
    # A column of names or of row numbers may come first.
    leading = searched[:2]
    if date := date or next(filter(_packs_dates, leading), None):
        return _alone(date)
    unnamed = [column for column in leading if _counts_years(column)]
    counting = [column for column in named if _holds_times_as_numbers(column)] + unnamed
    if counting:
        return _alone(max(counting, key=lambda column: _counts_years(column)))
    # Dates that cannot be read are refused: their rows might be in any order.
    doubtful = [*filter(_has_words, named), *filter(_falls_by_years, leading)]
    return _alone(doubtful[0]) if doubtful else None


def read_times(column: RawColumn, date_order: str | None, notes: list[str]) -> pd.Index:
    """The time of each row, in the file's order."""
    if isinstance(column.cells, pd.DatetimeIndex | pd.PeriodIndex):
        require_dates(column, column.cells.isna())
        times = column.cells
    elif pattern := usual_pattern(column):
        times = read_dates(column, pattern, date_order)
    else:
        times = read_numeric_times(column, notes)
    return times.rename(column.name or "time")


def time_order(column: RawColumn, times: pd.Index, notes: list[str]) -> Ints | slice:
    """The rows from the earliest to the latest. Repeated and stray dates are refused."""
    if not times.is_unique:
        again = int(times.duplicated().argmax())
        first = column.rows[int(np.argmax(times == times[again]))]
        raise column.refusal(
            again,
            f"which repeats the date of row {first}. Keep one row for each date. If another "
            "column has the rest of the time, join the two, as in 2011-01 or 2011-01-31 09:00. If "
            "the rows belong to several series, name the column that says which with --id.",
        )
    _require_no_outlier(column, times)
    if holds_numbers(column):
        _require_filled(column, times)
    if times.is_monotonic_increasing:
        return slice(None)
    if times.is_monotonic_decreasing:
        notes.append("The rows were newest first, and have been reversed.")
        return slice(None, None, -1)
    if not is_regular(times):
        rises = np.asarray(times[1:] > times[:-1])
        stray = int(np.argmax(rises != (rises.mean() >= 0.5)))
        raise column.refusal(
            stray + 1,
            f"which is out of order after {str(column.cells[stray])!r}. Correct the mistyped "
            "date, or sort the rows.",
        )
    notes.append("The rows have been sorted by date.")
    return times.argsort()


def _require_no_outlier(column: RawColumn, times: pd.Index) -> None:
    """A first or last time that is further from the rest than they span is a slip."""
    ticks = times.to_numpy() if times.dtype.kind in "if" else times.asi8
    if len(ticks) < _FEWEST_FOR_OUTLIERS:
        return
    first, second = np.partition(ticks, 1)[:2].tolist()
    last_but_one, last = np.partition(ticks, -2)[-2:].tolist()
    if max(second - first, last - last_but_one) > last_but_one - second:
        stray = ticks.argmin() if second - first > last - last_but_one else ticks.argmax()
        raise column.refusal(
            int(stray), "which is far from every other date. Correct or remove it."
        )


def _require_filled(column: RawColumn, times: pd.Index) -> None:
    """Numbers that leave most of their calendar empty stand for something else."""
    order = times.argsort()
    axis = read_index(times[order], column.name)
    if axis.given is not None and len(axis) > 2 * len(times) and not are_years(as_numbers(column)):
        raise column.refusal(
            int(order[np.diff(axis.given).argmax() + 1]),
            f"after a gap, and {len(axis) - len(times):,} of {len(axis):,} periods would have no "
            "row. Write the times as dates, as in 2011 Q1, 2011-01 or 2011-01-31, or pass --time "
            "none to take the rows as they stand.",
        )


def _alone(column: RawColumn) -> TimeColumn:
    return TimeColumn(column, [column])


def _holds_dates(column: RawColumn) -> bool:
    if isinstance(column.cells, pd.DatetimeIndex | pd.PeriodIndex):
        return True
    return not holds_numbers(column) and usual_pattern(column) is not None


def _has_words(column: RawColumn) -> bool:
    has_digits = any(re.search(r"\d", str(cell)) for cell in column.cells[:SAMPLE_ROWS])
    return has_digits and not holds_numbers(column)


def _leading_numbers(column: RawColumn) -> pd.Series:
    head = RawColumn(column.name, column.cells[:SAMPLE_ROWS], column.rows)
    return pd.Series(as_numbers(head)).dropna()


def _holds_times_as_numbers(column: RawColumn) -> bool:
    """A column called "time" may as well hold durations, so it has to run one way."""
    if not holds_numbers(column):
        return False
    numbers = _leading_numbers(column)
    steps = numbers.diff().dropna()
    if name_key(column.name) in ("date", "year", "ds"):
        return True
    # A month or a weekday counts up too, but starts again. A price index has uneven steps.
    is_cyclic = numbers.nunique() <= len(numbers) / 2 and numbers.max() <= 53
    is_even = name_key(column.name) != "index" or steps.nunique() == 1
    return is_even and not is_cyclic and max((steps >= 0).mean(), (steps <= 0).mean()) >= 0.9


def _counts_years(column: RawColumn) -> bool:
    """Whether the column goes up or down by a year, or by an even part of one."""
    numbers = _leading_numbers(column)
    steps = numbers.diff().dropna().abs()
    if len(steps) < 2 or not are_years(numbers.to_numpy()) or not 0 < steps.median() <= 1:
        return False
    return bool(np.isclose(steps, steps.median(), rtol=0.02, atol=0).mean() >= 0.8)


def _packs_dates(column: RawColumn) -> bool:
    """Whether the column runs one way through dates such as 201101 or 20110131."""
    numbers = _leading_numbers(column)
    runs = numbers.is_monotonic_increasing or numbers.is_monotonic_decreasing
    if not runs or numbers.nunique() < 3 or (numbers % 1).any() or numbers.abs().max() > 1e8:
        return False
    try:
        times = packed_dates(column, numbers.to_numpy(np.int64))
    except ValueError:
        return False
    # A quarter or a week is easier to hit by chance than a month or a day.
    is_sure = numbers.min() > 1e7 or (numbers.min() > 1e5 and (numbers % 100).max() <= 12)
    return times is not None and (is_sure or is_regular(times))


def _falls_by_years(column: RawColumn) -> bool:
    """Whether every cell has a year in it, and those go back by steps of one size."""
    found = [_YEAR.search(tidy_name(cell)) for cell in column.cells[:SAMPLE_ROWS]]
    steps = set(np.diff([int(year[0]) for year in found if year]).tolist()) - {0}
    is_decimal = holds_numbers(column) and (_leading_numbers(column) % 1).any()
    return all(found) and not is_decimal and steps in ({-1}, {-5}, {-10})
