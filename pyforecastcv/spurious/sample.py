"""Getting a regression's series ready for the verdict: gaps, controls and seasons."""

import math
from functools import lru_cache
from typing import NamedTuple, TypeVar

import numpy as np
from scipy.special import fdtrc

from ..kernels.factor import RANK_TOLERANCE
from ..kernels.patterns import count_bends, seasonal_f_ratio
from ..kernels.projection import sweep
from ..support.arrays import Floats, Ints, frozen
from ..support.errors import require_observations

Numbers = TypeVar("Numbers", Floats, Ints)

MAX_REGRESSORS = 10
MAX_CONTROLS = 10
MAX_OBSERVATIONS = 1_000_000

FIXED_Y = (
    "y has no random variation: it is constant, or exactly follows a trend, steps or a cycle. "
    "There is nothing for x to explain."
)

_CALENDAR_PERIODS = (4, 5, 7, 12, 24, 52)
_SEASONALITY_LEVEL = 1e-3
_SHORT_SEASON = 13  # a longer one is smooth enough to pass over when the sample is too short for it
_LONGEST_CACHED = 5_000
_MOST_BENDS = 12  # a step makes three, a pulse four and a kink two
ROUNDING = 1e-13  # of a series' largest value: what a file with 15 digits leaves


class Sample(NamedTuple):
    """The complete observations, rescaled and seasonally adjusted.

    `series` has a row for each of `regressors`, then for each control that the intercept, trend
    and seasons do not already cover, then y. `dates` are their positions in time.
    `regressors`, `controls` and `repeats` (columns that the others explain) are positions in x.
    `period` is 1 if no seasons were taken out. `has_trend` says that x holds a linear trend, and
    `exact` that x explains all of y.
    """

    series: Floats
    dates: Ints
    regressors: list[int]
    controls: list[int]
    repeats: list[int]
    period: float
    seasonal_terms: int
    has_trend: bool
    exact: bool


def observations_needed(regressors: int, controls: int, period: float) -> int:
    """The shortest sample on which the verdict keeps its error rates."""
    seasons = math.ceil(period) - 1 if period <= _SHORT_SEASON else 0
    return 18 + 2 * regressors + controls + seasons


