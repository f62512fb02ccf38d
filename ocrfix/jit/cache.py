"""Compiled kernels on disk: one file each, named for all that went into it.

A name never stands for other code, so a failed write or a second process cannot bring back an
earlier kernel.
"""

import contextlib
import functools
import logging
import operator
import os
import pickle
import sys
from hashlib import sha256
from pathlib import Path
from types import FunctionType
from typing import Any

from numba import types
from numba.core.caching import CompileResultCacheImpl, NullCache
from numba.core.serialize import dumps

from ocrfix.jit.fingerprint import digest, fingerprint, toolchain

operator.attrgetter("reduce", "rebuild", "locator", "check_cachable")(CompileResultCacheImpl)
operator.attrgetter("load_overload", "save_overload")(NullCache)


def cache_for(function: FunctionType, options: dict[str, Any]) -> NullCache:
    try:
        return _DiskCache(function, options)
    except RuntimeError:
        return _NoCache()


class _DiskCache(NullCache):
    def __init__(self, function: FunctionType, options: dict[str, Any]) -> None:
        self._format = CompileResultCacheImpl(function)
        self._folder = Path(self._format.locator.get_cache_path())
        module = Path(function.__code__.co_filename).stem
        self._name = f"{module}.{function.__name__}.{sys.implementation.cache_tag}"
        self._version = f"{self._name}.{fingerprint(function, options)}"

    def _path(self, sig: Any, codegen: Any) -> Path:
        variant = digest([_layout(kind) for kind in sig], codegen.magic_tuple(), toolchain())
        return self._folder / f"{self._version}.{variant}.nbc"

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        path = self._path(sig, target_context.codegen())
        with contextlib.suppress(OSError):
            stored = path.read_bytes()
            if stored[:32] == sha256(stored[32:]).digest():  # Damaged code would crash.
                return self._format.rebuild(target_context, pickle.loads(stored[32:]))
        _say_once("Compiling what this command needs. That is done once, and can take a minute.")
        return None

    def save_overload(self, sig: Any, cres: Any) -> None:
        if not self._format.check_cachable(cres):
            return
        # Each callee's environment names its module, and numba's array modules bring in SciPy.
        # One without constants is never used, but hashing strings needs its module's symbols.
        *entry, environments = self._format.reduce(cres)
        needed = [e for e in environments if e.consts or "hashing" in e.globals["__name__"]]
        data, path = dumps((*entry, tuple(needed))), self._path(sig, cres.codegen)
        pending = path.with_suffix(f".{os.urandom(4).hex()}.part")
        with contextlib.suppress(OSError):  # A full cache folder must not stop the work.
            try:
                pending.write_bytes(sha256(data).digest() + data)
                pending.replace(path)
            finally:
                pending.unlink(missing_ok=True)
            for other in self._folder.glob(f"{self._name}.*.nbc"):
                if not other.name.startswith(self._version):
                    other.unlink()


class _NoCache(NullCache):
    def load_overload(self, sig: Any, target_context: Any) -> None:
        _say_once("Compiling on every run: set NUMBA_CACHE_DIR to a writable folder to do it once.")


def _layout(kind: Any) -> object:
    """A type in full. Its name leaves out the fields of a named tuple, and where it is defined."""
    if isinstance(kind, types.BaseNamedTuple):
        return kind.instance_class.__module__, kind.name, kind.fields, [_layout(k) for k in kind]
    return [_layout(k) for k in kind] if isinstance(kind, types.BaseTuple) else kind.name


@functools.cache
def _say_once(message: str) -> None:
    logging.getLogger("ocrfix").info(message)
