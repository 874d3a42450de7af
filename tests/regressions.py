"""Regressions with autocorrelated errors, real and drawn, for the tests of their residuals."""

import numpy as np
import pandas as pd
from hypothesis import strategies as st

import pyforecastcv as fc

from . import strategies

REAL = {
    "consumption": ("Consumption ~ Income + Unemployment", "fpp2::uschange"),
    "air on rice": ("air ~ rice", "ts.intersect(air = fpp2::ausair, rice = fpp2::guinearice)"),
    "employment": ("Employed ~ GNP + Population", "ts(longley, start = 1947)"),
    "lake": ("level ~ year", "cbind(level = LakeHuron, year = time(LakeHuron))"),
    "road deaths": ("drivers ~ PetrolPrice + law", "Seatbelts[, c(2, 6, 8)]"),
}


def simulated(seed, length, rho, columns=1):
    """y is 1, plus the walks x1, x2 and so on, plus AR(1) errors."""
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(length, columns)).cumsum(axis=0)
    errors = rng.normal(size=length)
    for t in range(1, length):
        errors[t] += rho * errors[t - 1]
    frame = pd.DataFrame(x, columns=[f"x{j + 1}" for j in range(columns)])
    return frame.assign(y=1 + x.sum(axis=1) + errors).round(3)


@st.composite
def drawn(
    draw,
    shortest,
    longest,
    formulas=("y ~ x1", "y ~ x1 + x2"),
    missing=False,
    scales=strategies.scales,
):
    """A formula and its data, each column at its own scale."""
    length = draw(st.integers(shortest, longest))
    rho = draw(st.sampled_from([0.0, 0.3, 0.7, -0.6]))
    frame = simulated(draw(st.integers(0, 2**32)), length, rho, columns=2)
    frame *= [draw(scales) for _ in frame]
    if missing and draw(st.booleans()):
        frame.iloc[draw(st.integers(0, length - 1)), draw(st.sampled_from([0, 2]))] = np.nan
    data = fc.ts(frame, 2000, draw(st.sampled_from([1, 4])))
    return {"formula": draw(st.sampled_from(formulas)), "data": data}
