"""What was read, so that the user can see at once whether it is what they meant."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...series.axis import TimeAxis
from ...series.inputs import read_axis
from ...support.checks import listed
from ..output import time_labels

_SPACINGS = {
    "year": "yearly",
    "quarter": "quarterly",
    "month": "monthly",
    "week": "weekly",
    "day": "daily",
    "0 days 01:00:00": "hourly",
}


@dataclass(frozen=True)
class Summary:
    """`missing` counts each column's missing values, those of the `skipped_periods` included."""

    source: str
    rows: int
    time_column: str | None
    start: str | None
    end: str | None
    spacing: str
    frequency: float
    skipped_periods: int
    missing: dict[str, int]
    notes: list[str]

    @classmethod
    def of(
        cls, frame: pd.DataFrame, source: str, time_column: str | None, notes: Sequence[str]
    ) -> "Summary":
        axis, _ = read_axis(frame, source)
        skipped = len(axis) - len(frame)
        counts = (np.isnan(frame.to_numpy()).sum(axis=0) + skipped).tolist()
        is_dated = time_column is not None
        start, end = time_labels(axis.index[[0, -1]]) if is_dated else (None, None)
        return cls(
            source,
            len(frame),
            time_column,
            start,
            end,
            _spacing(axis) if is_dated else "undated",
            axis.frequency,
            skipped,
            dict(zip(frame.columns, counts, strict=True)),
            list(notes),
        )

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        span = f"{self.start} to {self.end}, {self.spacing}"
        if self.start is None:
            span = "no dates, so taken as oldest first"
        elif self.time_column:
            span = f"{self.time_column} from {span}"
        gaps = [f"{name} {count:,}" for name, count in self.missing.items() if count]
        missing = f"Seasonal period: {self.frequency:g}. Missing values: {listed(gaps) or 'none'}."
        if self.skipped_periods:
            missing += f" These include the periods that have no row: {self.skipped_periods:,}."
        rows = f"{self.rows:,} row{'s' * (self.rows != 1)}"
        return "\n".join([f"Read {rows} of {self.source}: {span}.", missing, *self.notes])


def _spacing(axis: TimeAxis) -> str:
    if axis.ticks is not None:
        is_trading = axis.clock == "day" and axis.frequency > 1
        return f"{'trading days' if is_trading else 'uneven times'} taken as consecutive"
    return _SPACINGS.get(axis.clock or "", "evenly spaced")
