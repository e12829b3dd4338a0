"""A test on 64 lanes at once, which lists those that pass."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from simdom.compiled.internals import array_of, cgutils, has_feature
from simdom.compiled.vectors import spread

MASK_LANES = 64

_WORD, _BITS = ir.IntType(32), ir.IntType(MASK_LANES)
_PACKED_LANES = 16


@intrinsic
def list_within(
    _context: Any, row: Any, first: Any, stop: Any, above: Any, at_most: Any, lanes: Any, found: Any
) -> Any:
    """Add to the `found` in `lanes` those from `first`, before `stop`, whose unsigned value is in a range.

    It returns the new count. `row` must have 64 words from `first`, and `lanes` room for 16 beyond the count.
    """

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        values, listed = (array_of(context, builder, signature.args[at], arguments[at]).data for at in (0, 5))
        packs = has_feature(context, "avx512f")
        width, total = _PACKED_LANES if packs else MASK_LANES, arguments[6]
        words = ir.VectorType(_WORD, width)
        end, low, high = (spread(builder, own, width) for own in arguments[2:5])
        for offset in range(0, MASK_LANES, width):
            start = builder.add(arguments[1], _WORD(offset))
            own = builder.load(builder.bitcast(builder.gep(values, [start]), words.as_pointer()), align=4)
            numbers = builder.add(spread(builder, start, width), words(list(range(width))))
            passes = builder.icmp_unsigned(
                "<", builder.sub(builder.sub(own, low), words(1)), builder.sub(high, low)
            )
            passes = builder.and_(passes, builder.icmp_signed("<", numbers, end))
            bits, to = builder.bitcast(passes, ir.IntType(width)), builder.gep(listed, [total])
            if packs:
                _pack(builder, numbers, passes, to)
            else:
                _visit(builder, start, bits, to)
            total = builder.add(total, builder.ctpop(builder.zext(bits, _BITS)))
        return total

    word = types.int32
    return types.int64(row, word, word, word, word, lanes, types.int64), emit


def _pack(builder: Any, numbers: Any, passes: Any, to: Any) -> None:
    words = numbers.type
    kind = ir.FunctionType(words, [words, words, passes.type])
    compress = cgutils.get_or_insert_function(builder.module, kind, "llvm.x86.avx512.mask.compress.v16i32")
    builder.store(
        builder.call(compress, [numbers, numbers, passes]), builder.bitcast(to, words.as_pointer()), align=4
    )


def _visit(builder: Any, start: Any, bits: Any, to: Any) -> None:
    left = cgutils.alloca_once_value(builder, bits)
    with cgutils.for_range(builder, builder.ctpop(bits)) as loop:
        own = builder.load(left)
        place = builder.trunc(builder.cttz(own, ir.IntType(1)(1)), _WORD)
        builder.store(builder.add(start, place), builder.gep(to, [loop.index]))
        builder.store(builder.and_(own, builder.sub(own, _BITS(1))), left)
