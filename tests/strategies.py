"""Hypothesis strategies for series as they come: walks, trends, seasons, steps, ties and gaps."""

import numpy as np
from hypothesis import strategies as st

import pyforecastcv as fc

SHAPES = {
    "walk": lambda rng, t: rng.normal(size=len(t)).cumsum(),
    "noise": lambda rng, t: rng.normal(size=len(t)),
    "trend": lambda rng, t: 0.5 * t + rng.normal(size=len(t)),
    "season": lambda rng, t: 3 * np.sin(t * np.pi / 2) + rng.normal(size=len(t)),
    "constant": lambda rng, t: np.full(len(t), rng.integers(-3, 4)),
    "step": lambda rng, t: 1.0 * (t >= rng.integers(len(t) + 1)),
    "ties": lambda rng, t: rng.integers(0, 3, size=len(t)),
}

scales = st.integers(-8, 8).map(lambda power: 10.0**power)


@st.composite
def values(draw, length, shapes=tuple(SHAPES), missing=True):
    """An array of one shape at one scale, perhaps with runs of NaN."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    shape = SHAPES[draw(st.sampled_from(shapes))]
    drawn = np.round(shape(rng, np.arange(length)), 3) * draw(scales)
    for _ in range(draw(st.sampled_from([0, 0, 1, 3])) if missing else 0):
        start = rng.integers(length)
        drawn[start : start + rng.integers(1, 5)] = np.nan
    return drawn


@st.composite
def series(draw, min_length=2, max_length=40, frequencies=(1, 4, 12), **options):
    """A dated series."""
    length = draw(st.integers(min_length, max_length))
    frequency = draw(st.sampled_from(frequencies))
    start = (2000, draw(st.integers(1, frequency)))
    return fc.ts(draw(values(length, **options)), start, frequency)


@st.composite
def regressors(draw, length, most=3, **options):
    """A matrix of regressors, the last of which may be a multiple of the first."""
    columns = [draw(values(length, **options)) for _ in range(draw(st.integers(1, most)))]
    if draw(st.integers(0, 3)) == 0:
        columns.append(draw(st.sampled_from([1, -2, 0.3])) * columns[0])
    return np.column_stack(columns)


@st.composite
def fold_plans(draw, length):
    """h, window and initial for a series of this length."""
    window = draw(st.none() | st.integers(1, length - 1))
    initial = draw(st.just(0) | st.integers(0, length - 1 - (window or 0)))
    return {"h": draw(st.sampled_from([1, 1, 2, 3, 7])), "window": window, "initial": initial}
