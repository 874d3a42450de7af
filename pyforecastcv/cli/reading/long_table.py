"""A long table, with a row for each series and time, as one column for each series."""

import numpy as np
import pandas as pd

from ...support.checks import listed
from ...support.limits import require_room
from ..options import Source
from .numbers import NumberReader, holds_numbers
from .sheet import RawColumn, Sheet, name_key, tidy_name
from .time_column import TimeColumn, is_row_names, read_times


def find_ids(sheet: Sheet, name: str | None) -> RawColumn | None:
    """The column that names each row's series, if the table is long."""
    if name is not None:
        return sheet.column(name)
    return next((c for c in sheet.columns if name_key(c.name) == "unique_id"), None)


def widen(
    sheet: Sheet, ids: RawColumn, time: TimeColumn | None, source: Source
) -> tuple[Sheet, TimeColumn]:
    """A sheet with a column for each id, and its time column."""
    if time is None:
        raise ValueError("A table with a column of ids needs dates. Name their column with --time.")
    value = _value_column(sheet, [ids, *time.sources], source.value)
    id_codes, labels = pd.factorize(ids.cells, use_na_sentinel=False)
    merged, names = pd.factorize(np.array([tidy_name(label) for label in labels], dtype=object))
    id_codes = merged[id_codes]
    if "" in names:
        raise ids.refusal(int(np.argmax(names[id_codes] == "")), "where an id should be.")
    time_codes, _ = pd.factorize(read_times(time.column, source.date_order, []), sort=True)
    firsts = np.unique(time_codes, return_index=True)[1]
    require_room(len(names) * len(firsts), "A column for each id", "Split the file.")
    places = pd.Index(id_codes * len(firsts) + time_codes)
    if not places.is_unique:
        again = int(places.duplicated().argmax())
        name = names[id_codes[again]]
        raise time.column.refusal(again, f"which {name!r} already has. Keep one row for each date.")
    table = np.full((len(names), len(firsts)), np.nan)
    table[id_codes, time_codes] = NumberReader(sheet, source.decimal, time.column).read(value)
    rows = ids.rows[firsts]
    times = RawColumn(time.column.name, time.column.cells[firsts], rows)
    columns = [RawColumn(name, cells, rows) for name, cells in zip(names, table, strict=True)]
    note = f"The {len(ids.rows):,} values of {value.name} were split into series by {ids.name}."
    return Sheet(columns, notes=[*sheet.notes, note]), TimeColumn(times, [])


def _value_column(sheet: Sheet, used: list[RawColumn], name: str | None) -> RawColumn:
    if name is not None:
        return sheet.column(name)
    others = [c for c in sheet.columns if c not in used and not is_row_names(c)]
    found = [c for c in others if name_key(c.name) == "y"] or list(filter(holds_numbers, others))
    if len(found) != 1:
        choices = listed(column.name for column in found or others)
        raise ValueError(f"Name the column of values with --value: one of {choices}.")
    return found[0]
