"""The evidence table: the verdict's own tests, then others that never decide it."""

import math
import warnings
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import pandas as pd

from ..support.arrays import Floats
from ..support.errors import ForecastWarning
from .levels import GapTest
from .procedure import LEVEL, at_same_date
from .relation import SAME_DATE_SHARE, Relation

_GAP_TESTS = ("Gap, slopes from changes", "Gap, slopes from levels", "Gap, around a trend")
_Row = tuple[str, float, float, float, str]


class SideEvidence(NamedTuple):
    """Each is that function's result, or the error message if it could not be had."""

    post: Any
    durbin_watson: Any
    engle_granger: Any
    phillips_ouliaris: Any


def side_evidence(y: Floats, x: Floats, regressors: list[int]) -> SideEvidence:
    """The cointegration tests get only the `regressors`, as their tables allow for no controls."""
    from ..inference.cointegration import engle_granger, po_test
    from ..models.linear import tslm
    from .detector import detectSpuriousRegCV

    columns = {f"x{j}": row for j, row in enumerate(x)}
    return SideEvidence(
        attempt(lambda: detectSpuriousRegCV(y, xreg=x.T)),
        attempt(lambda: _dwtest(tslm("y ~ " + " + ".join(columns), {"y": y, **columns}))),
        attempt(lambda: engle_granger(y, x[regressors].T)),
        attempt(lambda: po_test(y, x[regressors].T)),
    )


def _dwtest(fit: Any) -> Any:
    from ..inference.durbin_watson import dwtest

    return dwtest(fit)


def attempt(compute: Callable[[], Any]) -> Any:
    """The result of `compute` without its warnings, or the message of its ValueError."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ForecastWarning)
        try:
            return compute()
        except (ValueError, ImportError) as error:
            return str(error)


def evidence_table(relation: Relation, gaps: list[GapTest], side: SideEvidence) -> pd.DataFrame:
    """One row per test. Its `pvalue`, or else its `statistic`, is significant under `threshold`."""
    rows = [*_relation_rows(relation), *map(_gap_row, _GAP_TESTS, gaps), *_side_rows(side)]
    columns = ["test", "statistic", "pvalue", "threshold", "finding"]
    return pd.DataFrame(rows, columns=columns).set_index("test")


def printed_table(evidence: pd.DataFrame) -> pd.DataFrame:
    """The table with short numbers, and blanks where a test has none."""
    digits = {"statistic": 4, "pvalue": 2, "threshold": 3}
    cells = {
        column: ["" if math.isnan(value) else f"{value:.{count}g}" for value in evidence[column]]
        for column, count in digits.items()
    }
    return evidence.assign(**cells).rename_axis(None)


def _relation_rows(relation: Relation) -> list[_Row]:
    same_date, shifted = LEVEL * SAME_DATE_SHARE, round(LEVEL * (1 - SAME_DATE_SHARE), 12)
    return [
        (
            "Same date (F)",
            relation.f_ratio,
            relation.f_pvalue,
            round(same_date, 12),
            "related" if at_same_date(relation) else "not shown",
        ),
        (
            "Leads and lags (t)",
            relation.shift_t_ratio,
            relation.shift_pvalue,
            shifted,
            f"related at lag {relation.shift}" if relation.shift_pvalue < shifted else "not shown",
        ),
    ]


def _gap_row(name: str, test: GapTest) -> _Row:
    finding = "stationary" if test.passed else "not shown" if test.counts else "does not apply"
    return name, test.statistic, math.nan, test.bound, finding


def _side_rows(side: SideEvidence) -> Iterator[_Row]:
    nan = math.nan
    if isinstance(side.post, str):
        yield "Post's rule", nan, nan, nan, f"not run: {side.post}"
    else:
        finding = "spurious" if side.post.SpuriousRegression else "not spurious"
        yield "Post's rule: CV_MSE_lm", side.post.CV_MSE_lm, nan, nan, finding
        yield "Post's rule: CV_MSE_naive", side.post.CV_MSE_naive, nan, nan, ""
    for name, test, rejection in (
        ("Durbin-Watson", side.durbin_watson, "autocorrelated"),
        ("Engle-Granger", side.engle_granger, "stationary"),
        ("Phillips-Ouliaris", side.phillips_ouliaris, "stationary"),
    ):
        if isinstance(test, str):
            yield name, nan, nan, nan, f"not run: {test}"
        else:
            finding = rejection if test.pvalue < LEVEL else "not shown"
            bound = f" (p {test.pvalue_bound} {test.pvalue:g})" if test.pvalue_bound else ""
            yield name, test.statistic, test.pvalue, LEVEL, finding + bound
