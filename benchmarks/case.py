"""One piece of work, done by us and by a peer."""

import gc
import time
import tracemalloc
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np

from pyforecastcv.parity.checking import assert_same
from pyforecastcv.parity.objects import RObject, to_r
from pyforecastcv.parity.session import RSession, find_r

Data = dict[str, Any]
MakeData = Callable[[np.random.Generator], Data]

# Repeat until this many seconds have gone by, and keep the best time.
_BUDGET = 0.5
_MOST_REPEATS = 200

_TIMED_IN_R = """
.work <- function() {{ {code} }}
.times <- numeric()
while (length(.times) < {most} && (sum(.times) < {budget} || length(.times) < 2 && .times < 3)) {{
  .start <- Sys.time()
  .value <- .work()
  .times <- c(.times, as.numeric(Sys.time()) - as.numeric(.start))
}}
list(min(.times), .value)
"""


def require_r() -> RSession:
    session = find_r()
    if session is None:
        raise SystemExit("The benchmarks need R. Run them with r_reference/run.")
    return session


def _unchanged(value: Any) -> Any:
    return value


@dataclass(frozen=True)
class R:
    """R code, timed inside R. The names of the data are its variables."""

    code: str
    name: str = "R"

    def measure(self, samples: Iterator[Data]) -> tuple[float, RObject]:
        code = _TIMED_IN_R.format(code=self.code, most=_MOST_REPEATS, budget=_BUDGET)
        seconds, value = require_r().ask(code, to_r(next(samples)))["result"]["values"]
        return seconds["values"][0], value


@dataclass(frozen=True)
class Python:
    """A Python peer. `prepare` puts the data in its own form, and `view` its result in ours."""

    name: str
    call: Callable[..., Any]
    prepare: Callable[[Data], Data] = _unchanged
    view: Callable[[Any], Any] = _unchanged

    def measure(self, samples: Iterator[Data]) -> tuple[float, RObject]:
        seconds, value = best_time(self.call, map(self.prepare, samples))
        return seconds, to_r(self.view(value))


@dataclass(frozen=True)
class Measurement:
    ours: float
    peer: float
    peak_bytes: int
    mismatch: str
    """Empty if both computed the same thing."""


@dataclass(frozen=True)
class Case:
    """`ours(**data)` is a whole public call. `view` picks from its result what the peer returns.

    `target` is the least that the peer's time over ours should be. `rtol` is None only where the
    peer is our own code on other work, so that there is nothing to compare.
    """

    name: str
    data: MakeData
    ours: Callable[..., Any]
    peer: R | Python
    target: float = 2
    rtol: float | None = 1e-8
    view: Callable[[Any], Any] = _unchanged
    memory: Callable[..., int] | None = None
    """Measures the peak in bytes, for work that is done in another process."""

    def samples(self, seed: int) -> Iterator[Data]:
        """Fresh data for each repeat, the same for us and for the peer."""
        return (self.data(np.random.default_rng([seed, repeat])) for repeat in count())

    def measure(self, seed: int) -> Measurement:
        ours, value = best_time(self.ours, self.samples(seed))
        peer, theirs = self.peer.measure(self.samples(seed))
        try:
            if self.rtol is not None:
                assert_same(self.view(value), theirs, self.rtol)
            mismatch = ""
        except AssertionError as error:
            mismatch = str(error)
        data = next(self.samples(seed))
        peak = self.memory(**data) if self.memory else peak_memory(self.ours, data)
        return Measurement(ours, peer, peak, mismatch)


def best_time(call: Callable[..., Any], samples: Iterator[Data]) -> tuple[float, Any]:
    """The best time on fresh data after one warm-up call, and the warm-up's result."""
    first = call(**next(samples))
    gc.collect()
    times: list[float] = []
    deadline = time.perf_counter() + _BUDGET
    while len(times) < _MOST_REPEATS and (
        time.perf_counter() < deadline or (len(times) < 3 and sum(times) < 5)
    ):
        data = next(samples)
        start = time.perf_counter()
        call(**data)
        times.append(time.perf_counter() - start)
    return min(times), first


def peak_memory(call: Callable[..., Any], data: Data) -> int:
    """The most that one call allocates at a time, beyond its input."""
    tracemalloc.start()
    try:
        call(**data)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
