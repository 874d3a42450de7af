"""Least squares on quasi-differences, z[t] - rho z[t-1], for many rho at the cost of one pass.

A quasi-difference is the plain difference plus (1 - rho) times the lagged value, a form that keeps
its digits near rho = 1. One QR factor of those two sets of columns has all of their inner products,
so its few rows stand in for the data.
"""

import math
from dataclasses import dataclass

import numpy as np

from ..support.arrays import Floats
from .least_squares import LeastSquares, least_squares

# Enough to keep LAPACK busy, and few enough to stay in the cache.
_BLOCK_ROWS = 2_048


@dataclass(frozen=True)
class QuasiDifferences:
    """Each array has a row for each regressor, and a last one for the response."""

    lagged: Floats
    steps: Floats
    first: Floats

    @classmethod
    def of(cls, rows: Floats) -> "QuasiDifferences":
        size, count = rows.shape
        factor = np.empty((2 * size, 0))
        for begin in range(0, count - 1, _BLOCK_ROWS):
            block = rows[:, begin : begin + _BLOCK_ROWS + 1]
            pairs = np.vstack([block[:, :-1], np.diff(block)])
            factor = np.transpose(np.linalg.qr(np.hstack([factor, pairs]).T, mode="r"))
        return cls(factor[:size], factor[size:], rows[:, :1].copy())

    def fit(self, rho: float, keep_first: bool) -> LeastSquares:
        """Regress the response's quasi-differences on the regressors'."""
        rows = self.steps + (1 - rho) * self.lagged
        if keep_first:
            rows = np.hstack([rows, math.sqrt(1 - rho**2) * self.first])
        return least_squares(rows[:-1], rows[-1], intercept=False)

    def rho(self, coefficients: Floats) -> float:
        """The slope of the residuals that `coefficients` leave on their own lag."""
        lagged = self.lagged[-1] - coefficients @ self.lagged[:-1]
        steps = self.steps[-1] - coefficients @ self.steps[:-1]
        return 1 + float(steps @ lagged) / (float(lagged @ lagged) or math.nan)
