"""How long each job takes in a new process with nothing compiled yet, and then again.

Run with python -m benchmarks.first_run.
"""

import os
import subprocess
import sys
import tempfile
import time

from .cases.commands import walks

_START = """
import pyforecastcv as fc
us = fc.load_dataset("uschange")
y, x = us["Consumption"], us["Income"]
"""
_CALLS = [
    "tsCV(y, fc.rwf, drift=True)",
    "detectSpuriousRegCV(y, xreg=x)",
    "diagnose(y, x)",
    "Arima(y, (1, 0, 1))",
]


def seconds(arguments: list[str], cache: str) -> float:
    environment = os.environ | {"NUMBA_CACHE_DIR": cache}
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], env=environment, capture_output=True, check=True)
    return time.perf_counter() - start


def main() -> None:
    program = ["-m", "pyforecastcv"]
    jobs = {
        "`--help`": [*program, "--help"],
        "`detect --example ausair`": [*program, "detect", "--example", "ausair"],
        "`detect`, 1,000 rows": [*program, "detect", walks(1000, 2), "--y", "a0", "--x", "a1"],
    } | {f"`{call.partition('(')[0]}`": ["-c", f"{_START}fc.{call}"] for call in _CALLS}
    print("| Job | First run | Second run |\n|---|--:|--:|")
    for name, arguments in jobs.items():
        with tempfile.TemporaryDirectory() as cache:
            first, second = seconds(arguments, cache), seconds(arguments, cache)
        print(f"| {name} | {first:.2f} s | {second:.2f} s |", flush=True)


if __name__ == "__main__":
    main()
