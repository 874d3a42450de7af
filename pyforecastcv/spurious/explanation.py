"""The verdict in plain sentences."""

import math
from dataclasses import dataclass

from scipy.special import chdtri, chndtrinc

from ..support.checks import listed
from .levels import ADDED_TREND, GapTest
from .procedure import LEVEL, Assessment, at_other_date
from .relation import SAME_DATE_SHARE

# The gap tests pass 4 times in 5 when n (1 - phi) is about this, for an AR(1) gap.
_CLOSINGS_NEEDED = 17


def detectable_correlation(n: int, regressors: int) -> float:
    """The correlation between the changes in y and x that step 1 finds about 4 times in 5."""
    critical = chdtri(regressors, LEVEL * SAME_DATE_SHARE)
    noncentrality = float(chndtrinc(critical, regressors, 0.2))
    # The lags and the allowance for outliers cost about 15 observations.
    return math.sqrt(noncentrality / (noncentrality + n - regressors - 15))


def detectable_half_life(n: int) -> float:
    """The longest half-life of the gap, in periods, that step 2 passes about 4 times in 5."""
    return math.log(0.5) / math.log(1 - _CLOSINGS_NEEDED / n)


def disagreement(spurious: bool) -> str:
    """Why the post's rule gives the other answer."""
    if spurious:
        return (
            "The post's rule disagrees, and endorses this regression. It does so whenever a line "
            "forecasts better than a random walk, as it does for unrelated stationary series."
        )
    return (
        "The post's rule disagrees, and calls this regression spurious. It does so whenever a "
        "random walk forecasts better, as it does for a real relation with persistent errors."
    )


@dataclass(frozen=True)
class Explanation:
    """An assessment, with its gap tests if any were needed, and the names of y and x's columns."""

    found: Assessment
    gaps: list[GapTest]
    y: str
    columns: list[str]

    def paragraphs(self, rows: int, declared_frequency: float) -> list[str]:
        """The verdict, its grounds, what the `rows` of data can show, and what to fit next."""
        data = " ".join([self._reach(), *self._adjustments(rows, declared_frequency)])
        return [self._verdict(), self._grounds(), data, self._advice()]

    def _names(self, positions: list[int]) -> str:
        return listed((self.columns[j] for j in positions), most=10)

    @property
    def _x(self) -> str:
        regressors = self.found.sample.regressors
        return ("at least one of " if len(regressors) > 1 else "") + self._names(regressors)

    @property
    def _needs_trend(self) -> bool:
        return [test.name for test in self.gaps if test.passed] == [ADDED_TREND]

    def _verdict(self) -> str:
        sample = self.found.sample
        tested = f" on {self._names(sample.regressors)}" if sample.controls else ""
        untested = f" This is no verdict on {self._names(sample.controls)}." if tested else ""
        return self._finding(f"the regression{tested}") + untested

    def _finding(self, regression: str) -> str:
        if self.found.verdict == "none":
            x = self._x.replace("at least one of ", "any of ", 1)
            return (
                f"Verdict: none. No relation between {self.y} and {x} was established, so treat "
                f"{regression} as spurious."
            )
        if self.found.verdict == "changes":
            return (
                f"Verdict: changes. {self.y} moves with {self._x} from one period to the next, but "
                f"the levels were not shown to stay together, so treat {regression} in levels as "
                "spurious."
            )
        trend = ", around a trend" if self._needs_trend else ""
        return (
            f"Verdict: levels. {self.y} is related to {self._x} in levels{trend}, so "
            f"{regression} is not spurious."
        )

    def _grounds(self) -> str:
        found, relation = self.found, self.found.relation
        if found.sample.exact:
            return f"{self.y} is an exact linear function of x, apart from any trend and seasons."
        pvalue = f"p = {found.pvalue:.2g}" if found.pvalue >= 1e-16 else "p < 1e-16"
        if found.verdict == "none":
            return f"Unrelated series with the same dynamics could well agree as much ({pvalue})."
        text = f"Unrelated series with the same dynamics would seldom agree as much ({pvalue})."
        if at_other_date(relation):
            x, periods = self.columns[relation.shifted], abs(relation.shift)
            first, second = (x, self.y) if relation.shift > 0 else (self.y, x)
            text += f" {first} leads {second} by {periods} period{'s' * (periods > 1)}."
        if found.verdict == "levels":
            return f"{text} The gap between {self.y} and its regression keeps closing."
        if any(not test.counts and test.statistic < test.bound for test in self.gaps[1:]):
            return f"{text} {self.y} is stationary by itself, and the level of x adds nothing."
        return f"{text} The gap between {self.y} and its regression may be a random walk."

    def _reach(self) -> str:
        n, k = len(self.found.sample.dates), len(self.found.sample.regressors)
        half_life = detectable_half_life(n)
        periods = "one period" if half_life < 1.5 else f"{half_life:,.0f} periods"
        return (
            f"{n:,} observations usually reveal a correlation of "
            f"{detectable_correlation(n, k):.2g} or more between the changes, and confirm levels "
            f"if half of a gap closes within about {periods}. A weaker or slower relation can be "
            "missed, and no verdict shows cause."
        )

    def _adjustments(self, rows: int, declared_frequency: float) -> list[str]:
        sample, notes = self.found.sample, []
        if missing := rows - len(sample.dates):
            notes.append(f"Incomplete rows left out: {missing:,}.")
        if sample.period > 1:
            source = "" if sample.period == declared_frequency else ", found in the data,"
            week = f" and {sample.seasons.week}" if sample.seasons.week else ""
            notes.append(f"Seasons of period {sample.period:g}{week}{source} were allowed for.")
            if sample.seasons.multiplicative:
                notes.append("So was a change in their size with the level.")
        if declared_frequency >= 2 and sample.period != declared_frequency:
            notes.append(f"The data is too short to allow for seasons of {declared_frequency:g}.")
        if sample.controls:
            notes.append(
                f"Allowed for as controls, and not tested: {self._names(sample.controls)}."
            )
        if sample.repeats:
            notes.append(
                f"Left out, as the other columns explain them: {self._names(sample.repeats)}."
            )
        return notes

    def _advice(self) -> str:
        sample = self.found.sample
        if not sample.controls:
            return self._next_fit()
        keep = f"Keep the controls in the model: {self._names(sample.controls)}."
        if self.found.verdict == "none":
            return f"Next, model {self.y} without {self._names(sample.regressors)}. {keep}"
        return f"{self._next_fit()} {keep}"

    def _next_fit(self) -> str:
        if self.found.verdict == "none":
            return f"Next, model {self.y} without x: compare rwf, meanf and Arima by tsCV."
        relation = self.found.relation
        terms = ["a trend"] * self._needs_trend
        if relation.shift > 0 and at_other_date(relation):
            terms.append(f"{self.columns[relation.shifted]} at lag {relation.shift}")
        extra = f" Include {' and '.join(terms)}." if terms else ""
        if self.found.verdict == "changes":
            return f"Next, regress changes on changes, as Arima(y, (1, 1, 0), xreg=x) does.{extra}"
        return (
            "Next, fit the levels with tslm, or with gls or Arima if checkresiduals finds "
            f"autocorrelation.{extra}"
        )
