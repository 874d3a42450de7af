"""The entry point. Each command is a module here with `configure(parser)` and `run(arguments)`.

Those modules import numpy and the rest inside `run`, so that --help answers at once.
"""

import argparse
import importlib
import sys
import warnings
from collections.abc import Sequence

from ..support.display import printable

COMMANDS = {
    "detect": "Is the regression of y on x real, or spurious?",
    "cv": "Compare forecasters by cross-validation.",
    "forecast": "Forecast one column.",
    "screen": "Look for real relations among many columns.",
    "verify": "Run the detector here and in your R, and compare.",
    "study": "Simulate how often each check of a regression is right.",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    words = sys.argv[1:] if argv is None else list(argv)
    parser = argparse.ArgumentParser(
        prog="pyforecastcv", description="R's forecast cross-validation workflow, in Python."
    )
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(
            name, help=summary, description=summary, formatter_class=argparse.RawTextHelpFormatter
        )
        if words[:1] == [name]:
            module = importlib.import_module(f"{__package__}.{name}")
            module.configure(command)
            command.set_defaults(run=module.run)
    arguments = parser.parse_args(words)
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_: _complain("warning", message)
        try:
            return arguments.run(arguments) or 0
        except (ValueError, OSError, ImportError) as error:
            _complain("error", error)
            return 2
        except KeyboardInterrupt:
            return 130


def _complain(kind: str, message: object) -> None:
    print(f"pyforecastcv: {kind}: {printable(message)}", file=sys.stderr)
