"""Adds up a weight for each bit of a word, by looking up a few bits at a time in tables held as vectors."""

from collections.abc import Sequence
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from simdom.compiled.internals import array_of, cgutils, has_feature

_WORD = ir.IntType(32)
# By the feature that a processor needs for it: the instruction, and the bits of its index.
_LOOK_UPS = {"avx512f": ("llvm.x86.avx512.permvar.si.512", 4), "avx2": ("llvm.x86.avx2.permd", 3)}


def weigher(weights: Sequence[int]) -> Any:
    """For a kernel, `weigh(masks, sums, n)`. Both rows must have room for `n` rounded up to 16.

    It does nothing and returns False unless it beats counting bits: for 32-bit words, on a processor
    that can look up in vectors and cannot count in them.
    """

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        usable = [own for feature, own in _LOOK_UPS.items() if has_feature(context, feature)]
        if not usable or has_feature(context, "avx512vpopcntdq") or signature.args[0].dtype != types.int32:
            return cgutils.false_bit
        (name, bits), lanes = usable[0], arguments[2]
        words = ir.VectorType(_WORD, 1 << bits)
        look_up = cgutils.get_or_insert_function(builder.module, ir.FunctionType(words, [words, words]), name)
        rows = [array_of(context, builder, signature.args[at], arguments[at]).data for at in (0, 1)]
        with cgutils.for_range_slice(builder, lanes.type(0), lanes, lanes.type(words.count)) as (lane, _):
            source, target = (builder.bitcast(builder.gep(row, [lane]), words.as_pointer()) for row in rows)
            masks, sums = builder.load(source, align=4), words(None)
            for first in range(0, len(weights), bits):
                table = words(_sums_of_subsets(weights[first : first + bits], words.count))
                sums = builder.add(sums, builder.call(look_up, [table, builder.lshr(masks, words(first))]))
            builder.store(sums, target, align=4)
        return cgutils.true_bit

    return intrinsic(lambda _, masks, sums, n: (types.boolean(masks, sums, types.intp), emit))


def _sums_of_subsets(weights: Sequence[int], count: int) -> list[int]:
    return [sum(weight for bit, weight in enumerate(weights) if subset >> bit & 1) for subset in range(count)]
