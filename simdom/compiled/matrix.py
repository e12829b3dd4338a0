"""A matrix product, written out as vectors: the compiler will not keep its sums in registers by itself."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from simdom.compiled.vectors import LANES_AT_ONCE, spread

SUMS_AT_ONCE = 8

_WORD = ir.IntType(32)
_WORDS = ir.VectorType(_WORD, LANES_AT_ONCE)


def pair_products(builder: Any, a: Any, b: Any) -> Any:
    """Each word holds two 16-bit numbers. On x86, this and the addition after it are one instruction."""
    halves, widened = (ir.VectorType(kind, 2 * a.type.count) for kind in (ir.IntType(16), _WORD))
    products = builder.mul(*(builder.sext(builder.bitcast(words, halves), widened) for words in (a, b)))
    low, high = (a.type(list(range(half, halves.count, 2))) for half in (0, 1))
    return builder.add(*(builder.shuffle_vector(products, products, places) for places in (low, high)))


@intrinsic
def multiply(_context: Any, weights: Any, rows: Any, lane: Any, sums: Any) -> Any:
    """`sums[:8, :32] = weights[:8] @ rows[:, lane : lane + 32]`.

    `weights` are 16-bit. `rows` are words whose values fit in 16 bits, and are even in number.
    """

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        def matrix(place: int) -> Any:
            return context.make_array(signature.args[place])(context, builder, arguments[place])

        def address(place: int, row: Any, column: Any, kind: Any) -> Any:
            index = [cgutils.intp_t(i) if isinstance(i, int) else i for i in (row, column)]
            found = cgutils.get_item_pointer(context, builder, signature.args[place], matrix(place), index)
            return builder.bitcast(found, kind.as_pointer())

        totals = [cgutils.alloca_once_value(builder, _WORDS(None)) for _ in range(SUMS_AT_ONCE)]
        height, two = builder.extract_value(matrix(1).shape, 0), cgutils.intp_t(2)
        with cgutils.for_range_slice(builder, cgutils.intp_t(0), height, two) as (row, _):
            both = row, builder.add(row, cgutils.intp_t(1))
            low, high = (builder.load(address(1, at, arguments[2], _WORDS), align=4) for at in both)
            pairs = builder.or_(builder.and_(low, _WORDS(0xFFFF)), builder.shl(high, _WORDS(16)))
            for unit, total in enumerate(totals):
                weight = builder.load(address(0, unit, row, _WORD), align=2)
                in_every_lane = spread(builder, weight, LANES_AT_ONCE)
                builder.store(
                    builder.add(builder.load(total), pair_products(builder, pairs, in_every_lane)), total
                )
        for unit, total in enumerate(totals):
            builder.store(builder.load(total), address(3, unit, 0, _WORDS), align=4)

    return types.void(weights, rows, types.intp, sums), emit
