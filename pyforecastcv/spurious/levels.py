"""Step 2 of the verdict: does the relation hold in levels?"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.special import fdtrc

from ..kernels.dickey_fuller import dickey_fuller
from ..kernels.least_squares import least_squares
from ..kernels.projection import sweep
from ..support.arrays import Floats
from .bounds import bounds
from .sample import Sample, changes, with_trend

ADDED_TREND = "with a trend added"


class GapTest(NamedTuple):
    """A unit-root test of the gap between y and its regression.

    It `counts` unless it could pass without any relation in levels.
    """

    name: str
    statistic: float
    bound: float
    counts: bool

    @property
    def passed(self) -> bool:
        return self.counts and self.statistic < self.bound


def gap_tests(sample: Sample, same_date: bool) -> Iterator[GapTest]:
    """The tests, each run when it is asked for.

    `same_date` says that step 1 found y related to x at the same date. Otherwise slopes from
    the changes mean nothing.
    """
    statistics = gap_statistics(sample)
    first, *others = bounds(len(sample.dates), len(sample.series) - 1, sample.has_trend)
    yield GapTest("slopes from changes", next(statistics), first, same_date)
    for name, statistic, bound in zip(
        ("slopes from levels", ADDED_TREND), statistics, others, strict=False
    ):
        counts = statistic >= bound or not _only_changes_enter(sample)
        yield GapTest(name, statistic, bound, counts)


def gap_statistics(sample: Sample) -> Iterator[float]:
    """With slopes from the changes, from the levels and, unless x has one, with a trend added."""
    levels = with_trend(sample.series, sample.dates)
    untrended = levels.copy()
    untrended[1] = 0.0
    steps = changes(levels[1:])
    fit = least_squares(steps[:-1], steps[-1], intercept=False)
    gap = fit.residuals(untrended[1:-1], untrended[-1])  # with the drift left in
    yield _both_ways(gap, 2 if sample.has_trend else 1)
    for rows in (levels,) if sample.has_trend else (untrended, levels):
        sweep(rows, len(rows) - 1)
        yield _tau(rows[-1], 0)[0]


def _most_lags(n: int) -> int:
    return min(max(math.isqrt(n) // 2 - 1, 1), 16)


def _tau(u: Floats, terms: int) -> tuple[float, int]:
    """The augmented Dickey-Fuller t-ratio, and the number of lags that AIC chose for it.

    Ng and Perron's modified AIC guards against moving-average noise, but below 100 observations
    it costs too much power.
    """
    most = _most_lags(len(u))
    fits = dickey_fuller(u, terms, most)
    weight = 2 * fits.spread if len(u) >= 100 else 0.0
    criteria = [
        fits.rows * (math.log(rss) + weight * slope**2 / rss) + 2 * lags if rss else -math.inf
        for lags, rss, slope in zip(
            range(most + 1), fits.rss.tolist(), fits.slope.tolist(), strict=True
        )
    ]
    lags = criteria.index(min(criteria))
    if lags < most:
        fits = dickey_fuller(u, terms, lags)
    return float(fits.tau[-1]), lags


def _both_ways(u: Floats, terms: int) -> float:
    """Leybourne's statistic: the larger of the t-ratios with time running forward and back."""
    forward, lags = _tau(u, terms)
    return max(forward, float(dickey_fuller(u[::-1], terms, lags).tau[-1]))


def _only_changes_enter(sample: Sample) -> bool:
    """Is y stationary by itself, some x not, and the level of x of no help in explaining y?"""
    series, n, k = sample.series, len(sample.dates), len(sample.regressors)
    y, x, terms = series[-1], series[:k], 2 if sample.has_trend else 1
    bound = bounds(n, 0, sample.has_trend)[0]
    if not _both_ways(y, terms) < bound or all(_both_ways(row, terms) < bound for row in x):
        return False
    lags = max(min(_most_lags(n), n // (3 * k + 3)), 1)
    history = np.vstack((y[:-1], changes(x)))
    lagged = [history[:, j : n - lags + j] for j in range(lags)]
    controls = np.vstack((sample.dates * sample.has_trend, series[k:-1]))
    fit = least_squares(np.vstack((controls[:, lags:], *lagged, x[:, lags:])), y[lags:])
    df = fit.count - fit.rank
    return bool(fdtrc(k, df, fit.explained[-k:].mean() * df / max(fit.rss, 1e-300)) > 0.05)
