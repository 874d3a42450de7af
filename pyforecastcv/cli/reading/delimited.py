"""Delimited text as a grid of cells."""

import csv
import io
import re
from collections import Counter
from itertools import islice

import numpy as np

from .cells import kind_of
from .sheet import SAMPLE_ROWS, Grid, require_cells

_SEPARATORS = ",;\t|"
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[\r\n]', re.IGNORECASE)
_SAMPLE_LINE_LENGTH = 500


def read_delimited(data: bytes, encoding: str) -> Grid:
    """The cells of a CSV or TSV file, with whichever separator it uses."""
    text = _decode(data, encoding).removeprefix("\ufeff")
    lines = io.StringIO(text, newline="")
    hint = _EXCEL_HINT.match(text)
    head = [line[:_SAMPLE_LINE_LENGTH] for line in islice(lines, SAMPLE_ROWS)]
    separator = hint[1] if hint else max(_SEPARATORS, key=lambda mark: _fit(head, mark))
    require_cells(text.count(separator) + text.count("\n"))
    lines.seek(0)
    cells: list[str] = []
    counts: list[int] = []
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            cells += row
            counts.append(len(row))
    except csv.Error as error:
        raise _open_quote(len(counts) + 1) from error
    # A quote that is never closed swallows the rest of the file into the last cell.
    if cells and cells[-1].endswith(("\n", "\r")) and not text.rstrip().endswith('"'):
        raise _open_quote(len(counts))
    return _padded(cells, counts, separator)


def _decode(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except LookupError as error:
        raise ValueError(f"There is no encoding {encoding!r}. Try cp1252 or utf-16.") from error
    except UnicodeDecodeError as error:
        row = data.count(b"\n", 0, error.start) + 1
        raise ValueError(
            f"Row {row} has the byte {data[error.start]:#04x}, which is not {encoding} text. Save "
            "the file as UTF-8, or name its encoding, as in --encoding cp1252 or --encoding utf-16."
        ) from error


def _fit(lines: list[str], separator: str) -> tuple[int, bool, int]:
    """How much of the text this separator cuts into values, and whether a header then fits."""
    rows = [next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines]
    width = Counter(len(row) for row in rows if row).most_common(1)[0][0] if any(rows) else 0
    readable, has_header = 0, False
    for row in rows:
        values = [cell for cell in row if kind_of(cell) != "word"]
        readable += sum(len(cell.strip()) + 1 for cell in values)
        has_header |= len(values) < len(row) >= width
    # "1,5" is one number or two. Only the header can tell.
    if has_header and width > 1:
        readable += sum(map(len, rows))
    return readable, has_header, width


def _padded(cells: list[str], counts: list[int], separator: str) -> Grid:
    widths = np.array(counts, dtype=np.int64)
    width = max(counts, default=0)
    require_cells(len(counts) * width)
    flat = np.fromiter(cells, dtype=object, count=len(cells))
    if width == 1:
        # Unlike a blank line, a line with "" on it is a missing value.
        flat[flat == ""] = "NA"
    if len(flat) == len(counts) * width:
        return Grid(flat.reshape(len(counts), width), separator, widths)
    grid = np.full((len(counts), width), "", dtype=object)
    grid[np.arange(width) < widths[:, np.newaxis]] = flat
    return Grid(grid, separator, widths)


def _open_quote(row: int) -> ValueError:
    return ValueError(f'Row {row} opens a quote (") that is not closed. Close it or remove it.')
