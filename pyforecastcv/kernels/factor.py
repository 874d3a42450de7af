"""A least-squares factor that is updated one row at a time.

The rotations are Givens', in the square-root-free form of Gentleman (1973). A factor of k
regressors is a square array over the columns (intercept, x1 ... xk, y). Its diagonal holds D and
the part above it the unit triangle U, where Z'Z = U'DU. So `factor[0, 0]` counts the rows, the
rest of row 0 holds the column means, and the last diagonal cell is the residual sum of squares.

Z is the data minus an *anchor*, one of its own rows, so an offset costs no digits. Without an
intercept, the anchor and the first column are zero.
"""

import math

from ..support.arrays import EPSILON, Floats
from .compiler import inlined

RANK_TOLERANCE = 1e-7
"""R's rule: drop a column when the earlier ones leave less than this share of its norm."""

ROUNDING_NOISE = 4 * EPSILON
"""The share of a column's uncentred norm that may be nothing but rounding."""


@inlined
def rotate_in(factor: Floats, row: Floats, weight: float, first: int) -> None:
    """Add `row`, which is zero before column `first`, to the factor. `row` is used up."""
    size = len(row)
    for j in range(first, size):
        pivot = row[j]
        gain = weight * pivot * pivot
        if gain == 0.0:
            continue
        before = factor[j, j]
        after = before + gain
        factor[j, j] = after
        keep = before / after
        take = weight * pivot / after
        weight *= keep
        for k in range(j + 1, size):
            entry = row[k]
            row[k] = entry - pivot * factor[j, k]
            factor[j, k] = keep * factor[j, k] + take * entry


@inlined
def clear(factor: Floats) -> None:
    """Make the factor that of no rows."""
    for j in range(len(factor)):
        for k in range(len(factor)):
            factor[j, k] = 0.0


@inlined
def copy_factor(source: Floats, target: Floats) -> None:
    for j in range(len(source)):
        for k in range(len(source)):
            target[j, k] = source[j, k]


@inlined
def add_observation(
    factor: Floats, anchor: Floats, x: Floats, y: Floats, t: int, intercept: bool, row: Floats
) -> bool:
    """Add observation `t` unless part of it is missing. The first one becomes the anchor."""
    last = len(row) - 1
    total = row[last] = y[t]
    for j in range(1, last):
        row[j] = x[j - 1, t]
        total += row[j]
    if math.isnan(total):
        return False
    is_anchor = intercept and factor[0, 0] == 0.0
    for j in range(1, last + 1):
        if is_anchor:
            anchor[j] = row[j]
        row[j] -= anchor[j]
    row[0] = 1.0 if intercept else 0.0
    rotate_in(factor, row, 1.0, 0)
    return True


@inlined
def merge_in(
    factor: Floats, anchor: Floats, other: Floats, other_anchor: Floats, row: Floats
) -> None:
    """Add all the rows behind `other` to the factor."""
    size = len(row)
    for j in range(size - 1):
        if other[j, j] > 0.0:
            row[j] = 1.0
            for k in range(j + 1, size):
                row[k] = other[j, k] + (other_anchor[k] - anchor[k] if j == 0 else 0.0)
            rotate_in(factor, row, other[j, j], j)


@inlined
def is_dependent(factor: Floats, anchor: Floats, norms: Floats, j: int) -> bool:
    """The rank rule: do the columns before `j` explain it? Sets `norms[j]`, its squared norm.

    R compares with the uncentred norm, and so drops a regressor for having a large offset. Here
    the norm is centred, with a floor at the rounding noise of the columns involved.
    """
    centred = factor[j, j]
    inherited = 0.0
    for i in range(1, j):
        share = factor[i, j] * factor[i, j]
        centred += factor[i, i] * share
        inherited += norms[i] * share
    mean = anchor[j] + factor[0, j]
    norms[j] = centred + factor[0, 0] * mean * mean
    floor = ROUNDING_NOISE**2 * (norms[j] + inherited)
    return factor[j, j] <= max(RANK_TOLERANCE**2 * centred, floor)


@inlined
def drop_column(factor: Floats, j: int, row: Floats) -> None:
    """Take column `j` out of the fit, and hand what its row holds to the later columns."""
    weight = factor[j, j]
    factor[j, j] = 0.0
    for k in range(j + 1, len(row)):
        row[k] = factor[j, k]
        factor[j, k] = 0.0
    rotate_in(factor, row, weight, j + 1)


@inlined
def back_substitute(factor: Floats, coefficients: Floats) -> None:
    """Solve for the coefficients on the anchored data. A dropped column gets zero."""
    last = len(factor) - 1
    for j in range(last - 1, -1, -1):
        total = factor[j, last]
        for k in range(last - 1, j, -1):
            total -= factor[j, k] * coefficients[k]
        coefficients[j] = total


@inlined
def solve(factor: Floats, anchor: Floats, coefficients: Floats, norms: Floats, row: Floats) -> bool:
    """Drop dependent columns from the factor, in order, and solve. True if none was dropped."""
    is_full_rank = True
    for j in range(1, len(factor) - 1):
        if is_dependent(factor, anchor, norms, j):
            drop_column(factor, j, row)
            is_full_rank = False
    back_substitute(factor, coefficients)
    return is_full_rank


@inlined
def anchored_prediction(
    factor: Floats, anchor: Floats, coefficients: Floats, x: Floats, t: int
) -> float:
    """The prediction for observation `t`, less the anchor's y. Dropped columns are not read."""
    total = coefficients[0]
    for j in range(1, len(coefficients)):
        if factor[j, j] > 0.0:
            total += coefficients[j] * (x[j - 1, t] - anchor[j])
    return total
