"""The dated table of numbers that a command works on."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...series.axis import with_frequency
from ...series.construction import ts
from ...series.inputs import read_table
from ...support.arrays import Ints
from ...support.checks import listed
from ..options import Source
from .formats import open_sheet
from .long_table import find_ids, widen
from .numbers import NumberReader, holds_numbers
from .sheet import RawColumn, Sheet
from .summary import Summary
from .time_column import TimeColumn, find_time_column, is_row_names, read_times, time_order


@dataclass(frozen=True)
class Dataset:
    """Columns of floats, oldest row first, and an account of how they were read."""

    frame: pd.DataFrame
    summary: Summary


def load(source: Source, names: Sequence[str], with_others: bool = False) -> Dataset:
    """Read the columns called `names` and, `with_others`, every other column of numbers.

    A named column keeps the spelling in `names`, whatever its case in the file.
    """
    try:
        sheet = open_sheet(source, names)
        time = find_time_column(sheet, source.time)
        if ids := find_ids(sheet, source.id):
            sheet, time = widen(sheet, ids, time, source)
        frame = _frame(sheet, _columns(sheet, time, names, with_others), time, source)
        time_name = None if time is None else time.column.name
        return Dataset(frame, Summary.of(frame, source.title, time_name, sheet.notes))
    except ValueError as error:
        raise ValueError(f"{source.title}: {error}") from error


def _columns(
    sheet: Sheet, time: TimeColumn | None, names: Sequence[str], with_others: bool
) -> dict[str, RawColumn]:
    columns = {name: sheet.column(name) for name in names}
    if len(set(columns.values())) < len(names):
        raise ValueError(f"A column is named twice among {listed(names)}. Name each once.")
    if with_others:
        columns |= _other_columns(sheet, time, set(columns.values()))
    if not columns:
        raise ValueError("There is no column of numbers beside the times.")
    return columns


def _frame(
    sheet: Sheet, columns: dict[str, RawColumn], time: TimeColumn | None, source: Source
) -> pd.DataFrame:
    order: slice | Ints = slice(None)
    if time is None:
        index = pd.RangeIndex(1, len(sheet.columns[0].rows) + 1, name="time")
    else:
        index = read_times(time.column, source.date_order, sheet.notes)
        order = time_order(time.column, index, sheet.notes)
    reader = NumberReader(sheet, source.decimal, time.column if time else None)
    values = np.array([reader.read(column)[order] for column in columns.values()])
    if (is_empty := np.isnan(values).all(axis=1)).any():
        name = list(columns)[is_empty.argmax()]
        raise ValueError(f"Column {name!r} has no numbers in it. Choose another.")
    frame = pd.DataFrame(values.T, index=index[order], columns=list(columns), copy=False)
    if source.frequency is None:
        return frame
    if index.dtype.kind == "f":
        # Decimal times imply their frequency, so another one has to renumber them.
        return ts(read_table(frame).to_frame(), frequency=source.frequency)
    return frame.set_axis(with_frequency(frame.index, source.frequency))


def _other_columns(
    sheet: Sheet, time: TimeColumn | None, taken: set[RawColumn]
) -> dict[str, RawColumn]:
    used = taken.union(time.sources if time else ())
    others = [c for c in sheet.columns if c not in used and not is_row_names(c)]
    numeric = dict.fromkeys(filter(holds_numbers, others))
    if left_out := [column.name for column in others if column not in numeric]:
        sheet.notes.append(f"Left out, as they do not hold numbers: {listed(left_out)}.")
    counts = Counter(column.name for column in numeric)
    if repeated := [repr(name) for name, count in counts.items() if count > 1]:
        raise ValueError(f"Several columns are called {listed(repeated)}. Rename all but one.")
    return {column.name: column for column in numeric}
