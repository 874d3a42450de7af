"""Running the command in this process."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

from pyforecastcv.cli.main import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


def run(*words):
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        try:
            status = main(list(map(str, words)))
        except SystemExit as stop:
            status = stop.code
    return Outcome(status, out.getvalue(), err.getvalue())


def run_json(*words):
    """The result of a run that must succeed, as strict JSON."""
    outcome = run(*words, "--json")
    assert outcome.status == 0, outcome.err
    return json.loads(outcome.out, parse_constant=_not_json)


def refusal(*words):
    """The message of a run that must be refused."""
    outcome = run(*words)
    assert (outcome.status, outcome.out) == (2, "")
    return outcome.err


def _not_json(constant):
    raise AssertionError(f"{constant} is not JSON")
