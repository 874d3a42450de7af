"""Limits on size. A request past one is refused before anything is allocated."""

MAX_CELLS = 250_000_000
"""Numbers in one result or working array: 2 GB."""

MAX_COEFFICIENTS = 2_000
"""Columns of a design matrix, and terms of a formula."""

MAX_MAGNITUDE = 1e150
"""Absolute value of an observation. Squares overflow above it, and vanish below its inverse."""


def require_room(cells: float, what: str, remedy: str) -> None:
    """Refuse `what` if it would hold more than MAX_CELLS numbers."""
    if cells > MAX_CELLS:
        raise ValueError(
            f"{what} would hold {cells:,.0f} numbers, and the limit is {MAX_CELLS:,}. {remedy}"
        )