def prepare(y: Floats, x: Floats, period: float) -> Sample:
    """Make the sample from y, and x with one row per column. NaN marks a missing value."""
    if len(y) > MAX_OBSERVATIONS:
        raise ValueError(
            f"diagnose takes up to {MAX_OBSERVATIONS:,} observations, but has {len(y):,}. "
            "Aggregate them, or pass a part."
        )
    series = np.concatenate((x, y[None]))
    dates = np.flatnonzero(~np.isnan(series.sum(axis=0)))
    n = len(dates)
    if n < len(y):
        series, dates = series.take(dates, axis=1), dates - dates[:1]
    if n < observations_needed(1, 0, period):  # too few to tell controls from regressors
        require_observations(n, observations_needed(len(x), 0, period), "diagnose")
    series /= np.maximum(np.abs(series).max(axis=1, keepdims=True), 5e-324)

    most = min(_MOST_BENDS, n // 3)
    fixed = [count_bends(row, dates, ROUNDING, most + 1) <= most for row in series]
    if period < 2:
        period = _undeclared_period(series[-1], dates, len(x))
    elif period > _SHORT_SEASON:
        need = max(2 * period, observations_needed(len(x), 0, _SHORT_SEASON))
        period = period if n >= need else 1
    terms = min(math.ceil(period) - 1, 2 * min(max(6, n // 20), 26))
    covered, has_trend = [False] * len(series), False
    if terms or any(fixed):
        before = _slope_range(series, dates)
        has_trend = bool(np.any((before <= ROUNDING) & (np.ptp(series, axis=1) > ROUNDING)))
        if terms:
            series -= _seasonal_part(series, dates, period, terms)
        floor = np.maximum(ROUNDING, RANK_TOLERANCE * before)
        covered = (_slope_range(series, dates) <= floor).tolist()
    if fixed[-1] or covered[-1]:
        raise ValueError(FIXED_Y)

    controls = [j for j in range(len(x)) if fixed[j] or covered[j]]
    candidates = [j for j in range(len(x)) if j not in controls]
    kept_controls = [j for j in controls if not covered[j]]
    _check_counts(len(candidates), len(kept_controls))
    need = observations_needed(len(candidates), len(kept_controls), period)
    require_observations(n, need, "diagnose")

    order = [*kept_controls, *candidates]
    factor = sweep(with_trend(series[[*order, -1]], dates), len(order) + 2)
    *left, rss = factor.diagonal()[2:].tolist()
    independent = {j for j, norm in zip(order, left, strict=True) if norm > 0.0}
    regressors = [j for j in candidates if j in independent]
    _check_counts(len(regressors), 0)
    rows = [*regressors, *(j for j in kept_controls if j in independent), len(x)]
    repeats = [j for j in candidates if j not in independent]
    exact = rss <= n * ROUNDING**2
    if exact and np.abs(factor[-1 - len(candidates) : -1, -1]).max() <= ROUNDING:
        raise ValueError(FIXED_Y)  # the controls alone explain it
    return Sample(
        series[rows], dates, regressors, controls, repeats, period, terms, has_trend, exact
    )


def with_trend(series: Floats, dates: Ints) -> Floats:
    """A new array: an intercept, a trend, then `series`."""
    rows = np.empty((len(series) + 2, len(dates)))
    rows[0], rows[1], rows[2:] = 1.0, dates, series
    return rows


def changes(series: Numbers) -> Numbers:
    """First differences along time, without the overhead of np.diff."""
    return series[..., 1:] - series[..., :-1]


def _check_counts(regressors: int, controls: int) -> None:
    if not regressors:
        raise ValueError(
            "x holds only constants, trends, step dummies or seasonal terms, which count as "
            "controls. Add a series to test, or fit these with tslm."
        )
    if regressors > MAX_REGRESSORS or controls > MAX_CONTROLS:
        raise ValueError(
            f"diagnose takes up to {MAX_REGRESSORS} regressors and {MAX_CONTROLS} controls, but "
            f"x has {regressors} and {controls}. Leave some columns out."
        )


def _slope_range(series: Floats, dates: Ints) -> Floats:
    return np.ptp(changes(series) / changes(dates), axis=1)


def _undeclared_period(y: Floats, dates: Ints, columns: int) -> int:
    """The calendar period with the clearest seasonal means in y's changes, or 1."""
    n, best, smallest = len(dates), 1, _SEASONALITY_LEVEL
    for period in _CALENDAR_PERIODS:
        if n < max(3 * period, observations_needed(columns, 0, period)):
            break
        ratio = seasonal_f_ratio(y, dates, np.zeros((2, period)))
        # No smaller ratio can be significant, and the p-value takes longer than the ratio.
        if ratio > 1.7 and (pvalue := fdtrc(period - 1, n - 1 - period, ratio)) < smallest:
            best, smallest = period, pvalue
    return best


def _seasonal_part(series: Floats, dates: Ints, period: float, terms: int) -> Floats:
    """The first Fourier `terms` of each series, fitted to its changes so that no trend leaks in."""
    build = _seasonal_fit if len(dates) <= _LONGEST_CACHED else _seasonal_fit.__wrapped__
    waves, solver = build(dates.tobytes(), period, terms)
    return changes(series) @ solver @ waves


@lru_cache(maxsize=8)  # a screen asks for the same calendar for every pair
def _seasonal_fit(date_bytes: bytes, period: float, terms: int) -> tuple[Floats, Floats]:
    """The waves, and the matrix that turns a series' changes into their weights."""
    dates, term = np.frombuffer(date_bytes, np.int64), np.arange(terms)[:, None]
    waves = np.cos(2 * np.pi * ((term // 2 + 1) * (dates % period / period) - term % 2 / 4))
    inverse = np.linalg.pinv(changes(np.vstack((dates, waves))), RANK_TOLERANCE)
    return waves, frozen(inverse[:, 1:])
