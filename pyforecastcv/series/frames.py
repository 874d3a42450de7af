"""What tables of many series share: their named columns and their column of times."""

import re
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..support.arrays import Floats, Ints
from ..support.checks import listed, real_number, suggestion
from .axis import TimeAxis, tidy_frequency, with_frequency
from .columns import cells, read_numbers, take
from .indexes import YEARS
from .inputs import read_axis

TIME_COLUMN = "ds"
TIME_NAME = re.compile(
    r"(.*[ _.])?(date|datetime|timestamp|datum|fecha)|time([ _.]period| \(frequency .*)?"
    r"|year|yr|quarter|qtr|month|week|day|period|when|ds|t|index|jahr|monat|mois|année|año"
)
"""What a column of times tends to be called, in lower case."""


@dataclass(frozen=True)
class WideTable:
    """Columns on one axis. Each is checked when it is read, so that one can fail alone."""

    columns: dict[Hashable, Any]
    axis: TimeAxis
    rows: Ints | None
    """The table's row at each time, if the calendar has gaps."""

    @classmethod
    def read(
        cls, frame: pd.DataFrame, time_col: Hashable, frequency: float | None = None
    ) -> "WideTable":
        """Its times are the column `time_col` if there is one, and otherwise the index."""
        if time_col != TIME_COLUMN and time_col != frame.index.name:
            require_columns(frame, [time_col], "time_col")
        if time_col in frame.columns:
            frame = frame.set_index(time_col)
            frame.index = sortable_times(frame.index, time_col)
            frame = frame.sort_index()
        elif frame.index.dtype.kind in "iu" and frame.index.name is None:
            _require_no_numbered_times(frame)
        _require_one_row_per_time(frame)
        if all(dtype.kind in "fiu" for dtype in set(frame.dtypes)):
            data = list(np.ascontiguousarray(frame.to_numpy(np.float64, na_value=np.nan).T))
        else:
            _require_no_dates(frame)
            data = [unchecked(column) for _, column in frame.items()]
        columns = dict(zip(frame.columns, data, strict=True))
        return cls(columns, *read_times(with_period(frame.index, frequency), "frame"))

    def numbers(self, name: Hashable) -> Floats:
        """One column, with a value or NaN for each time of the axis."""
        return on_calendar(read_numbers(self.columns[name], str(name)), self.rows)


def as_frame(data: Any) -> pd.DataFrame:
    """`data` as a DataFrame with rows, and with columns that can be told apart."""
    if not isinstance(data, pd.DataFrame | pd.Series | Mapping | np.ndarray):
        kind = f"{type(data).__module__.partition('.')[0]}.{type(data).__name__}"
        raise TypeError(f"frame must be a pandas DataFrame, not a {kind}. Convert it to one.")
    frame = data if isinstance(data, pd.DataFrame) else pd.DataFrame(data)
    if frame.empty:
        raise ValueError(f"frame is empty: it has {len(frame)} rows and {frame.shape[1]} columns.")
    if not frame.columns.is_unique:
        repeated = listed(map(repr, frame.columns[frame.columns.duplicated()].unique()))
        raise ValueError(f"frame has more than one column called {repeated}. Rename them.")
    return frame


def require_columns(frame: Any, names: Iterable[Hashable], argument: str) -> None:
    """Raise ValueError unless `frame` has the columns that `argument` names."""
    for name in names:
        if name not in frame.columns:
            advice = suggestion(str(name), map(str, frame.columns))
            raise ValueError(f"frame has no column {name!r}, which {argument} names. {advice}")


def unchecked(column: pd.Series) -> Any:
    """A column as an array that is quick to slice: floats, if it holds numbers."""
    if column.dtype.kind in "fiu":
        return column.to_numpy(np.float64, na_value=np.nan)
    return column.array


def on_calendar(values: Floats, rows: Ints | None) -> Floats:
    """`values` with NaN in the gaps of their calendar."""
    return values if rows is None else cells(take(values, rows))


def sortable_times(times: pd.Index, name: Hashable) -> pd.Index:
    """Times whose order is that of time. The alphabetical order of "02/01/2011" is not."""
    if isinstance(times, pd.CategoricalIndex):
        times = pd.Index(np.asarray(times), name=times.name)
    times = times.infer_objects()
    if times.dtype.kind in "iuf" or isinstance(times, pd.PeriodIndex | pd.DatetimeIndex):
        return times
    if times.dtype.kind == "M":  # Arrow's dates
        return pd.DatetimeIndex(times)
    dates = pd.to_datetime(times, format="ISO8601", errors="coerce")
    if len(unread := times[dates.isna() & times.notna()]):
        raise ValueError(
            f"{name} must hold dates, periods or numbers, but has {unread[0]!r}. Convert it with "
            "pandas.to_datetime and its format."
        )
    return dates


def read_frequency(frequency: Any) -> float | None:
    """The seasonal period that a user states, if any."""
    if frequency is not None and real_number("frequency", frequency) <= 0:
        raise ValueError(f"frequency must be a positive number, not {frequency!r}.")
    return None if frequency is None else tidy_frequency(frequency)


def with_period(times: pd.Index, frequency: float | None) -> pd.Index:
    """Times that state this seasonal period, if there is one."""
    if frequency is not None and times.dtype.kind == "f":
        raise ValueError("Decimal times have their own frequency. Leave it out, or use integers.")
    return times if frequency is None else with_frequency(times, frequency)


def read_times(times: pd.Index, name: str) -> tuple[TimeAxis, Ints | None]:
    """The axis of some times and, if it has gaps, the row at each of its own."""
    return read_axis(pd.DataFrame(index=times), name)


def _require_one_row_per_time(frame: pd.DataFrame) -> None:
    index = frame.index
    if index.nlevels > 1 or not index.is_unique:
        found = "an index of several levels" if index.nlevels > 1 else "repeated times"
        example = "" if index.nlevels > 1 else f", such as {index[index.duplicated()][0]}"
        raise ValueError(
            f"frame has {found}{example}. A wide table needs one row for each time. For a long "
            "one, give cross_validate its id_col, time_col and target_col, or pivot it for screen."
        )


def _require_no_numbered_times(frame: pd.DataFrame) -> None:
    """A column such as Year is not a series, and its rows may be in any order."""
    for name in frame.columns:
        if TIME_NAME.fullmatch(str(name).strip().lower()) and frame[name].dtype.kind in "fiu":
            times = pd.Series(unchecked(frame[name])).dropna()
            runs = times.is_monotonic_increasing or times.is_monotonic_decreasing
            is_time = times.between(YEARS.start, YEARS.stop).all() or (
                runs and (times % 1 == 0).all()
            )
            if is_time and times.nunique() > 1:
                raise ValueError(
                    f"The column {name!r} holds times. Pass time_col={name!r}, or rename it if it "
                    "is a series."
                )


def _require_no_dates(frame: pd.DataFrame) -> None:
    for name in frame.columns[[dtype.kind in "MO" for dtype in frame.dtypes]]:
        try:
            times = sortable_times(pd.Index(frame[name].dropna()), name)
        except ValueError:
            continue
        if len(times) and times.dtype.kind in "MO":
            raise ValueError(f"The column {name!r} holds dates. Pass time_col={name!r}.")
