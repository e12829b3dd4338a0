"""A network's matrix products, written out as vectors: the compiler will not keep their sums in registers."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from simdom.compiled.internals import array_of, cgutils, has_feature
from simdom.compiled.vectors import LANES_AT_ONCE, spread

_WORD = ir.IntType(32)


def _pair_products(builder: Any, a: Any, b: Any) -> Any:
    """Each word holds two 16-bit numbers. On x86, this and the addition after it are one instruction."""
    halves, widened = (ir.VectorType(kind, 2 * a.type.count) for kind in (ir.IntType(16), _WORD))
    products = builder.mul(*(builder.sext(builder.bitcast(words, halves), widened) for words in (a, b)))
    low, high = (a.type(list(range(half, halves.count, 2))) for half in (0, 1))
    return builder.add(*(builder.shuffle_vector(products, products, places) for places in (low, high)))


@intrinsic
def weigh_rows(_context: Any, weights: Any, biases: Any, outputs: Any, rows: Any, scores: Any, n: Any) -> Any:
    """`scores[:n] = outputs @ maximum(weights @ rows[:, :n] + biases[:, None], 0)`.

    `weights` are 16-bit, for a multiple of 8 units, and the rest are words. `rows` are even in number, and
    their values fit in 16 bits. `n` is a multiple of `LANES_AT_ONCE`.
    """

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        weights, biases, outputs, rows, scores = (
            (kind, array_of(context, builder, kind, value))
            for kind, value in zip(signature.args[:-1], arguments[:-1], strict=True)
        )
        # Lanes and units at once: two vectors share each weight, and all the sums fit in the registers.
        width, at_once = (LANES_AT_ONCE, 8) if has_feature(context, "avx512f") else (16, 4)
        words, index = ir.VectorType(_WORD, width), cgutils.intp_t

        def address(array: Any, kind: Any, *place: Any) -> Any:
            return builder.bitcast(
                cgutils.get_item_pointer(context, builder, *array, place), kind.as_pointer()
            )

        def of_unit(array: Any, unit: Any) -> Any:
            return spread(builder, builder.load(address(array, _WORD, unit)), width)

        def steps(stop: Any, step: int) -> Any:
            return cgutils.for_range_slice(builder, index(0), stop, index(step))

        def add_to(total: Any, value: Any) -> None:
            builder.store(builder.add(builder.load(total), value), total)

        def sums_of(units: list[Any], lane: Any) -> list[Any]:
            totals = [cgutils.alloca_once_value(builder, of_unit(biases, unit)) for unit in units]
            with steps(builder.extract_value(rows[1].shape, 0), 2) as (row, _):
                both = row, builder.add(row, index(1))
                low, high = (builder.load(address(rows, words, at, lane), align=4) for at in both)
                pairs = builder.or_(builder.and_(low, words(0xFFFF)), builder.shl(high, words(16)))
                for unit, total in zip(units, totals, strict=True):
                    weight = builder.load(address(weights, _WORD, unit, row), align=2)
                    add_to(total, _pair_products(builder, pairs, spread(builder, weight, width)))
            return [builder.load(total) for total in totals]

        with steps(arguments[-1], width) as (lane, _):
            score = cgutils.alloca_once_value(builder, words(0))
            with steps(builder.extract_value(weights[1].shape, 0), at_once) as (first, _):
                units = [builder.add(first, index(k)) for k in range(at_once)]
                for unit, total in zip(units, sums_of(units, lane), strict=True):
                    cut_off = builder.select(builder.icmp_signed(">", total, words(0)), total, words(0))
                    add_to(score, builder.mul(cut_off, of_unit(outputs, unit)))
            builder.store(builder.load(score), address(scores, words, lane), align=4)

    in_words = all(own.dtype == types.int32 for own in (biases, outputs, rows, scores))
    if weights.dtype != types.int16 or not in_words:
        return None
    return types.void(weights, biases, outputs, rows, scores, types.intp), emit
