"""Finding the data that a formula names."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from ...series.columns import Column, Factor, cells
from ...series.inputs import Table, TableLike, TimeSeries, read_table
from ...series.matching import on_axis
from ...support.arrays import frozen
from ...support.checks import suggestion
from .syntax import Call, FormulaError, Name, Node
from .terms import Formula, names_in, read_formula
from .variables import BUILT_IN_NAMES, CALENDAR_FUNCTIONS, Block, Scope


@dataclass(frozen=True)
class ModelFrame:
    """A formula with its data, all on the response's time axis."""

    formula: Formula
    scope: Scope

    def response(self) -> TimeSeries:
        node = self.formula.response
        value = self.scope.variable(node)
        if isinstance(value, Block) or (isinstance(value, Factor) and value.kind != "logical"):
            raise FormulaError(f"The response, {node}, must be one column of numbers.")
        name = node.name if isinstance(node, Name) else str(node)
        return TimeSeries(frozen(cells(value)), self.scope.axis, name)


def read_frame(text: str, data: TableLike) -> ModelFrame:
    """Read only the columns of `data` that the formula uses, and match them by date."""
    sources = _sources(data, text)
    formula = read_formula(text, [name for name in sources if not _is_constant(sources, name)])
    used = require_names(formula, sources)
    series = [name for name in used if not _is_constant(sources, name)]
    if not series or series[0] not in names_in(formula.response):
        raise FormulaError(f"The response, {formula.response}, must name a series in data.")
    columns: dict[str, Column | float] = {}
    if isinstance(data, pd.DataFrame):
        table = read_table(data, "data", only=series)
        return ModelFrame(formula, Scope(table.columns, table.axis))
    tables = [_one_column(sources[name], name) for name in series]
    # A response with no dates takes those of a regressor, as it is paired with it by position.
    dated = (t.axis for t in tables if t.axis.clock and len(t) == len(tables[0]))
    axis = tables[0].axis if tables[0].axis.clock else next(dated, tables[0].axis)
    for name, table in zip(series, tables, strict=True):
        (columns[name],) = on_axis(table, axis, name).columns.values()
    columns.update({name: float(sources[name]) for name in used if name not in columns})
    return ModelFrame(formula, Scope(columns, axis))


def require_names(formula: Formula, known: Collection[str]) -> list[str]:
    """The known names that the formula reads, the response's first. Unknown ones are an error."""
    names = [name for node in (formula.response, *formula.variables) for name in data_names(node)]
    for name in names:
        if name not in known and name not in BUILT_IN_NAMES:
            offer = suggestion(name, [*known, "trend", "season"])
            raise FormulaError(f"The formula names {name!r}, which is not in the data. {offer}")
    return [name for name in dict.fromkeys(names) if name in known]


def data_names(node: Node) -> list[str]:
    """The names whose values an expression reads. fourier(y, K) reads only the times of y."""
    if not isinstance(node, Call):
        return names_in(node)
    children = [*node.arguments, *(value for key, value in node.keywords)]
    if node.function in CALENDAR_FUNCTIONS:
        children = [*node.arguments[1:], *(value for key, value in node.keywords if key != "x")]
    return [name for child in children for name in data_names(child)]


def _sources(data: Any, text: str) -> Mapping[str, Any]:
    if isinstance(data, pd.DataFrame):
        return dict.fromkeys(map(str, data.columns))
    if isinstance(data, Mapping):
        return {str(name): value for name, value in data.items()}
    if isinstance(data, pd.Series) or np.ndim(data) == 1:
        return {names_in(read_formula(text, ()).response)[0]: data}
    raise ValueError(
        f"data must be a DataFrame or a mapping of names to series, not a {type(data).__name__}."
    )


def _is_constant(sources: Mapping[str, Any], name: str) -> bool:
    return isinstance(sources[name], Real)


def _one_column(source: Any, name: str) -> Table:
    table = read_table(source, name)
    if len(table.columns) != 1:
        raise ValueError(
            f"{name} has {len(table.columns)} columns. Give each its own name in data, and write "
            'them out or use "y ~ .".'
        )
    return table
