"""Cross-validation errors in exact rational arithmetic, straight from the definitions."""

from fractions import Fraction
from functools import partial
from itertools import pairwise

import numpy as np


def regression_error(x, y, rows, target):
    """The error at `target` of least squares with an intercept, fitted on `rows`.

    A column that the earlier ones explain exactly is left out.
    """
    rows = [t for t in rows if not np.isnan(y[t] + x[t].sum())]
    if not rows or np.isnan(y[target]):
        return np.nan
    columns = [np.ones(len(y)), *x.T, y]
    basis = []
    # Gram-Schmidt on the training rows, with the target row carried along as the last entry.
    for column in columns:
        vector = [Fraction(0 if np.isnan(column[t]) else column[t]) for t in [*rows, target]]
        for earlier, norm in basis:
            share = _dot(earlier, vector) / norm
            vector = [v - share * e for v, e in zip(vector, earlier, strict=True)]
        if column is not y and (norm := _dot(vector, vector)):
            if np.isnan(column[target]):
                return np.nan
            basis.append((vector, norm))
    return float(vector[-1])


def drift_error(y, rows, target):
    """The error at `target` of a random walk whose drift is its mean step on `rows`."""
    observed = [Fraction(y[t]) for t in rows if not np.isnan(y[t])]
    if len(observed) < 2 or np.isnan(y[target]):
        return np.nan
    steps = [after - before for before, after in pairwise(observed)]
    forecast = observed[-1] + (target - rows[-1]) * sum(steps) / len(steps)
    return float(Fraction(y[target]) - forecast)


def errors_at(origins, length, h, window, error):
    """A row of `error(rows, target)` for each origin."""
    table = np.full((len(origins), h), np.nan)
    for row, origin in zip(table, origins, strict=True):
        rows = range(origin - window if window else 0, origin)
        for step in range(min(h, length - origin)):
            row[step] = error(rows, origin + step)
    return table


def _dot(first, second):
    return sum(a * b for a, b in zip(first[:-1], second[:-1], strict=True))


def hazardous_data(hazard, rng, length=300):
    """Walks x and y: "plain", or with an "offset", an early "outlier" or two "collinear" x."""
    x, y = rng.normal(size=(length, 1)).cumsum(axis=0), rng.normal(size=length).cumsum()
    if hazard == "outlier":
        x[10] = 1e11
    if hazard == "collinear":
        return np.hstack([x, x + 1e-5 * rng.normal(size=x.shape)]), y
    return x + 1e9 * (hazard == "offset"), y


def worst_share_of_rmse(errors, x, y, window, origins=range(50, 300, 19)):
    """The largest miss among one-step `errors` at `origins`, over the exact errors' RMSE."""
    exact = errors_at(origins, len(y), 1, window, partial(regression_error, x, y))[:, 0]
    return np.abs(errors[np.array(origins) - 1] - exact).max() / np.sqrt(np.mean(exact**2))
