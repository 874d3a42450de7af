"""Simulate the table in pyforecastcv/spurious/bounds.py, and print it. It takes a few minutes.

y and each of m regressors are independent Gaussian random walks. The statistics do not depend on
the true slopes, so this also covers y = b x + a walk. The squared quantile is close to linear in
m; each row's comment gives the largest distance between that line and a simulated quantile.
"""

import numpy as np

from pyforecastcv.spurious.bounds import LEVELS
from pyforecastcv.spurious.levels import gap_statistics
from pyforecastcv.spurious.sample import Sample, observations_needed

LENGTHS = (20, 26, 36, 50, 64, 100, 144, 196, 400, 1000)
REGRESSORS = (1, 2, 3, 6, 10, 16)
REPLICATIONS = 20_000  # for one regressor; the others share as many again


def quantiles(rng: np.random.Generator, n: int, m: int, replications: int) -> list[float]:
    statistics = np.empty((3, replications))
    for replication in range(replications):
        walks = rng.standard_normal((m + 1, n)).cumsum(axis=1)
        sample = Sample(walks, np.arange(n), list(range(m)), [], [], 1, 0, exact=False)
        statistics[:, replication] = list(gap_statistics(sample))
    return [float(np.quantile(row, level)) for row, level in zip(statistics, LEVELS, strict=True)]


def main() -> None:
    for n in LENGTHS:
        rng = np.random.default_rng([1995, n])
        m = np.array([m for m in REGRESSORS if m <= 3 or observations_needed(1, m - 1, 1) <= n])
        counts = np.where(m == 1, REPLICATIONS, REPLICATIONS // (len(m) - 1))
        simulated = np.array([quantiles(rng, n, *case) for case in zip(m, counts, strict=True)])
        b, a = np.polyfit(m, simulated**2, 1, w=np.sqrt(counts / m))
        distance = np.abs(simulated + np.sqrt(a + b * m[:, None])).max()
        pairs = ", ".join(f"({a[j]:.2f}, {b[j]:.2f})" for j in range(3))
        print(f"    {n}: ({pairs}),  # {distance:.2f}", flush=True)


if __name__ == "__main__":
    main()
