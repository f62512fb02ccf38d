"""The max-plus product of a vector and a matrix, which is the inner loop of every algorithm.

LLVM vectorises the plain loop poorly for a few dozen states: it keeps the running maxima in
memory. Spelled out in vector instructions they stay in registers, which is much faster.
"""

from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from ocrfix.arrays import Floats
from ocrfix.jit import inline


@inline
def max_plus(out: Floats, weights: Floats, matrix: Floats, first_row: int) -> None:
    """Set ``out[j]`` to the maximum over ``i`` of ``weights[i] + matrix[first_row + i, j]``.

    All three arrays are contiguous and do not overlap. A weight of -inf is skipped.
    """
    _product(out, weights, matrix, first_row)


def _interpreted(out: Floats, weights: Floats, matrix: Floats, first_row: int) -> None:
    rows = np.flatnonzero(weights > -np.inf)
    out[:] = (weights[rows, None] + matrix[first_row + rows]).max(axis=0, initial=-np.inf)


@intrinsic
def _compiled(typing_context: Any, out: Any, weights: Any, matrix: Any, first_row: Any) -> Any:
    vector, table = numba.float64[::1], numba.float64[:, ::1]
    return numba.void(vector, vector, table, numba.intp), _emit_product


def _emit_product(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    """Cover the columns with the widest blocks that fit; the last may overlap the one before."""
    out, weights, matrix = (
        context.make_array(kind)(context, builder, value)
        for kind, value in zip(signature.args[:3], arguments, strict=False)
    )
    width = out.nitems
    rows = builder.gep(matrix.data, [builder.mul(arguments[3], width)])
    for lanes, widest in ((16, 2**31 - 1), (4, 15), (1, 3)):
        step = width.type(lanes)
        fits = builder.and_(
            builder.icmp_signed(">=", width, step),
            builder.icmp_signed("<=", width, width.type(widest)),
        )
        with (
            builder.if_then(fits),
            cgutils.for_range_slice(builder, width.type(0), width, step) as (column, _),
        ):
            last = builder.sub(width, step)
            first = builder.select(builder.icmp_signed("<", column, last), column, last)
            _emit_block(builder, lanes, out, weights, rows, first)


def _emit_block(builder: Any, lanes: int, out: Any, weights: Any, rows: Any, column: Any) -> None:
    """Compute `lanes` entries of the product, starting at `column`."""
    double, int32 = ir.DoubleType(), ir.IntType(32)
    block = ir.VectorType(double, lanes)

    def block_at(data: Any, index: Any) -> Any:
        return builder.bitcast(builder.gep(data, [index]), block.as_pointer())

    impossible = block([-np.inf] * lanes)
    maxima = cgutils.alloca_once_value(builder, impossible)
    with cgutils.for_range(builder, weights.nitems) as loop:
        weight = builder.load(builder.gep(weights.data, [loop.index]))
        with builder.if_then(builder.fcmp_ordered(">", weight, double(-np.inf))):
            lane = builder.insert_element(impossible, weight, int32(0))
            spread = builder.shuffle_vector(lane, lane, ir.VectorType(int32, lanes)([0] * lanes))
            start = builder.add(builder.mul(loop.index, out.nitems), column)
            sums = builder.fadd(spread, builder.load(block_at(rows, start), align=8))
            best = builder.load(maxima)
            builder.store(builder.select(builder.fcmp_ordered(">", best, sums), best, sums), maxima)
    builder.store(builder.load(maxima), block_at(out.data, column), align=8)


_product: Any = _interpreted if numba.config.DISABLE_JIT else _compiled  # type: ignore[attr-defined]
