"""The benchmark forecasters and tslm, beside R."""

from collections.abc import Iterator

import numpy as np

import pyforecastcv as fc

from ..case import Case, Data, MakeData, R


def monthly(length: int) -> MakeData:
    """A positive monthly walk, y."""

    def make(rng: np.random.Generator) -> Data:
        return {"y": fc.ts(1000 + rng.normal(size=length).cumsum(), 1000, 12)}

    return make


def cases() -> Iterator[Case]:
    for length in (144, 10_000):
        data, size = monthly(length), f"n = {length:,}"
        yield Case(
            f"`rwf` with drift, {size}",
            data,
            lambda y: fc.rwf(y, 12, drift=True).mean,
            R("rwf(y, 12, drift = TRUE)$mean"),
            target=4,
        )
        yield Case(f"`naive`, {size}", data, lambda y: fc.naive(y).mean, R("naive(y)$mean"))
        yield Case(f"`snaive`, {size}", data, lambda y: fc.snaive(y).mean, R("snaive(y)$mean"))
        yield Case(f"`meanf`, {size}", data, lambda y: fc.meanf(y).mean, R("meanf(y)$mean"))
        yield Case(
            f"`tslm` and `forecast`, {size}",
            data,
            lambda y: fc.forecast(fc.tslm("y ~ trend + season", {"y": y}), 12).mean,
            R("forecast(tslm(y ~ trend + season), h = 12)$mean"),
            target=4,
        )
        yield Case(
            f"`linRegCV`, {size}",
            lambda rng, n=length: {**monthly(n)(rng), "x": rng.normal(size=(n, 3))},
            lambda y, x: fc.linRegCV(y, 12, x, x[:12]).mean,
            R("linRegCV(y, 12, x, x[1:12, ])$mean"),
        )
        yield Case(f"`frequency`, {size}", data, lambda y: fc.frequency(y), R("frequency(y)"))
    yield Case(
        "`rwf` with drift, bootstrapped, n = 144",
        monthly(144),
        lambda y: fc.rwf(y, drift=True, bootstrap=True, seed=1).upper,
        R("set.seed(1); rwf(y, drift = TRUE, bootstrap = TRUE)$upper"),
    )
