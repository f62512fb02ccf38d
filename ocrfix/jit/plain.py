"""Compiling through numba's public interface alone: slower to compile and to load."""

from collections.abc import Callable
from types import FunctionType
from typing import Any

import numba

from ocrfix.jit.fingerprint import digest, fingerprint, toolchain
from ocrfix.jit.folders import say_nothing_is_kept


def for_python(function: FunctionType, options: dict[str, Any]) -> Callable[..., Any]:
    """Cache under a name that holds the fingerprint, so that stale code is never found."""
    twin = FunctionType(
        function.__code__, function.__globals__, None, function.__defaults__, function.__closure__
    )
    twin.__qualname__ += "_" + digest(fingerprint(function, options), toolchain())
    try:
        compiled = numba.njit(cache=True, **options)(twin)
    except RuntimeError:  # No folder is writable.
        compiled = numba.njit(**options)(twin)
        say_nothing_is_kept()

    def call(*arguments: Any, **named: Any) -> Any:
        try:
            return compiled(*arguments, **named)
        except OSError:  # The code is compiled, but could not be stored.
            return compiled(*arguments, **named)

    return call


def for_kernels(function: FunctionType, options: dict[str, Any]) -> Any:
    return numba.njit(**options)(function)
