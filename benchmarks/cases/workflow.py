"""The rest of the forecasting workflow, beside R."""

import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

import pyforecastcv as fc
from pyforecastcv.parity.objects import RObject

from ..case import Case, Data, MakeData, R
from .forecasters import monthly


@dataclass(frozen=True)
class RAfterFit(R):
    """R code that starts from `fit`, which is made in the first repeat and so is never the best."""

    def measure(self, samples: Iterator[Data]) -> tuple[float, RObject]:
        return super().measure({**data, "fit": False} for data in samples)


def after_fit(fit: str, code: str) -> R:
    return RAfterFit(f"if (!is.list(fit)) fit <<- {fit}; {code}")


def fitted(length: int, fit: Callable[[Any], Any]) -> MakeData:
    """A monthly series y, and what `fit` makes of it."""

    def make(rng: np.random.Generator) -> Data:
        data = monthly(length)(rng)
        return {**data, "fit": fit(data["y"])}

    return make


def error_pairs(length: int) -> MakeData:
    return lambda rng: {name: fc.ts(rng.normal(size=length), 1000, 12) for name in ("e1", "e2")}


def evaluation_cases(length: int) -> Iterator[Case]:
    size = f"n = {length:,}"
    yield Case(
        f"`accuracy`, {size}",
        fitted(length, lambda y: fc.snaive(y[:-24])),
        lambda y, fit: fc.accuracy(fit, y),
        after_fit("snaive(head(y, -24))", "accuracy(fit, y)"),
        target=4,
    )
    regression = fitted(length, lambda y: fc.tslm("y ~ trend + season", {"y": y}))
    in_r = "tslm(y ~ trend + season)"
    yield Case(f"`CV`, {size}", regression, lambda y, fit: fc.CV(fit), after_fit(in_r, "CV(fit)"))
    yield Case(
        f"`summary` of `tslm`, {size}",
        regression,
        lambda y, fit: fit.summary().coefficients,
        after_fit(in_r, "summary(fit)$coefficients"),
    )
    yield Case(
        f"`dm_test`, {size}",
        error_pairs(length),
        lambda e1, e2: fc.dm_test(e1, e2, h=3).statistic,
        R("dm.test(e1, e2, h = 3)$statistic"),
    )


def series_cases(length: int) -> Iterator[Case]:
    pairs: dict[str, tuple[Callable[..., Any], str]] = {
        "`BoxCox_lambda`, Guerrero": (lambda y: fc.BoxCox_lambda(y), "BoxCox.lambda(y)"),
        "`BoxCox_lambda`, likelihood": (
            lambda y: fc.BoxCox_lambda(y, "loglik"),
            'BoxCox.lambda(y, "loglik")',
        ),
        "`BoxCox`": (lambda y: fc.BoxCox(y, 0.3), "BoxCox(y, 0.3)"),
        "`InvBoxCox`": (lambda y: fc.InvBoxCox(y, 0.3), "InvBoxCox(y, 0.3)"),
        "`fourier`": (lambda y: fc.fourier(y, 4), "fourier(y, 4)"),
        "`seasonaldummy`": (lambda y: fc.seasonaldummy(y), "seasonaldummy(y)"),
        "`window`": (
            lambda y: fc.window(y, (1001, 3), (1010, 7)),
            "window(y, c(1001, 3), c(1010, 7))",
        ),
    }
    for name, (ours, theirs) in pairs.items():
        yield Case(f"{name}, n = {length:,}", monthly(length), ours, R(theirs))
    yield Case(
        f"`ts`, n = {length:,}",
        lambda rng: {"values": rng.normal(size=length)},
        lambda values: fc.ts(values, (1973, 5), 12),
        R("ts(values, c(1973, 5), frequency = 12)"),
    )


def rds_cases(length: int) -> Iterator[Case]:
    with tempfile.TemporaryDirectory() as folder:
        data = {"path": str(Path(folder, "y.rds")), "n": length}
        R("saveRDS(ts(cumsum(rnorm(n)), 1000, frequency = 12), path)").measure(iter([data]))
        yield Case(
            f"`read_rds`, n = {length:,}",
            lambda rng: data,
            lambda path, n: fc.read_rds(path),
            R("readRDS(path)"),
        )


def cases() -> Iterator[Case]:
    for length in (144, 10_000):
        yield from evaluation_cases(length)
        yield from series_cases(length)
        yield from rds_cases(length)
