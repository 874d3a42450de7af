"""diagnose and the unit-root and cointegration tests, beside R and statsmodels."""

from collections.abc import Iterator
from typing import Any

import numpy as np

import pyforecastcv as fc

from ..case import Case, Data, MakeData, Python, R


def cointegrated(length: int) -> MakeData:
    """A walk, x, and y = x + noise."""

    def make(rng: np.random.Generator) -> Data:
        x = rng.normal(size=length).cumsum()
        return {"y": x + rng.normal(size=length), "x": x}

    return make


def drifting_apart(length: int) -> MakeData:
    """Two I(1) series that share only their changes, for which every test of diagnose runs."""

    def make(rng: np.random.Generator) -> Data:
        x, gap = rng.normal(size=(2, length)).cumsum(axis=1)
        return {"y": x + gap + 3 * np.arange(length) ** 2 / length, "x": x}

    return make


def coint(y: Any, x: Any) -> Any:
    from statsmodels.tsa.stattools import coint

    return coint(y, x)


def cases() -> Iterator[Case]:
    for length in (200, 10_000):
        data, size = cointegrated(length), f"n = {length:,}"
        for name, make in (("levels", data), ("changes", drifting_apart(length))):
            yield Case(
                f'`diagnose`, verdict "{name}", {size}',
                make,
                lambda y, x: fc.diagnose(y, x).verdict,
                Python("statsmodels `coint`", coint, view=lambda result: result[1] < 0.001),
                view=lambda verdict: verdict == "levels",
            )
        yield Case(
            f"`engle_granger`, {size}",
            data,
            lambda y, x: fc.engle_granger(y, x).statistic,
            Python("statsmodels `coint`", coint, view=lambda result: result[0]),
        )
        for name, ours, theirs in (
            ("adf_test", lambda y, x: fc.adf_test(y), "adf.test(y)"),
            ("kpss_test", lambda y, x: fc.kpss_test(y), "kpss.test(y)"),
            ("po_test", fc.po_test, "po.test(cbind(y, x))"),
        ):
            peer = R(f"suppressWarnings(tseries::{theirs})")
            yield Case(f"`{name}`, {size}", data, ours, peer)
        yield Case(f"`ndiffs`, {size}", data, lambda y, x: fc.ndiffs(y), R("ndiffs(y)"))
