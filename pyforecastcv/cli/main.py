"""The entry point. Each command is a module here with `configure(parser)` and `run(arguments)`.

Those modules import numpy and the rest inside `run`, so that --help answers at once.
"""

import argparse
import importlib
import os
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from ..support.display import printable
from .start_up import set_up_process

COMMANDS = {
    "detect": "Is the regression of y on x real, or spurious?",
    "cv": "Compare forecasters by cross-validation.",
    "forecast": "Forecast one column.",
    "screen": "Look for real relations among many columns.",
    "verify": "Run the detector here and in your R, and compare.",
    "study": "Simulate how often each check of a regression is right.",
}

_REFUSED, _INTERRUPTED, _PIPE_CLOSED = 2, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    if argv is None:
        set_up_process()
    words = sys.argv[1:] if argv is None else list(argv)
    arguments = _parser(words).parse_args(words or ["--help"])
    arguments.owns_process = argv is None
    with warnings.catch_warnings():
        warnings.simplefilter("default", UserWarning)
        warnings.showwarning = lambda message, *_: _complain("warning", message)
        try:
            _protect_input(arguments)
            status = arguments.run(arguments) or 0
            sys.stdout.flush()
            return status
        except BrokenPipeError:
            # Python flushes again on its way out, and would complain of the same pipe.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return _PIPE_CLOSED
        except KeyboardInterrupt:
            return _INTERRUPTED
        except (ValueError, OSError, ImportError, OverflowError, MemoryError) as error:
            _complain("error", _explained(error))
            return _REFUSED


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        _complain("error", f"{message}\nSee {self.prog} --help.")
        raise SystemExit(_REFUSED)


def _parser(words: Sequence[str]) -> argparse.ArgumentParser:
    """The parser, with the options of only the command that `words` name."""
    layout = argparse.RawDescriptionHelpFormatter
    parser = _Parser(
        prog="pyforecastcv",
        description="R's forecast cross-validation workflow, in Python.",
        epilog="example:\n  pyforecastcv detect --example ausair",
        formatter_class=layout,
    )
    number = _version() if "--version" in words else ""
    parser.add_argument("--version", action="version", version=f"pyforecastcv {number}")
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(
            name, help=summary, description=summary, formatter_class=layout, allow_abbrev=False
        )
        if name in words[:1]:
            module = importlib.import_module(f"{__package__}.{name}")
            module.configure(command)
            command.set_defaults(run=module.run)
    return parser


def _version() -> str:
    from importlib.metadata import version

    return version("pyforecastcv")


def _protect_input(arguments: argparse.Namespace) -> None:
    data = Path(getattr(arguments, "file", None) or "")
    for path in vars(arguments).values():
        if isinstance(path, Path) and path.is_file() and data.is_file() and path.samefile(data):
            raise ValueError(f"{path} is the file being read. Write to another.")


def _explained(error: Exception) -> object:
    if isinstance(error, OSError) and error.filename:
        return f"Cannot open {error.filename}: {error.strerror}."
    if isinstance(error, MemoryError):
        return "This machine has too little memory for that. Use fewer rows or columns."
    return error


def _complain(kind: str, message: object) -> None:
    print(f"pyforecastcv: {kind}: {printable(message)}", file=sys.stderr)
