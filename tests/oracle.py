"""The tests' handle on R: the public parity harness, bound to one folder of fixtures."""

from dataclasses import dataclass
from pathlib import Path

from hypothesis import given, settings

from pyforecastcv.parity import assert_matches_r, run_r
from pyforecastcv.parity.checking import assert_same, r_answer
from pyforecastcv.parity.objects import attribute, from_r, to_r
from pyforecastcv.parity.records import read_record

from .tolerances import CLOSED_FORM

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "fixtures"


@dataclass
class Answer:
    """R's answer to one draw."""

    raw: dict

    @property
    def value(self):
        return from_r(self.raw)

    def part(self, name):
        """One element of a named list."""
        return Answer(self.raw["values"][attribute(self.raw, "names").index(name)])

    def matches(self, value, rtol=CLOSED_FORM, scale=0.0):
        __tracebackhide__ = True
        assert_same(value, self.raw, rtol, scale)


@dataclass
class Oracle:
    mode: str
    folder: Path
    test_name: str
    live_draws: int
    answers: int = 0

    def __call__(self, code, /, **data):
        """The value of R code, as Python data."""
        self.answers += 1
        return run_r(code, data=data, fixtures=self.folder)

    def matches(self, value, code, /, *, rtol=CLOSED_FORM, scale=0.0, **data):
        """Assert that `value` is what the R code gives."""
        __tracebackhide__ = True
        self.answers += 1
        assert_matches_r(value, code, data=data, fixtures=self.folder, rtol=rtol, scale=scale)

    def draws(self, strategy, code, check, stored):
        """Call `check(answer, **data)` on drawn data: live, or on the `stored` recorded draws.

        `strategy` draws a dict of the code's variables. `check` sees them as R got them, so whole
        numbers are floats.
        """
        folder = self.folder / self.test_name
        if self.mode == "replay":
            records = [read_record(path) for path in sorted(folder.glob("*.json"))]
            assert len(records) >= stored, f"{folder} has too few draws: record them again"
            for record in records:
                assert record["code"] == code, f"{folder} is for other code: record it again"
                self._check(check, record["result"], record["data"])
            return

        # Some draws repeat, so recording asks for more than it must keep.
        @settings(max_examples=stored * 5 // 4 if self.mode == "record" else self.live_draws)
        @given(strategy)
        def ask_and_check(data):
            self._check(check, r_answer(code, data, folder), to_r(data))

        ask_and_check()

    def _check(self, check, result, data):
        self.answers += 1
        check(Answer(result), **from_r(data))
