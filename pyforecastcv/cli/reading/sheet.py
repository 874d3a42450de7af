"""What the readers pass along: a grid of cells, then named columns."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from numpy.typing import NDArray

from ...support.arrays import Ints
from ...support.checks import suggestion

MAX_FILE_BYTES = 500_000_000
MAX_FILE_CELLS = 50_000_000
"""Cells of a text file or a worksheet. Each takes about 80 bytes while it is read."""

SAMPLE_ROWS = 200
"""How many rows are looked at to learn a file's layout."""


@dataclass(frozen=True)
class Grid:
    """A rectangle of cells. Each is text, or a float that a workbook stored as a number."""

    cells: NDArray[Any]
    separator: str | None = None
    widths: Ints | None = None
    """How many cells each row of a text file had, before it was padded."""


@dataclass(frozen=True, eq=False)
class RawColumn:
    """One column as the file has it, with the file's number for each row."""

    name: str
    cells: Any
    rows: Ints

    def refusal(self, position: int, complaint: str) -> ValueError:
        """An error that gives the row and the value of one cell."""
        cell = self.cells[position]
        shown = repr(cell[:60]) if isinstance(cell, str) else str(cell)
        column = f"column {self.name!r}" if self.name else "the unnamed column"
        return ValueError(f"Row {self.rows[position]} of {column} has {shown}, {complaint}")


@dataclass
class Sheet:
    """A table's columns. `notes` say what was skipped or assumed in reading it."""

    columns: list[RawColumn]
    separator: str | None = None
    notes: list[str] = field(default_factory=list)

    def column(self, name: str) -> RawColumn:
        """The column called `name`, in any case and spacing unless that is ambiguous."""
        found = [column for column in self.columns if column.name == name] or [
            column for column in self.columns if name_key(column.name) == name_key(name)
        ]
        if not found:
            known = [column.name for column in self.columns if column.name]
            raise ValueError(f"There is no column {name!r}. {suggestion(name, known)}")
        if len(found) > 1:
            raise ValueError(f"{len(found)} columns are called {name!r}. Rename all but one.")
        return found[0]


def tidy_name(cell: object) -> str:
    """A header cell on one line, without stray spaces."""
    text = f"{cell:.15g}" if isinstance(cell, float) else str(cell)
    return " ".join(unicodedata.normalize("NFC", text).split())


def name_key(name: object) -> str:
    """What two spellings of one name share."""
    return unicodedata.normalize("NFKC", tidy_name(name)).casefold()


def sample(cells: Any) -> Iterable[Any]:
    """A few cells from all along a column."""
    return cells[:: len(cells) // SAMPLE_ROWS + 1]


def require_cells(count: int) -> None:
    """Refuse a grid that is past the limit."""
    if count > MAX_FILE_CELLS:
        raise ValueError(
            f"The table has more than the limit of {MAX_FILE_CELLS:,} cells. Split it, or save it "
            "as Parquet."
        )
