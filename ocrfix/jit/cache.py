"""Compiled kernels on disk: one file each, named for all that went into it.

A name never stands for other code, so a failed write or a second process cannot bring back an
earlier kernel. This rests on private hooks of numba's, and importing it fails if one is absent.
"""

import operator
import os
import pickle
import sys
from contextlib import ExitStack, suppress
from hashlib import sha256
from pathlib import Path
from types import FunctionType
from typing import Any

from numba import types
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

from ocrfix.jit.fingerprint import digest, fingerprint, toolchain
from ocrfix.jit.folders import (
    announce_compiling,
    cache_folders,
    say_nothing_is_kept,
    writable_folder,
)

operator.attrgetter("_reduce", "_rebuild")(CompileResult)
operator.attrgetter("load_overload", "save_overload")(NullCache)


class DiskCache(NullCache):
    """The machine code of one function, for each set of argument types."""

    def __init__(self, function: FunctionType, options: dict[str, Any]) -> None:
        source = Path(function.__code__.co_filename).absolute()
        self._kernel, self._source = f"{function.__module__}:{function.__name__}", source.parent
        self._name = f"{source.stem}.{function.__name__}.{sys.implementation.cache_tag}"
        self._version = f"{self._name}.{fingerprint(function, options)}"
        self._compiling = ExitStack()

    def file_name(self, sig: Any, codegen: Any) -> str:
        variant = digest([_layout(kind) for kind in sig], codegen.magic_tuple(), toolchain())
        return f"{self._version}.{variant}.nbc"

    def stored(self, name: str) -> bytes | None:
        for folder in cache_folders(self._source):
            with suppress(OSError):
                data = (folder / name).read_bytes()
                if data[:32] == sha256(data[32:]).digest():  # Damaged code would crash.
                    return data[32:]
        return None

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        """The stored code, or ``None`` to have numba compile it."""
        name = self.file_name(sig, target_context.codegen())
        data = self.stored(name)
        if data is None and writable_folder(self._source) is None:
            say_nothing_is_kept()
        elif data is None:
            from ocrfix.jit.helpers import turn_for

            announce_compiling()
            self._compiling.enter_context(turn_for(self._kernel, name))
            data = self.stored(name)
        with suppress(AttributeError, ImportError):  # It returns a class that has moved since.
            return data and CompileResult._rebuild(target_context, *pickle.loads(data))
        return None

    def save_overload(self, sig: Any, cres: Any) -> None:
        if cres.library.has_dynamic_globals or not (folder := writable_folder(self._source)):
            return
        # Each callee's environment names its module, and numba's array modules bring in SciPy.
        # One without constants is never used, but hashing strings needs its module's symbols.
        *entry, environments = cres._reduce()
        needed = [e for e in environments if e.consts or "hashing" in e.globals["__name__"]]
        data, path = dumps((*entry, tuple(needed))), folder / self.file_name(sig, cres.codegen)
        pending = path.with_suffix(f".{os.urandom(4).hex()}.part")
        with suppress(OSError):  # A full cache folder must not stop the work.
            try:
                pending.write_bytes(sha256(data).digest() + data)
                pending.replace(path)
            finally:
                pending.unlink(missing_ok=True)
            for other in folder.glob(f"{self._name}.*.nbc"):
                if not other.name.startswith(self._version):
                    other.unlink()

    def end_compiling(self) -> None:
        """Give up the turn that a miss took, whether or not the code was compiled."""
        self._compiling.close()


def _layout(kind: Any) -> object:
    """A type in full. Its name leaves out the fields of a named tuple, and where it is defined."""
    if isinstance(kind, types.NamedTuple | types.NamedUniTuple):
        return kind.instance_class.__module__, kind.name, kind.fields, [_layout(k) for k in kind]
    return list(map(_layout, kind)) if isinstance(kind, types.Tuple | types.UniTuple) else kind.name
