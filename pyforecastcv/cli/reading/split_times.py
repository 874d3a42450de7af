"""Times that are spread over columns: a year and its month, or a date and its time of day."""

import re

import numpy as np

from .cells import MISSING
from .dates import require_dates
from .sheet import RawColumn, name_key, tidy_name

_PART_NAMES = {
    "year": "year|yr|jahr|année|año",
    "quarter": "quarter|qtr|quartal|trimestre",
    "month": "month|mon?|mth|monat|mois|mes",
    "week": "week|wk",
    "day": "day|jour|día",
    "period": "period",
    "clock": "time|hour|(uhr)?zeit|heure|hora",
}
_AFTER_YEAR = (("month", "day"), ("week",), ("month",), ("quarter",), ("period",))


def time_parts(columns: list[RawColumn], date: RawColumn | None) -> list[RawColumn]:
    """The columns that together give the times, if the `date`, or else the year, is not enough."""
    found = {part: column for column in reversed(columns) if (part := _part(column))}
    if date is not None:
        is_split = "clock" in found and ":" in _first(found["clock"]) and ":" not in _first(date)
        return [date, found["clock"]] if is_split and _repeats(date) else []
    if "period" in found and not re.fullmatch(r"[MQ]\d\d?", _first(found["period"])):
        del found["period"]
    for parts in _AFTER_YEAR:
        if found.keys() >= {"year", *parts} and _repeats(found["year"]):
            return [found[part] for part in ("year", *parts)]
    return []


def joined(sources: list[RawColumn]) -> RawColumn:
    """The parts as one column of dates."""
    texts = [list(map(tidy_name, source.cells)) for source in sources]
    for source, cells in zip(sources, texts, strict=True):
        require_dates(source, np.array([cell in MISSING for cell in cells]))
    part = _part(sources[-1])
    if part == "quarter" or (part == "period" and texts[-1][0].startswith("Q")):
        texts[-1] = [f"Q{cell.lstrip('Qqtr0')}" for cell in texts[-1]]
    elif part == "week":
        texts[-1] = [f"W{cell.lstrip('Ww')}" for cell in texts[-1]]
    dates = list(map((" " if part == "clock" else "-").join, zip(*texts, strict=True)))
    name = "-".join(source.name for source in sources)
    return RawColumn(name, np.array(dates, dtype=object), sources[0].rows)


def _part(column: RawColumn) -> str | None:
    name = name_key(column.name)
    return next((part for part, names in _PART_NAMES.items() if re.fullmatch(names, name)), None)


def _first(column: RawColumn) -> str:
    return tidy_name(column.cells[0])


def _repeats(column: RawColumn) -> bool:
    """Two rows are too few to tell: they may be a December and a January."""
    return len(set(column.cells)) < max(len(column.cells), 3)
