"""Finding the table in a grid: its header, and the titles and totals around it."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...support.arrays import Bools, Ints
from ...support.checks import listed
from .cells import date_pattern, kind_of
from .sheet import SAMPLE_ROWS, Grid, RawColumn, Sheet, name_key, sample, tidy_name
from .time_column import is_time_name

_TOTAL = re.compile(r"(grand )?(totals?|sum|summe|gesamt|average|mean)\b", re.IGNORECASE)
_PLAIN_NAME = re.compile(r"\s*[^\W\d]\D*")
_SPLIT_NUMBER = re.compile(r"\s*[-$£]?[1-9]\d{0,2},0\d\d(\.\d+)?\s*")
_INFINITIES = ("inf", "+inf", "-inf", "infinity", "-infinity")
_SAMPLE_COLUMNS = 50


def find_table(grid: Grid, wanted: Collection[str], missing: Collection[str]) -> Sheet:
    """The named columns of `grid`. The `wanted` names help to tell the header from a title."""
    if missing:
        grid.cells[
            np.frompyfunc(lambda cell: tidy_name(cell) in missing, 1, 1)(grid.cells) == 1
        ] = "NA"
    rows = np.flatnonzero(_has_text(grid.cells))
    if not len(rows):
        raise ValueError("The file is empty.")
    places = np.flatnonzero(_has_text(grid.cells.T))
    shown = places[:_SAMPLE_COLUMNS]
    head = _Rows.of(grid.cells[np.ix_(rows[:SAMPLE_ROWS], shown)])
    if not head.values.any():
        raise ValueError(
            "The file has no rows of numbers. It needs a row of names, then a row for each time, "
            "separated by commas, semicolons or tabs."
        )
    header = _header(head, {name_key(name) for name in wanted})
    begin = 0 if header is None else _after_units(head, header + 1)
    end = len(rows)
    while end > begin and _is_footer(
        _Rows.of(grid.cells[np.ix_(rows[end - 1 : end], shown)]), head
    ):
        end -= 1
    body = rows[begin:end]
    if not len(body):
        raise ValueError("The file has no rows of numbers below its header.")

    notes = []
    if header is None:
        names = [f"V{place + 1}" for place in range(len(places))]
        notes.append(f"There is no header, so the columns are called {listed(names, 3)}.")
    else:
        names = [tidy_name(cell) for cell in grid.cells[rows[header], places]]
        names = _aligned(names, grid, int(rows[header]), body, places)
    skipped = [*rows[: header or 0], *rows[(header or 0) + 1 : begin], *rows[end:]]
    if skipped:
        numbers = listed(row + 1 for row in skipped)
        notes.append(f"Skipped as titles, units, totals or notes: row {numbers}.")
    if blanks := body[-1] - body[0] + 1 - len(body):
        notes.append(f"Skipped blank rows: {blanks}.")
    cells = grid.cells[body] if blanks else grid.cells[body[0] : body[-1] + 1]
    row_numbers = body + 1
    columns = [
        RawColumn(name, cells[:, place], row_numbers)
        for name, place in zip(names, places, strict=True)
    ]
    if grid.separator == ",":
        for left, right in pairwise(columns[:_SAMPLE_COLUMNS]):
            _require_no_spill(left, right)
    return Sheet(columns, grid.separator, notes)


def _require_no_spill(left: RawColumn, right: RawColumn) -> None:
    """An unquoted 5,052.37 can fill a spare column. Only its leading zero gives it away."""
    places = sample(range(len(right.cells)))
    pairs = {at: f"{left.cells[at]},{right.cells[at]}" for at in places}
    split = [at for at, pair in pairs.items() if _SPLIT_NUMBER.fullmatch(pair)]
    # Codes have leading zeros too, but they have no decimals, and more than a few have the zero.
    is_spill = any("." in pairs[at] for at in split) or 0 < len(split) <= len(pairs) / 5
    if is_spill and not is_time_name(left.name):
        raise left.refusal(
            split[0],
            f"and the next cell makes it look like the one number {pairs[split[0]]}. Put quotes "
            "around any value with a ',' in it or, if they are two, remove the leading zero.",
        )


@dataclass(frozen=True)
class _Rows:
    """A few rows, with what each cell looks like."""

    cells: NDArray[Any]
    values: Bools
    words: Bools

    @classmethod
    def of(cls, cells: NDArray[Any]) -> "_Rows":
        kinds = np.frompyfunc(kind_of, 1, 1)(cells)
        return cls(cells, kinds == "value", kinds == "word")

    @property
    def value_columns(self) -> Bools:
        """The columns of numbers or dates. The later rows decide, as titles come first."""
        later = slice(len(self.cells) // 2, None)
        return self.values[later].sum(axis=0) >= np.maximum(self.words[later].sum(axis=0), 1)


def _has_text(cells: NDArray[Any]) -> Bools:
    """Which rows are not blank. Most are settled by their first cell."""
    pending = np.arange(len(cells))
    for column in cells.T:
        if not len(pending):
            break
        texts = map(str.strip, map(str, column[pending].tolist()))
        pending = pending[~np.fromiter(texts, bool, len(pending))]
    found = np.ones(len(cells), dtype=bool)
    found[pending] = False
    return found


def _header(head: _Rows, wanted: set[str]) -> int | None:
    """The likeliest row of names above the first row of values."""
    if head.cells.shape[1] == 1:
        # Beside other names, inf is inflation. Alone, it is a value unless it was asked for.
        keys = np.frompyfunc(name_key, 1, 1)(head.cells)
        is_infinite = np.isin(keys, [key for key in _INFINITIES if key not in wanted])
        head = _Rows(head.cells, head.values | is_infinite, head.words & ~is_infinite)
    misfits = head.words & head.value_columns
    filled = (head.words | head.values).sum(axis=1)
    is_data = np.logical_and(head.values.any(axis=1), ~misfits.any(axis=1))
    candidates = np.flatnonzero(misfits.any(axis=1) & (2 * filled >= filled.max())).tolist()

    def hits(row: int) -> int:
        return len(wanted.intersection(map(name_key, head.cells[row, misfits[row]])))

    def likelihood(row: int) -> tuple[int, ...]:
        words = set(head.cells[row, head.words[row]])
        # In a lone column, "about 5" is a slip and not the name.
        is_plain = head.cells.shape[1] > 1 or all(map(_PLAIN_NAME.fullmatch, words))
        return hits(row), len(words), filled[row], any(map(is_time_name, words)), is_plain, row

    first = max(candidates, key=hits, default=None)
    if first is None or (not hits(first) and is_data[:first].sum() > 1):
        return _header_of_numbers(head, filled)
    data_start = first + int(np.append(is_data[first:], True).argmax())
    return max((row for row in candidates if first <= row < data_start), key=likelihood)


def _header_of_numbers(head: _Rows, filled: Ints) -> int | None:
    """A first row such as pandas writes for unnamed columns, or one that is only partly named."""
    names = [tidy_name(cell) for cell in head.cells[0]]
    is_counting = len(names) > 1 and names == list(map(str, range(len(names))))
    has_corner = not names[0] and filled[0] == len(names) - 1
    return 0 if is_counting or has_corner or not head.values[0].any() else None


def _after_units(head: _Rows, row: int) -> int:
    """The first row from `row` on that is not a further line of the header."""
    # Above a single column of numbers, a word could as well be a slip.
    if head.value_columns.sum() > 1:
        while row < len(head.cells) and head.words[row].any() and not head.values[row].any():
            row += 1
    return row


def _is_footer(last: _Rows, head: _Rows) -> bool:
    cells, words = last.cells[0], last.words[0]
    for place in np.flatnonzero(words):
        if not _TOTAL.match(cells[place].strip()):
            continue
        # In a column of text, "Total" may be a category, or a remark on an ordinary row.
        is_label = place == 0 and (head.cells[:, place] == cells[place]).sum() < 2
        if head.value_columns[place] or (is_label and not any(map(date_pattern, map(str, cells)))):
            return True
    is_short = sum(bool(tidy_name(cell)) for cell in cells) < len(cells)
    return bool(is_short and words[0] and head.value_columns[0] and not last.values.any())


def _aligned(names: list[str], grid: Grid, header: int, body: Ints, places: Ints) -> list[str]:
    """The names over their own columns, where a text file's rows are longer than its header."""
    if grid.widths is None:
        return names
    width = grid.widths[header]
    too_long = body[_has_text(grid.cells[:, width:][body])]
    if not len(too_long):
        return names
    # R's write.table gives its column of row names no cell in the header.
    has_row_names = grid.separator == "\t" or tidy_name(grid.cells[body[0], 0]) == "1"
    if has_row_names and len(too_long) == len(body) and places[-1] == width:
        return ["", *names[:-1]]
    row = too_long[0]
    line = (grid.separator or "").join(grid.cells[row, : grid.widths[row]])
    raise ValueError(
        f"Row {row + 1} has {grid.widths[row]} cells, but the header in row {header + 1} has "
        f"{width}: {line[:80]!r}. Put quotes around any value with a {grid.separator!r} in it."
    )
