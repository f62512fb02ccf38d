"""Compiling with private hooks of numba's, in a fraction of the time.

Left alone, numba wraps, optimises and translates every function that it meets, and does so again
inside each caller, and again for each constant that is passed. Here only the function that Python
calls becomes machine code, with its callees inside it.

Importing this module fails if a hook is absent.
"""

import gc
import inspect
import operator
from types import FunctionType
from typing import Any

import llvmlite.binding as llvm
from numba import types
from numba.core.codegen import JITCodeLibrary, JITCPUCodegen
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher
from numba.core.runtime import rtsys

from ocrfix.jit.cache import DiskCache

operator.attrgetter(
    "_optimize_functions", "_optimize_final_module", "_finalize_final_module", "add_ir_module"
)(JITCodeLibrary)
operator.attrgetter("serialize_using_object_code")(JITCodeLibrary)
operator.attrgetter("_library_class", "_add_module", "_create_empty_module")(JITCPUCodegen)
inspect.signature(JITCPUCodegen._function_pass_manager).bind(None, opt=1)  # As from numba 0.62 on.
operator.attrgetter("get_call_template", "compile", "enable_caching")(CPUDispatcher)

_WRAPPER, _ENVIRONMENT = "_ZN7cpython", "_ZN08NumbaEnv"
"""How the symbols begin of a function that converts Python objects, and of its constants."""


def for_python(function: FunctionType, options: dict[str, Any]) -> Any:
    entry = _Entry(function, targetoptions={"nopython": True, "no_cfunc_wrapper": True, **options})
    entry._cache = DiskCache(function, options)
    return entry


def for_kernels(function: FunctionType, options: dict[str, Any]) -> Any:
    unwrapped = {"nopython": True, "no_cfunc_wrapper": True, "no_cpython_wrapper": True}
    return _Callee(function, targetoptions=unwrapped | options)


class _Entry(CPUDispatcher):
    """A function as Python calls it. Other users of numba in this process are not affected."""

    _cache: DiskCache
    targetctx: Any

    def compile(self, sig: Any) -> Any:
        with global_compiler_lock:
            # Cached code needs only the memory allocator, not the modules of the compiler.
            rtsys.initialize(self.targetctx)
            codegen = self.targetctx.codegen()
            usual, codegen._library_class = codegen._library_class, _Library
            was_collecting = gc.isenabled()
            gc.disable()  # The compiler makes millions of objects, and keeps most.
            try:
                return super().compile(sig)
            finally:
                codegen._library_class = usual
                self._cache.end_compiling()
                if was_collecting:
                    gc.enable()


class _Callee(CPUDispatcher):
    """A function as kernels call it: compiled once for all integers, constant or not."""

    def get_call_template(self, args: Any, kws: Any) -> Any:
        kws = {name: _general(kind) for name, kind in dict(kws).items()}
        return super().get_call_template(tuple(map(_general, args)), kws)


def _general(kind: Any) -> Any:
    if isinstance(kind, types.IntegerLiteral | types.BooleanLiteral):
        return types.unliteral(kind)
    if isinstance(kind, types.Tuple | types.UniTuple):
        return types.BaseTuple.from_types([_general(item) for item in kind])
    return types.int64 if kind in (types.int8, types.int16, types.int32) else kind


class _Library(JITCodeLibrary):
    """LLVM code that is optimised and translated only if it has a wrapper for Python."""

    _is_callee = False

    def add_ir_module(self, ir_module: Any) -> None:
        if ir_module.name.startswith("cfunc_wrapper"):
            return
        for function in ir_module.functions:
            if function.blocks and function.name.startswith(_WRAPPER):  # Long, and runs once.
                function.attributes.add("noinline")
                function.attributes.add("optnone")
        super().add_ir_module(ir_module)

    def _optimize_functions(self, ll_module: Any) -> None:
        ll_module.data_layout = self._final_module.data_layout
        for function in ll_module.functions:
            if not function.is_declaration:
                passes, builder = self.codegen._function_pass_manager(opt=1)
                passes.run(function, builder)

    def finalize(self) -> None:
        self._own = {f.name for f in self._final_module.functions if not f.is_declaration}
        self._is_callee = not any(name.startswith(_WRAPPER) for name in self._own)
        super().finalize()

    def _optimize_final_module(self) -> None:
        if self._is_callee:
            return
        for function in self._final_module.functions:
            name = function.name
            if name.startswith("_ZN") and name not in self._own and not function.is_declaration:
                function.linkage = "internal"  # So that it is dropped once it is inlined.
        super()._optimize_final_module()

    def serialize_using_object_code(self) -> Any:
        """No kernel links to this code, so its symbols' names can stand for the LLVM module."""
        name, kind, (code, _) = super().serialize_using_object_code()
        symbols = *self._final_module.functions, *self._final_module.global_variables
        lines = [
            f'@"{symbol.name}" = global i8 0'
            for symbol in symbols
            if symbol.name.startswith((_WRAPPER, _ENVIRONMENT)) and not symbol.is_declaration
        ]
        return name, kind, (code, llvm.parse_assembly("\n".join(lines)).as_bitcode())

    def _finalize_final_module(self) -> None:
        if not self._is_callee:
            super()._finalize_final_module()
            return
        # numba is about to fill in the function's environment, so that one variable must exist.
        variables = self._final_module.global_variables
        stub = self.codegen._create_empty_module(self.name)
        lines = [str(v) for v in variables if v.name.startswith(_ENVIRONMENT)]
        self.codegen._add_module(llvm.parse_assembly("\n".join([str(stub), *lines])))
        self._finalized = True
