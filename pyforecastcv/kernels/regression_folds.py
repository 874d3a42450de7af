"""The forecast errors of a regression at every origin, in one pass."""

import numpy as np

from ..support.arrays import Floats, frozen
from ..support.limits import require_room
from .compiler import compiled
from .factor import add_observation, anchored_prediction, clear, copy_factor, merge_in, solve
from .folds import Folds


def regression_errors(x: Floats, y: Floats, intercept: bool, folds: Folds, errors: Floats) -> int:
    """Fill the rows of `errors` at the folds' origins. Returns how many were rank-deficient.

    `x` has one row per regressor. Cells that have no forecast are left as they are.
    """
    size = len(x) + 2
    stored = min(folds.window, folds.last - folds.first)
    require_room(stored * size**2, "A rolling window's factors", "Use a shorter window.")
    factors, vectors = np.zeros((stored + 2, size, size)), np.zeros((5, size))
    return _fill(frozen(x), frozen(y), intercept, *folds, factors, vectors, errors)


@compiled
def _fill(
    x: Floats,
    y: Floats,
    intercept: bool,
    first: int,
    last: int,
    h: int,
    window: int,
    factors: Floats,
    vectors: Floats,
    errors: Floats,
) -> int:
    """A rolling window never subtracts a row, since that loses digits for good.

    It is split at a boundary. The prefix factor grows forwards from there, the suffix factors were
    built backwards from there, and each fold merges one of each.
    """
    prefix, fit, suffixes = factors[0], factors[1], factors[2:]
    anchor, suffix_anchor, norms, row = vectors[0], vectors[1], vectors[2], vectors[3]
    coefficients = vectors[4, :-1]
    boundary = first - window if window else 0
    latest_complete = -1
    deficient = 0
    for t in range(boundary, last):
        if add_observation(prefix, anchor, x, y, t, intercept, row):
            latest_complete = t
        if t + 1 < first:
            continue
        begin = t + 1 - window if window else 0
        if begin > boundary:
            boundary = t + 1
            clear(prefix)
            clear(fit)
            for s in range(t, begin - 1, -1):
                add_observation(fit, suffix_anchor, x, y, s, intercept, row)
                if s - begin < len(suffixes):
                    copy_factor(fit, suffixes[s - begin])
            for j in range(len(anchor)):
                anchor[j] = suffix_anchor[j]
        if latest_complete < begin:
            continue
        copy_factor(prefix, fit)
        if begin < boundary:
            merge_in(fit, anchor, suffixes[begin + window - boundary], suffix_anchor, row)
        deficient += not solve(fit, anchor, coefficients, norms, row)
        for step in range(min(h, len(y) - t - 1)):
            target = t + 1 + step
            prediction = anchored_prediction(fit, anchor, coefficients, x, target)
            errors[t, step] = (y[target] - anchor[-1]) - prediction
    return deficient
