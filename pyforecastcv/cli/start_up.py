"""Keeping a short run short, in a process that is ours alone."""

import argparse
import atexit
import gc
import io
import os
import sys

# About where running kernels as plain Python takes as long as loading their machine code.
_FEW_CELLS = 1_000


def set_up_process() -> None:
    """Settings that a program which merely calls `main` would not want changed."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    # Collecting garbage among the imports, and again at exit, is much of a short run's time.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    # No matrix here is large enough to repay starting more threads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def skip_compiling_if_small(arguments: argparse.Namespace, cells: int) -> None:
    """Do without numba for one pass over so many cells. Call it before importing any kernel."""
    if arguments.owns_process and cells <= _FEW_CELLS:
        os.environ.setdefault("NUMBA_DISABLE_JIT", "1")
