"""The one way in which this project compiles a function.

Compiled code is kept on disk under a fingerprint of all that went into it (`fingerprint`, `cache`).
While one kernel is compiled, other processes compile those that will follow (`helpers`, `plan`).
"""

import functools
from collections.abc import Callable
from types import FunctionType
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.extending import intrinsic, typeof_impl

try:
    from ocrfix.jit import tuned as compiler
except (AttributeError, ImportError, TypeError):  # This numba lacks one of the private hooks.
    from ocrfix.jit import plain as compiler  # type: ignore[no-redef]

Function = TypeVar("Function", bound=Callable[..., Any])


class Kernel:
    """A function that is compiled when it is first called, by Python or by another kernel."""

    def __init__(self, function: Callable[..., Any], **options: bool) -> None:
        functools.update_wrapper(self, function)
        self.py_func = cast(FunctionType, function)
        self.targetoptions = {"error_model": "numpy", **options}

    @functools.cached_property
    def for_python(self) -> Any:
        return compiler.for_python(self.py_func, {"nogil": True, **self.targetoptions})

    @functools.cached_property
    def for_kernels(self) -> Any:
        return compiler.for_kernels(self.py_func, self.targetoptions)

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        try:
            return self.for_python(*arguments, **named)
        except SystemError as error:
            # Ctrl-C strikes while numba builds the result, and numba does not expect that.
            cause: BaseException | None = error
            while isinstance(cause, SystemError):
                cause = cause.__cause__
            if cause is None or isinstance(cause, Exception):
                raise
            raise cause from None


@typeof_impl.register(Kernel)
def _type_of_kernel(value: Kernel, context: Any) -> Any:
    return numba.typeof(value.for_kernels)


def kernel(function: Function) -> Function:
    """Compile on first use and cache on disk, or in memory alone where nothing is writable."""
    return _compiled(function, _nrt=True)  # Or it would take over that of its first caller.


def bare_kernel(function: Function) -> Function:
    """A kernel that allocates nothing, and so need not count references to its arrays."""
    return _compiled(function, _nrt=False)


def step(function: Function) -> Function:
    """A helper of bare kernels, compiled once and inlined by LLVM."""
    return _compiled(function, _nrt=False, forceinline=True)


def inline(function: Function) -> Function:
    """Compile a small helper into each kernel that calls it, once for every call."""
    return cast(Function, numba.njit(inline="always", error_model="numpy")(function))


def _compiled(function: Function, **options: bool) -> Function:
    if numba.config.DISABLE_JIT:  # type: ignore[attr-defined]
        return function
    return cast(Function, Kernel(function, **options))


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
