"""A product of 16-bit matrices, written out as vectors: the compiler will not keep its sums in registers."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

SUMS_AT_ONCE, LANES_AT_ONCE = 8, 64

_HALF_WORD = ir.IntType(16)
_WORDS = ir.VectorType(ir.IntType(32), LANES_AT_ONCE)
_VECTOR = ir.VectorType(_HALF_WORD, LANES_AT_ONCE)


@intrinsic
def add_products(_context: Any, weights: Any, rows: Any, lane: Any, sums: Any) -> Any:
    """`sums[:8, :64] += weights @ rows[:, lane : lane + 64]`, for `weights` of 8 rows. All in 16 bits."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        def matrix(place: int) -> Any:
            return context.make_array(signature.args[place])(context, builder, arguments[place])

        def address(place: int, row: Any, column: Any, kind: Any) -> Any:
            index = [context.get_constant(types.intp, i) if isinstance(i, int) else i for i in (row, column)]
            found = cgutils.get_item_pointer(context, builder, signature.args[place], matrix(place), index)
            return builder.bitcast(found, kind.as_pointer())

        def spread(value: Any) -> Any:
            one = builder.insert_element(_VECTOR(None), value, ir.IntType(32)(0))
            return builder.shuffle_vector(one, one, _WORDS(None))

        places = [address(3, unit, 0, _VECTOR) for unit in range(SUMS_AT_ONCE)]
        totals = [cgutils.alloca_once_value(builder, builder.load(place, align=2)) for place in places]
        with cgutils.for_range(builder, builder.extract_value(matrix(1).shape, 0)) as loop:
            values = builder.trunc(
                builder.load(address(1, loop.index, arguments[2], _WORDS), align=4), _VECTOR
            )
            for unit, total in enumerate(totals):
                weight = spread(builder.load(address(0, unit, loop.index, _HALF_WORD)))
                builder.store(builder.add(builder.load(total), builder.mul(weight, values)), total)
        for place, total in zip(places, totals, strict=True):
            builder.store(builder.load(total), place, align=2)

    return types.void(weights, rows, types.intp, sums), emit
