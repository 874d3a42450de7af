"""Pairing the rows of regressors with those of a response."""

import numpy as np
import pandas as pd

from ..support.arrays import Ints
from ..support.errors import DataWarning, warn
from .axis import TimeAxis
from .inputs import Table, TimeSeries


def on_axis(table: Table, axis: TimeAxis, name: str = "xreg") -> Table:
    """Give `table` one row for each time of `axis`, missing where it has none."""
    rows = matching_rows(axis, table.axis, name)
    if rows is None:
        if len(table) != len(axis):
            raise ValueError(
                f"{name} has {len(table)} rows, but y has {len(axis)}. Give them the same length, "
                "or give both their dates."
            )
        return Table(table.columns, axis)
    if unmatched := int((rows < 0).sum()):
        warn(
            f"{name} ({table.axis.span()}) has no row for {unmatched} of the {len(axis)} times of "
            f"y ({axis.span()}). It counts as missing there.",
            DataWarning,
        )
    return table.take(rows, axis)


def overlap(y: TimeSeries, table: Table, name: str = "xreg") -> tuple[TimeSeries, Table]:
    """Cut both to the stretch that they share, with a warning about what is left out."""
    rows = matching_rows(y.axis, table.axis, name)
    if rows is None:
        if len(y) == len(table):
            return y, table
        length = min(len(y), len(table))
        warn(
            f"y and {name} are of different lengths ({len(y)} and {len(table)}), so the data is "
            f"truncated to the first {length} rows.",
            DataWarning,
        )
        y = y.rows(0, length)
        return y, Table(table.rows(0, length).columns, y.axis)
    matched = np.flatnonzero(rows >= 0)
    begin, end = int(matched[0]), int(matched[-1]) + 1
    shared = y.rows(begin, end)
    if len(matched) < max(len(y), len(table)):
        warn(
            f"y ({y.axis.span()}) and {name} ({table.axis.span()}) cover different dates, so the "
            f"data is truncated to {shared.axis.span()}. That leaves out {len(y) - len(matched)} "
            f"rows of y and {len(table) - len(matched)} of {name}.",
            DataWarning,
        )
    return shared, table.take(rows[begin:end], shared.axis)


def continuation(table: Table, axis: TimeAxis, h: int) -> tuple[Table, Table]:
    """Split regressors that run past the end of `axis` into its rows and the next `h`."""
    rows = matching_rows(axis, table.axis, "xreg")
    end = len(axis) if rows is None else int(rows[-1]) + 1
    if end == 0 or len(table) < end + h:
        raise ValueError(
            f"xreg does not run {h} rows past the end of y. Pass the future values as newxreg."
        )
    return on_axis(table.rows(0, end), axis), table.rows(end, end + h)


def matching_rows(axis: TimeAxis, other: TimeAxis, name: str) -> Ints | None:
    """The row of `other` for each time of `axis`, or -1. None means that positions match."""
    if axis.clock is None or other.clock is None:
        return _matching_labels(axis, other)
    if axis.clock != other.clock:
        raise ValueError(
            f"y has one observation per {axis.clock} and {name} one per {other.clock}, so their "
            "dates cannot be matched. Resample one, or pass its values alone to pair by position."
        )
    if axis.ticks is None and other.ticks is None:
        shift = axis.first_tick - other.first_tick
        if shift == 0 and len(axis) == len(other):
            return None
        rows = np.arange(shift, shift + len(axis))
        rows[(rows < 0) | (rows >= len(other))] = -1
    else:
        rows = pd.Index(other.all_ticks()).get_indexer(axis.all_ticks())
    if (rows < 0).all():
        raise ValueError(
            f"y ({axis.span()}) and {name} ({other.span()}) have no date in common. Correct their "
            "dates, or pass the values of one alone to pair by position."
        )
    return rows


def _matching_labels(axis: TimeAxis, other: TimeAxis) -> Ints | None:
    """Row labels match as they do in pandas, where both have them and they overlap."""
    labels, others = axis.index, other.index
    if not (axis.is_labelled and other.is_labelled) or labels.dtype.kind != others.dtype.kind:
        return None
    shared = min(len(labels), len(others))
    if labels[:shared].equals(others[:shared]) or not (labels.is_unique and others.is_unique):
        return None
    rows = others.get_indexer(labels)
    return rows if (rows >= 0).any() else None
