"""One column of a user's data as numbers or as categories."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..support.arrays import Floats, Ints, frozen, sum_of_squares
from ..support.limits import MAX_MAGNITUDE

_NUMBER_TYPES = {"floating", "integer", "mixed-integer-float", "decimal", "boolean", "empty"}


@dataclass(frozen=True)
class Factor:
    """Categories, as in R: each code is a position in `levels`, or NaN where missing."""

    codes: Floats
    levels: tuple[str, ...]
    kind: str = "factor"
    """One of "factor", "ordered" and "logical"."""

    @classmethod
    def logical(cls, zeros_and_ones: Floats) -> "Factor":
        return cls(zeros_and_ones, ("FALSE", "TRUE"), "logical")

    @classmethod
    def of_numbers(cls, values: Floats) -> "Factor":
        levels = np.unique(values[~np.isnan(values)])
        codes = np.where(np.isnan(values), np.nan, np.searchsorted(levels, values))
        return cls(codes, tuple(map(level_name, levels.tolist())))

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, rows: Any) -> "Factor":
        return Factor(self.codes[rows], self.levels, self.kind)

    def to_pandas(self) -> Any:
        """The categorical or boolean array that reads back as this factor."""
        if self.kind == "logical":
            return pd.array(self.codes, dtype="boolean")
        codes = np.nan_to_num(self.codes, nan=-1).astype(np.int64)
        return pd.Categorical.from_codes(codes, self.levels, ordered=self.kind == "ordered")


Column = Floats | Factor


def cells(column: Column) -> Floats:
    """The numbers of a column, or the codes of a factor."""
    return column.codes if isinstance(column, Factor) else column


def take(column: Column, rows: Ints) -> Column:
    """The given rows of a column, where row -1 is a missing value."""
    values = frozen(np.where(rows < 0, np.nan, cells(column)[rows]))
    return Factor(values, column.levels, column.kind) if isinstance(column, Factor) else values


def level_name(value: Any) -> str:
    """A category's label as R writes it: 2.0 is "2"."""
    if isinstance(value, bool | np.bool_):
        return "TRUE" if value else "FALSE"
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def read_numbers(data: Any, name: str) -> Floats:
    """A 1-D Series or array as read-only floats, with NaN for what is missing."""
    values = data.values if isinstance(data, pd.Series) else data
    if type(values) is not np.ndarray or values.dtype.kind not in "fiub":
        values = _convert(pd.Series(data), name)
    numbers = frozen(values)
    # One fast pass clears the usual case. NaN, infinity and huge values all fail it.
    if not sum_of_squares(numbers) < MAX_MAGNITUDE**2:
        _require_finite(numbers, data, name)
    return numbers


def read_column(data: Any, name: str) -> Column:
    """A 1-D Series or array as numbers, or as a factor if it holds categories, text or booleans."""
    if data.dtype.kind in "fiu":
        return _not_vanishing(read_numbers(data, name), name)
    series = pd.Series(data)
    kind = pd.api.types.infer_dtype(series)
    if kind == "boolean":
        return Factor.logical(read_numbers(series, name))
    if series.dtype.kind == "M":
        # R counts a Date in days, and a time in seconds.
        is_date = series.dt.tz is None and series.dt.normalize().equals(series)
        unit = pd.Timedelta(1, "D") if is_date else pd.Timedelta(1, "s")
        return read_numbers((series - pd.Timestamp(0, tz=series.dt.tz)) / unit, name)
    if kind == "string" and not _is_mostly_numbers(series):
        # R sorts levels as a dictionary does, with small letters first on a tie.
        levels = sorted(series.dropna().unique(), key=lambda s: (s.casefold(), s.swapcase()))
        series = series.astype(pd.CategoricalDtype(levels))
    elif kind != "categorical":
        return read_numbers(series, name)
    codes = series.cat.codes.to_numpy()
    names = tuple(map(level_name, series.cat.categories))
    kind = "ordered" if series.cat.ordered else "factor"
    return Factor(frozen(np.where(codes < 0, np.nan, codes)), names, kind)


def _not_vanishing(values: Floats, name: str) -> Floats:
    """A regressor whose squares underflow would be dropped as if it were zero."""
    least = 1 / MAX_MAGNITUDE
    if not abs(values[0]) >= least and 0 < np.fmax.reduce(np.abs(values)) < least:
        raise ValueError(f"All of {name} is below the limit of {least:g}. Rescale it.")
    return values


def _is_mostly_numbers(text: pd.Series) -> bool:
    return bool(pd.to_numeric(text.dropna(), errors="coerce").notna().mean() > 0.5)


def _convert(series: pd.Series, name: str) -> Floats:
    if pd.api.types.infer_dtype(series) in _NUMBER_TYPES or series.isna().all():
        return series.to_numpy(dtype=np.float64, na_value=np.nan)
    values = series.astype(object)
    unreadable = (pd.to_numeric(values, errors="coerce").isna() & values.notna()).to_numpy()
    is_text = np.array([isinstance(value, str | complex) for value in values])
    position = int(np.argmax(unreadable if unreadable.any() else is_text))
    if not (unreadable[position] or is_text[position]):
        return values.to_numpy(dtype=np.float64, na_value=np.nan)
    raise ValueError(
        f"{name} must hold numbers, but has {values.iloc[position]!r} at "
        f"{_place(series, position)}. Convert it with pandas.to_numeric, and write NaN for a "
        "missing value. A regressor of categories needs .astype('category')."
    )


def _require_finite(values: Floats, data: Any, name: str) -> None:
    too_large = np.abs(values) > MAX_MAGNITUDE
    if not too_large.any():
        return
    position = int(too_large.argmax())
    where = _place(data, position)
    if math.isinf(values[position]):
        raise ValueError(f"{name} is infinite at {where}. Write NaN to treat it as missing.")
    raise ValueError(f"{name} is beyond the limit of {MAX_MAGNITUDE:g} at {where}. Rescale it.")


def _place(data: Any, position: int) -> str:
    is_labelled = isinstance(data, pd.Series) and str(data.index[position]) != str(position)
    return f"position {position}" + (f" ({data.index[position]})" if is_labelled else "")
