"""Reaching R, through rpy2 or through Rscript. Both run worker.R on the same two files."""

import atexit
import functools
import json
import os
import shutil
import struct
import subprocess
import tempfile
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, cast

from ..support.checks import one_of
from .objects import RObject, numbers, to_r

ROUTE_VARIABLE = "PYFORECASTCV_R"

_WORKER = Path(__file__).with_name("worker.R")
_DETECTOR = Path(__file__).with_name("detector.R")
_DONE = b"pyforecastcv: answered"
_SERVE_FOLDERS_FROM_STDIN = (
    "local({ paths <- commandArgs(TRUE); answer <- source(paths[1], local = new.env())$value; "
    "input <- file('stdin', 'r'); while (length(folder <- readLines(input, 1))) "
    "{ answer(folder, paths[2]); writeLines(paths[3]); flush(stdout()) } })"
)
_ONE_AT_A_TIME = threading.Lock()


class RError(RuntimeError):
    """R raised an error, or could not be reached."""


@dataclass(frozen=True)
class RSession:
    """A running R. `route` is "rpy2" or "rscript"."""

    route: str
    _answer: Callable[[str], None]

    def ask(self, code: str, data: RObject) -> dict[str, Any]:
        """Run `code` with the named list `data` as its variables. Gives "result" and "versions"."""
        request = to_r({"code": code, "data": None})
        request["values"][1] = data
        with _ONE_AT_A_TIME, tempfile.TemporaryDirectory() as folder:
            Path(folder, "request").write_bytes(b"".join(_pack(request)))
            self._answer(folder)
            reply = json.loads(Path(folder, "reply").read_bytes(), parse_int=float)
        if "error" in reply:
            remedy = 'This R lacks the forecast package: run install.packages("forecast") in it.'
            hint = "" if reply["versions"]["forecast"] else f"\n{remedy}"
            raise RError(f"R stopped with: {reply['error']}{hint}")
        return reply


def find_r() -> RSession | None:
    """The R that PYFORECASTCV_R asks for: "auto" (the default), "rpy2", "rscript" or "off"."""
    setting = os.environ.get(ROUTE_VARIABLE, "auto").lower() or "auto"
    route = one_of(ROUTE_VARIABLE, setting, ("auto", "rpy2", "rscript", "off"))
    if route == "off":
        return None
    if route == "auto":
        return _through_rpy2() or _through_rscript()
    session = _through_rpy2() if route == "rpy2" else _through_rscript()
    if session is None:
        raise RError(f"{ROUTE_VARIABLE} is {route!r}, but R cannot be reached that way.")
    return session


@functools.cache
def _through_rpy2() -> RSession | None:
    try:
        from rpy2 import rinterface

        rinterface.initr()
    # rpy2 fails in many ways when its R is missing or is another version.
    except Exception:
        return None
    load = rinterface.evalr("function(path) source(path, local = new.env())$value")
    answer = load(str(_WORKER))
    return RSession("rpy2", lambda folder: answer(folder, str(_DETECTOR)))


def _through_rscript() -> RSession | None:
    program = shutil.which("Rscript")
    return RSession("rscript", functools.partial(_ask_rscript, program)) if program else None


@functools.cache
def _start_rscript(program: str) -> "subprocess.Popen[bytes]":
    command = [program, "-e", _SERVE_FOLDERS_FROM_STDIN, _WORKER, _DETECTOR, _DONE.decode()]
    pipe = subprocess.PIPE
    process = subprocess.Popen(
        list(map(str, command)), stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT
    )
    atexit.register(_stop, process)
    return process


def _stop(process: "subprocess.Popen[bytes]") -> None:
    if process.returncode is None:
        process.kill()
        process.communicate()


def _ask_rscript(program: str, folder: str) -> None:
    process = _start_rscript(program)
    requests, replies = cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout)
    output = b""
    try:
        os.write(requests.fileno(), os.fsencode(folder) + b"\n")
        for line in replies:
            if _DONE in line:
                return
            output += line
        raise RError(f"Rscript ended without an answer. {output.decode(errors='replace')}".strip())
    except BaseException:
        # After Ctrl-C or a crash, the next request must not read this one's reply.
        _stop(process)
        _start_rscript.cache_clear()
        raise


def _pack(item: RObject) -> Iterator[bytes]:
    """An object's type, length, values and attributes, as worker.R reads them."""
    yield _pack_text(item["type"]) + struct.pack("<i", len(item["values"]))
    if item["type"] == "list":
        for child in item["values"]:
            yield from _pack(child)
    elif item["type"] == "character":
        yield from map(_pack_text, item["values"])
    else:
        yield numbers(item).astype("<f8").tobytes()
    attributes = item.get("attributes", {})
    yield struct.pack("<i", len(attributes))
    for name, value in attributes.items():
        yield _pack_text(name)
        yield from _pack(value)


def _pack_text(text: str | None) -> bytes:
    if text is None:
        return struct.pack("<i", -1)
    encoded = text.encode()
    return struct.pack("<i", len(encoded)) + encoded
