"""Time every case beside its peer, and print a Markdown table."""

import argparse
import importlib
import os
import pkgutil
import sys
import warnings

# One thread each, set before any library reads it.
for variable in ("OMP", "OPENBLAS", "MKL", "NUMBA"):
    os.environ[f"{variable}_NUM_THREADS"] = "1"
os.environ["POLARS_MAX_THREADS"] = "1"


def duration(seconds: float) -> str:
    """Three digits, in a unit that suits."""
    unit, size = ("s", 1) if seconds >= 1 else ("ms", 1e-3) if seconds >= 1e-3 else ("µs", 1e-6)
    return f"{float(f'{seconds / size:.3g}'):g} {unit}"


def main() -> int:
    from . import cases

    areas = [module.name for module in pkgutil.iter_modules(cases.__path__)]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("areas", nargs="*", help=f"any of: {', '.join(areas)} (default: all)")
    parser.add_argument("-k", default="", help="only cases whose name holds this text")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    mismatches = 0
    print("| Work | Ours | Peak memory | Peer | Its time | Ratio | Target |")
    print("|---|--:|--:|---|--:|--:|--:|")
    for area in arguments.areas or areas:
        for case in importlib.import_module(f"{cases.__name__}.{area}").cases():
            if arguments.k not in case.name:
                continue
            result = case.measure(arguments.seed)
            ratio = result.peer / result.ours
            verdict = f"{case.target:,g}x" + ("" if ratio >= case.target else ", **missed**")
            print(
                f"| {case.name} | {duration(result.ours)} | {result.peak_bytes / 1e6:,.1f} MB "
                f"| {case.peer.name} | {duration(result.peer)} "
                f"| {ratio:,.{0 if ratio >= 10 else 1 if ratio >= 1 else 2}f}x | {verdict} |",
                flush=True,
            )
            if result.mismatch:
                mismatches += 1
                print(f"{case.name}: {result.mismatch}", file=sys.stderr)
    return 1 if mismatches else 0


sys.exit(main())
