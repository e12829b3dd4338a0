"""A matrix product, written out as vectors: the compiler will not keep its sums in registers by itself."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from simdom.compiled.vectors import LANES_AT_ONCE, has_feature, spread

SUMS_AT_ONCE = 8

_WORD = ir.IntType(32)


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

        # As many lanes as leave room in the registers for all their sums.
        width = LANES_AT_ONCE if has_feature(context, "avx512f") else 8
        words = ir.VectorType(_WORD, width)
        height, two = builder.extract_value(matrix(1).shape, 0), cgutils.intp_t(2)
        for start in range(0, LANES_AT_ONCE, width):
            lanes = builder.add(arguments[2], cgutils.intp_t(start))
            totals = [cgutils.alloca_once_value(builder, words(None)) for _ in range(SUMS_AT_ONCE)]
            with cgutils.for_range_slice(builder, cgutils.intp_t(0), height, two) as (row, _):
                both = row, builder.add(row, cgutils.intp_t(1))
                low, high = (builder.load(address(1, at, lanes, words), align=4) for at in both)
                pairs = builder.or_(builder.and_(low, words(0xFFFF)), builder.shl(high, words(16)))
                for unit, total in enumerate(totals):
                    weight = spread(builder, builder.load(address(0, unit, row, _WORD), align=2), width)
                    products = pair_products(builder, pairs, weight)
                    builder.store(builder.add(builder.load(total), products), total)
            for unit, total in enumerate(totals):
                builder.store(builder.load(total), address(3, unit, start, words), align=4)

    return types.void(weights, rows, types.intp, sums), emit
