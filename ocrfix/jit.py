"""The one way in which this project compiles a function."""

import contextlib
import functools
import hashlib
import logging
import pickle
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.core.caching import CompileResultCacheImpl, FunctionCache, NullCache
from numba.core.runtime import rtsys
from numba.extending import intrinsic, is_jitted

Function = TypeVar("Function", bound=Callable[..., Any])

_njit: Any = functools.partial(numba.njit, error_model="numpy")


def kernel(function: Function) -> Function:
    """Compile on first use and cache on disk, or in memory alone where nothing is writable.

    numba keeps the cache beside the source or, failing that, in the user's cache folder. A kernel
    may call those of other files if it imports them by name.
    """
    return _cached(function)


def bare_kernel(function: Function) -> Function:
    """A kernel that allocates nothing, and so need not count references to its arrays."""
    return _cached(function, _nrt=False)


def step(function: Function) -> Function:
    """A helper of bare kernels, compiled once and inlined by LLVM."""
    return cast(Function, _njit(_nrt=False, forceinline=True)(function))


def _cached(function: Function, **options: bool) -> Function:
    compiled = _njit(nogil=True, **options)(function)
    if compiled is not function:  # NUMBA_DISABLE_JIT leaves it as it was.
        try:
            compiled._cache = _DiskCache(function)
        except RuntimeError:
            compiled._cache = _NoCache()
    return cast(Function, compiled)


def inline(function: Function) -> Function:
    """Compile a small helper into each kernel that calls it."""
    return cast(Function, _njit(inline="always")(function))


def _prefetch(typing: Any, array: Any, index: Any) -> tuple[Any, Any]:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, arguments[1:]), ir.IntType(8).as_pointer())
        values = [address, *map(ir.IntType(32), (0, 3, 1))]  # To read, to keep, and as data.
        kind = ir.FunctionType(ir.VoidType(), [value.type for value in values])
        builder.call(
            builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind), values
        )

    return numba.void(array, numba.int64), emit


prefetch: Callable[[Any, int], None] = cast(Any, intrinsic(_prefetch))
"""In a kernel, have the processor fetch an item of a contiguous array that will soon be read."""


class _LeanEntries(CompileResultCacheImpl):
    """Cache entries that do not import the compiler's modules when they are read."""

    def reduce(self, cres: Any) -> tuple[Any, ...]:
        # Each callee's environment names its module, and numba's array modules bring in SciPy.
        # One without constants is never used, but hashing strings needs its module's symbols.
        *entry, environments = super().reduce(cres)
        needed = [e for e in environments if e.consts or "hashing" in e.globals["__name__"]]
        return (*entry, tuple(needed))


class _DiskCache(FunctionCache):
    """numba's cache, made quicker to load and aware of callees in other files."""

    _impl_class = _LeanEntries

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        # The base class first imports the whole compiler, which takes as long again as importing
        # numba. Cached code needs only the memory allocator.
        rtsys.initialize(target_context)
        try:
            if (loaded := self._load_overload(sig, target_context)) is not None:
                return loaded
        except (AttributeError, EOFError, ImportError, OSError, pickle.UnpicklingError):
            # The entry is damaged, or names a type that only an earlier version had.
            with contextlib.suppress(OSError):
                self.flush()
        _say_once("Compiling what this command needs. That is done once, and can take a minute.")
        return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with contextlib.suppress(OSError):  # A full cache folder must not stop the work.
            super().save_overload(sig, data)

    def _index_key(self, sig: Any, codegen: Any) -> tuple[Any, ...]:
        return (*super()._index_key(sig, codegen), _source_digest(self._py_func.__module__))


class _NoCache(NullCache):
    def load_overload(self, sig: Any, target_context: Any) -> None:
        _say_once("Compiling on every run: set NUMBA_CACHE_DIR to a writable folder to do it once.")


@functools.cache
def _say_once(message: str) -> None:
    logging.getLogger("ocrfix").info(message)


@functools.cache
def _source_digest(module_name: str) -> str:
    """Hash a module with every module whose compiled functions it imports."""
    module = sys.modules[module_name]
    callees = {value.py_func.__module__ for value in vars(module).values() if is_jitted(value)}
    digest = hashlib.sha256(Path(str(module.__file__)).read_bytes())
    for callee in sorted(callees - {module_name}):
        digest.update(_source_digest(callee).encode())
    return digest.hexdigest()
