"""Row and column names for results."""

import functools

import pandas as pd


def labels(*names: str) -> pd.Index:
    """An Index of names. Building one costs more than most results do, so they are reused."""
    # Each caller gets its own view, whose name it may set.
    return _shared_index(names).view()


@functools.lru_cache(maxsize=64)
def _shared_index(names: tuple[str, ...]) -> pd.Index:
    return pd.Index(names)
