"""A digest of everything that goes into a kernel's machine code.

numba's own cache watches only the file that holds a function, so it misses the constants, record
types and callees that come from other files.
"""

import dis
import functools
import hashlib
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np

_SETTINGS = ("BOUNDSCHECK", "DEBUGINFO_DEFAULT", "LOOP_VECTORIZE", "OPT", "SLP_VECTORIZE")
_VALUES = (bool, int, float, complex, str, bytes, np.generic, np.dtype, numba.types.Type)


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def fingerprint(function: FunctionType, options: dict[str, Any]) -> str:
    """Digest a function with all that it uses. Comments and line numbers play no part."""
    return digest(_compiling_code(), options, _describe(function, frozenset()))


def toolchain() -> str:
    """Digest the versions and settings under which the same source gives other machine code."""
    settings = [getattr(numba.config, name, None) for name in _SETTINGS]
    return digest(numba.__version__, np.__version__, settings)


@functools.cache
def _compiling_code() -> str:
    """Digest the files of this package that have a say in machine code."""
    names = "__init__.py", "cache.py", "plain.py", "tuned.py"
    return digest(
        *(hashlib.sha256(Path(__file__).with_name(n).read_bytes()).digest() for n in names)
    )


def _describe(value: Any, callers: frozenset[Any]) -> object:
    """A value as numba would freeze it into compiled code, in a form whose repr is stable."""
    if isinstance(value, tuple):
        return _describe(type(value), callers), [_describe(item, callers) for item in value]
    if isinstance(value, _VALUES):
        return repr(value)
    if isinstance(value, np.ndarray):
        return repr(value.dtype), value.shape, hashlib.sha256(value.tobytes()).digest()
    if isinstance(value, frozenset):
        return sorted(map(repr, value))
    if isinstance(value, type):
        fields = getattr(value, "_fields", None), getattr(value, "_field_defaults", None)
        return value.__module__, value.__qualname__, fields
    if isinstance(value, CodeType):
        shape = value.co_argcount, value.co_names, value.co_varnames, value.co_exceptiontable
        return value.co_code, shape, _describe(value.co_consts, callers)
    if isinstance(value, FunctionType):
        return value.__qualname__ if value in callers else _describe_function(value, callers)
    if isinstance(function := getattr(value, "py_func", None), FunctionType):
        options = getattr(value, "targetoptions", None)
        return options, _describe(function, callers)
    return getattr(value, "__name__", type(value).__name__)


@functools.cache
def _describe_function(function: FunctionType, callers: frozenset[Any]) -> str:
    if function.__module__.partition(".")[0] in ("numba", "numpy"):  # Covered by their versions.
        return function.__qualname__
    names = sorted({name for code in _codes(function.__code__) for name in code.co_names})
    cells = tuple(cell.cell_contents for cell in function.__closure__ or ())
    used = tuple(_used(_globals_of(function, names), names, set()))
    parts = function.__code__, function.__defaults__, cells, used
    return digest(_describe(parts, callers | {function}))


def _globals_of(function: FunctionType, names: list[str]) -> dict[str, Any]:
    """The global values under these names, some of which may be only the names of attributes."""
    scope = {name: function.__globals__[name] for name in names if name in function.__globals__}
    if any(isinstance(value, FunctionType | np.ndarray) for value in scope.values()):
        # Such a namesake may lead to what changes from run to run. Telling them apart is slow.
        steps = (step for code in _codes(function.__code__) for step in dis.get_instructions(code))
        loaded = {step.argval for step in steps if step.opname == "LOAD_GLOBAL"}
        return {name: value for name, value in scope.items() if name in loaded}
    return scope


def _codes(code: CodeType) -> Iterator[CodeType]:
    """A function's code, and that of the functions and comprehensions within it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def _used(scope: dict[str, Any], names: list[str], seen: set[str]) -> Iterator[tuple[str, Any]]:
    """The values that the names have in a namespace, and in the modules and classes they name."""
    for name in names:
        if name not in scope:
            continue
        yield name, (value := scope[name])
        if isinstance(value, ModuleType) and value.__name__ not in seen:
            seen.add(value.__name__)
            if value.__name__ not in ("numba", "numpy"):
                yield from _used(vars(value), names, seen)
        elif isinstance(value, type):  # Such as the members of an enumeration.
            yield from ((n, vars(value)[n]) for n in names if n in vars(value))
