"""The summary of a linear model."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ..support.display import Block, Result, number

if TYPE_CHECKING:
    from .linear import LinearModel


@dataclass(frozen=True, repr=False, eq=False)
class LinearSummary(Result):
    """What R's `summary` shows of a linear model.

    `coefficients` is the table of estimates and t-tests, without the `aliased` regressors.
    `fstatistic` holds the value and both degrees of freedom, or is None if there is no regressor.
    """

    formula: str
    residual_quantiles: pd.Series
    coefficients: pd.DataFrame
    aliased: list[str]
    sigma: float
    df_residual: int
    n_missing: int
    r_squared: float
    adj_r_squared: float
    fstatistic: pd.Series | None
    f_pvalue: float

    r_fields = ("coefficients", "sigma", "r_squared", "adj_r_squared")

    @classmethod
    def of(cls, model: "LinearModel") -> "LinearSummary":
        from scipy.special import fdtrc

        solution = model.solution
        df, tested = solution.count - solution.rank, solution.rank - solution.intercept
        explained = solution.explained.sum()
        with np.errstate(all="ignore"):
            r_squared = float(explained / (explained + solution.rss)) if tested else 0.0
            statistic = float(explained / tested / np.float64(model.sigma) ** 2)
        shrinkage = (df + tested) / df if df else math.nan
        quantiles = np.quantile(model.residual_values[model.data.complete], np.linspace(0, 1, 5))
        table = model.coefficient_table()
        fstatistic = pd.Series([statistic, tested, df], index=["value", "numdf", "dendf"])
        return cls(
            formula=model.formula,
            residual_quantiles=pd.Series(quantiles, index=["Min", "1Q", "Median", "3Q", "Max"]),
            coefficients=table if solution.kept.all() else table[solution.kept],
            aliased=list(table.index[~solution.kept]),
            sigma=model.sigma,
            df_residual=df,
            n_missing=len(model.data.complete) - solution.count,
            r_squared=r_squared,
            adj_r_squared=1 - (1 - r_squared) * shrinkage if tested else 0.0,
            fstatistic=fstatistic if tested else None,
            f_pvalue=float(fdtrc(tested, df, statistic)),
        )

    def blocks(self) -> list[Block]:
        degrees = f"{self.df_residual} degrees of freedom"
        lines = [f"Residual standard error: {number(self.sigma)} on {degrees}"]
        if self.aliased:
            lines.append(f"Not defined because of singularities: {', '.join(self.aliased)}")
        if self.n_missing:
            lines.append(f"Rows left out for missing values: {self.n_missing}")
        if self.fstatistic is not None:
            value, tested, _ = self.fstatistic
            lines += [
                f"Multiple R-squared: {number(self.r_squared)}, "
                f"Adjusted R-squared: {number(self.adj_r_squared)}",
                f"F-statistic: {number(value)} on {tested:.0f} and {degrees}, "
                f"p-value: {self.f_pvalue:.4g}",
            ]
        residuals = self.residual_quantiles.to_frame("Residuals").T
        title = f"Linear regression model: {self.formula}"
        return [title, residuals, self.coefficients, "\n".join(lines)]
