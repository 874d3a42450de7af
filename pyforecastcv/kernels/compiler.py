"""How kernels are compiled."""

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.types import unliteral

Kernel = TypeVar("Kernel", bound=Callable[..., Any])


def compiled(function: Kernel) -> Kernel:
    """Compile `function` on its first call, and keep the machine code on disk."""
    return _compile(function)


def subroutine(function: Kernel) -> Kernel:
    """Compile a `function` that only kernels call."""
    return _compile(function, no_cpython_wrapper=True)


def inlined(function: Kernel) -> Kernel:
    """Compile a small `function` into each kernel that calls it."""
    return _compile(function, forceinline=True, no_cpython_wrapper=True)


def _compile(function: Kernel, **options: bool) -> Kernel:
    # Only fused multiply-add is allowed: the other fast-math flags would lose NaNs.
    dispatcher = numba.njit(
        function,
        nogil=True,
        error_model="numpy",
        fastmath={"contract"},
        no_cfunc_wrapper=True,
        **options,
    )
    # numba would compile a function once more for each constant that another kernel passes it.
    typed_call = dispatcher.get_call_template
    dispatcher.get_call_template = lambda types, named: typed_call(
        tuple(map(unliteral, types)), named
    )
    # There is nowhere to cache if both the install and the home folder are read-only.
    with suppress(RuntimeError):
        dispatcher.enable_caching()
    return cast(Kernel, dispatcher)


class _CompilationNotice(event.Listener):  # type: ignore[misc]
    """Says once why the first call waits."""

    said = False

    def on_start(self, started: Any) -> None:
        if not self.said and started.data["dispatcher"].__module__.startswith(__package__):
            self.said = True
            print(
                "pyforecastcv: compiling for this machine; later runs skip this.", file=sys.stderr
            )

    def on_end(self, ended: Any) -> None:
        """Nothing to add."""


event.register("numba:compile", _CompilationNotice())
