"""Tests on 64 lanes at once, which give a bit for each, so that a loop need only visit those that pass."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

MASK_LANES = 64

_WORDS = ir.VectorType(ir.IntType(32), MASK_LANES)


@intrinsic
def bits_above(_context: Any, row: Any, first: Any, floor: Any) -> Any:
    """Bit k says whether `row[first + k] > floor`, unsigned. The row must reach that far."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        words = builder.load(builder.bitcast(builder.gep(data, [arguments[1]]), _WORDS.as_pointer()), align=4)
        floors = builder.insert_element(_WORDS(None), arguments[2], ir.IntType(32)(0))
        above = builder.icmp_unsigned(">", words, builder.shuffle_vector(floors, floors, _WORDS(None)))
        return builder.bitcast(above, ir.IntType(MASK_LANES))

    return types.int64(row, types.intp, types.int32), emit


@intrinsic
def first_bit(_context: Any, bits: Any) -> Any:
    """The place of the lowest set bit."""
    return types.int64(types.int64), lambda _, builder, __, words: builder.cttz(words[0], ir.IntType(1)(1))
