"""Which row of one time axis belongs to each row of another."""

import numpy as np
import pandas as pd

from ..support.arrays import Ints
from ..support.errors import DataWarning, warn
from .axis import TimeAxis


def matching_rows(axis: TimeAxis, other: TimeAxis, name: str) -> Ints | None:
    """The row of `other` for each time of `axis`, or -1. None means that positions match."""
    if axis.clock is None or other.clock is None:
        if has_the_same_rows(axis, other):
            return source_rows(axis) if axis.clock else other.given
        return _matching_labels(axis, other, name)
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


def _matching_labels(axis: TimeAxis, other: TimeAxis, name: str) -> Ints | None:
    """Row labels match as they do in pandas, where both have them and they overlap."""
    labels, others = axis.index, other.index
    if not (axis.is_labelled and other.is_labelled) or labels.dtype.kind != others.dtype.kind:
        return None
    shared = min(len(labels), len(others))
    if labels[:shared].equals(others[:shared]) or not (labels.is_unique and others.is_unique):
        return None
    rows = others.get_indexer(labels)
    if (np.diff(rows[rows >= 0]) < 0).any():
        warn(
            f"The row labels of y and {name} are in different orders, and were matched as in "
            "pandas. To pair them by position, pass the values of one alone.",
            DataWarning,
        )
    return rows if (rows >= 0).any() else None


def has_the_same_rows(axis: TimeAxis, other: TimeAxis) -> bool:
    """Is one of them undated, with a row for each row that the user gave the other?"""
    return any(
        not plain.clock and dated.given is not None and len(dated.given) == len(plain)
        for plain, dated in ((axis, other), (other, axis))
    )


def source_rows(axis: TimeAxis) -> Ints | None:
    """The user's row at each time of an axis with gaps, or -1."""
    if axis.given is None:
        return None
    rows = np.full(len(axis), -1)
    rows[axis.given] = np.arange(len(axis.given))
    return rows
