"""Opening a file, or standard input, as a sheet of named columns."""

import io
import sys
from collections.abc import Collection
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ...series.datasets import load_dataset
from ...support.extras import import_extra
from ...support.limits import require_room
from ..options import EXAMPLES, Source
from .delimited import read_delimited
from .layout import find_table
from .sheet import MAX_FILE_BYTES, RawColumn, Sheet, tidy_name
from .workbook import read_workbook

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_PARQUET_SIGNATURE = b"PAR1"


def open_sheet(source: Source, wanted: Collection[str]) -> Sheet:
    """The table in the file. The `wanted` names help to find it among titles and other sheets."""
    if source.example:
        return _sheet_of(_example(source.example), source)
    if source.file.lower().endswith(".rds"):
        return _sheet_of(_read_rds(source.file), source)
    data = _read_bytes(source.file)
    if data.startswith(_PARQUET_SIGNATURE):
        return _sheet_of(_read_parquet(data), source)
    if not data.startswith(_WORKBOOK_SIGNATURES):
        return find_table(read_delimited(data, source.encoding), wanted, source.missing)
    grid, name = read_workbook(data, source.sheet, wanted)
    sheet = find_table(grid, wanted, source.missing)
    sheet.notes.insert(0, f"The sheet is {name!r}.")
    return sheet


def _example(name: str) -> pd.DataFrame:
    if name == "uschange":
        return load_dataset(name)
    return pd.concat([load_dataset(part) for part in EXAMPLES[name]], axis=1, join="inner")


def _read_bytes(file: str) -> bytes:
    if file == "-":
        data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    else:
        with Path(file).open("rb") as stream:
            _require_size(Path(file).stat().st_size)
            data = stream.read(MAX_FILE_BYTES + 1)
    _require_size(len(data))
    return data


def _require_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise ValueError(
            f"The file is larger than the limit of {MAX_FILE_BYTES // 10**6} MB. Split it, or "
            "load it in Python and call the library."
        )


def _read_parquet(data: bytes) -> pd.DataFrame:
    parquet = import_extra("pyarrow.parquet", "parquet")
    file = parquet.ParquetFile(io.BytesIO(data))
    require_room(file.metadata.num_rows * file.metadata.num_columns, "The table", "Split it.")
    return file.read().to_pandas(date_as_object=False)


def _read_rds(file: str) -> pd.DataFrame:
    from ...series.rds import read_rds

    _require_size(Path(file).stat().st_size)
    data = read_rds(file)
    if isinstance(data, pd.DataFrame):
        return data
    if isinstance(data, pd.Series | np.ndarray) and data.ndim == 1:
        return pd.DataFrame({Path(file).stem: data})
    raise ValueError("This is not a ts or a data frame. Convert it with as.data.frame in R.")


def _sheet_of(frame: pd.DataFrame, source: Source) -> Sheet:
    """The columns of `frame`, with its index first unless that only numbers the rows."""
    if source.missing:
        raise ValueError("--missing is for text files and workbooks only. Leave it out.")
    if not len(frame):
        raise ValueError("The table has no rows.")
    labelled = list(frame.items())
    if not isinstance(frame.index, pd.RangeIndex) or frame.index.name or frame.index.start > 1:
        levels = map(frame.index.get_level_values, range(frame.index.nlevels))
        labelled = [(level.name or "", level) for level in levels] + labelled
    rows = np.arange(1, len(frame) + 1)
    return Sheet([RawColumn(tidy_name(name), _cells(column), rows) for name, column in labelled])


def _cells(column: Any) -> Any:
    if column.dtype.kind in "fiub":
        return column.to_numpy(dtype=np.float64, na_value=np.nan)
    if column.dtype.kind == "M" or isinstance(column.dtype, pd.PeriodDtype):
        return pd.Index(column.array)
    texts = np.array(list(map(str, column)), dtype=object)
    return np.where(column.isna(), "", texts)
