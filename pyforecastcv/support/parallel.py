"""Run batches of work here, on other cores, or on a cluster."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from .progress import progress

Output = TypeVar("Output")


def run_batches(
    function: Callable[..., Output],
    batches: Iterable[tuple[Any, ...]],
    total: int,
    n_jobs: int,
    label: str,
) -> Iterable[Output]:
    """Yield `function(*batch)` for each of the `total` batches, in order.

    Unless `n_jobs` is 1, the work goes to joblib's current backend, which may be Dask.
    """
    if isinstance(n_jobs, bool) or not isinstance(n_jobs, int) or n_jobs == 0:
        raise ValueError(f"n_jobs must be a number of workers, or -1 for all, not {n_jobs!r}.")
    if n_jobs == 1:
        return progress((function(*batch) for batch in batches), total, label)
    from joblib import Parallel, delayed

    tasks = (delayed(function)(*batch) for batch in batches)
    return progress(Parallel(n_jobs, return_as="generator")(tasks), total, label)
