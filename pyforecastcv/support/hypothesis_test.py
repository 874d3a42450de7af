"""The result of every hypothesis test."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from .display import Block, Result, number


@dataclass(frozen=True, repr=False)
class HypothesisTest(Result):
    """A test statistic and its p-value, with the hypotheses in words.

    `parameters` holds degrees of freedom, lags and the like. Where the p-value is clipped to a
    table, `pvalue_bound` says that the true one is below ("<") or above (">") `pvalue`.
    """

    method: str
    statistic: float
    pvalue: float
    null: str
    alternative: str
    parameters: Mapping[str, float] = field(default_factory=dict)
    pvalue_bound: Literal["<", ">"] | None = None

    r_fields = ("statistic", "pvalue")

    def blocks(self) -> list[Block]:
        figures = {"statistic": self.statistic, **self.parameters}
        listing = ", ".join(f"{name} = {number(value)}" for name, value in figures.items())
        pvalue = f"p-value {self.pvalue_bound or '='} {self.pvalue:.4g}"
        if self.pvalue_bound:
            pvalue += " (a bound: the statistic is beyond the table)"
        return [
            self.method,
            f"{listing}, {pvalue}\nNull: {self.null}\nAlternative: {self.alternative}",
        ]
