"""A layer of a network in bytes, of which one instruction multiplies twice as many as of 16-bit numbers.

A word holds four inputs, each from 0 to 127, or four signed weights. Sums wrap at 16 bits, so the result is
the same with that instruction and without it.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from simdom.compiled.internals import array_of, cgutils, has_feature
from simdom.compiled.vectors import LANES_AT_ONCE, spread

BYTES, LARGEST_BYTE = 4, 127
SCALE_BITS = 14
LARGEST_SCALE = (1 << 15) - 1

_BYTE, _HALF, _WORD = ir.IntType(8), ir.IntType(16), ir.IntType(32)
# By the feature that a processor needs for it: the instruction, and the words in its vectors.
_INSTRUCTIONS = {"avx512bw": ("llvm.x86.avx512.pmaddubs.w.512", 16), "avx2": ("llvm.x86.avx2.pmadd.ub.sw", 8)}
_VNNI = "llvm.x86.avx512.vpdpbusd.512"
_SUMS_AT_ONCE = 8  # as many as fit the registers


class _Vectors:
    def __init__(self, context: Any, builder: Any) -> None:
        usable = [own for feature, own in _INSTRUCTIONS.items() if has_feature(context, feature)]
        self._name, self.width = usable[0] if usable else ("", 8)
        self._builder, self._sums_words = builder, has_feature(context, "avx512vnni")
        self.words, self.halves = ir.VectorType(_WORD, self.width), ir.VectorType(_HALF, 2 * self.width)

    def spread(self, word: Any) -> Any:
        return spread(self._builder, word, self.width)

    def add_products(self, sums: Any, inputs: Any, weights: Any) -> Any:
        """With VNNI each word sums its four bytes' products. Otherwise each of its halves sums two."""
        builder = self._builder
        if self._sums_words:
            return self._call(_VNNI, self.words, sums, inputs, weights)
        halves = builder.add(builder.bitcast(sums, self.halves), self._pair_products(inputs, weights))
        return builder.bitcast(halves, self.words)

    def _call(self, name: str, result: Any, *operands: Any) -> Any:
        kind = ir.FunctionType(result, [own.type for own in operands])
        return self._builder.call(cgutils.get_or_insert_function(self._builder.module, kind, name), operands)

    def _pair_products(self, inputs: Any, weights: Any) -> Any:
        builder = self._builder
        if self._name:
            in_bytes = ir.VectorType(_BYTE, BYTES * self.width)
            return self._call(
                self._name, self.halves, *(builder.bitcast(own, in_bytes) for own in (inputs, weights))
            )
        both, eight = [builder.bitcast(own, self.halves) for own in (inputs, weights)], self.halves(8)
        low = builder.mul(*(builder.ashr(builder.shl(own, eight), eight) for own in both))
        return builder.add(low, builder.mul(*(builder.ashr(own, eight) for own in both)))

    def activations(self, low: Any, high: Any, scales: Any) -> Any:
        """Of two units at once, in the two halves of each word."""
        builder, count = self._builder, self.halves.count

        def side_by_side(first: Any, second: Any) -> Any:
            places = ir.VectorType(_WORD, count)([place + place % 2 * count for place in range(count)])
            return builder.shuffle_vector(
                *(builder.bitcast(own, self.halves) for own in (first, second)), places
            )

        sums = side_by_side(low, builder.shl(high, self.words(16)))
        if not self._sums_words:
            sums = builder.add(sums, side_by_side(builder.lshr(low, self.words(16)), high))
        sums = builder.select(builder.icmp_signed("<", sums, self.halves(0)), self.halves(0), sums)
        # With both doubled, the upper half of the product is the product less its last 14 bits.
        doubled, wide = (sums, builder.bitcast(self.spread(scales), self.halves)), ir.VectorType(_WORD, count)
        product = builder.mul(*(builder.zext(builder.add(own, own), wide) for own in doubled))
        value, limit = builder.trunc(builder.lshr(product, wide(16)), self.halves), self.halves(LARGEST_BYTE)
        return builder.bitcast(
            builder.select(builder.icmp_unsigned(">", value, limit), limit, value), self.words
        )


@intrinsic
def four_units(_context: Any, layer: Any, first: Any, inputs: Any, lane: Any, outputs: Any) -> Any:
    """Work out units `first` to `first + 3` for 32 lanes, into the bytes of row `first // 4` of `outputs`.

    `layer` has a row for each unit: a word of weights for each row of `inputs`, its bias, and its scale,
    which is at most `LARGEST_SCALE`.
    A unit gives `(weights @ inputs + bias) * scale >> SCALE_BITS`, cut to between 0 and 127.
    """

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        vectors, index = _Vectors(context, builder), cgutils.intp_t
        arrays = {at: array_of(context, builder, signature.args[at], arguments[at]) for at in (0, 2, 4)}
        height = builder.extract_value(arrays[2].shape, 0)

        def address(array: int, row: Any, column: Any, kind: Any) -> Any:
            found = cgutils.get_item_pointer(
                context, builder, signature.args[array], arrays[array], [row, column]
            )
            return builder.bitcast(found, kind.as_pointer())

        def of_unit(unit: int, column: Any) -> Any:
            return builder.load(address(0, builder.add(arguments[1], index(unit)), column, _WORD))

        def sums_of(units: Sequence[int], lanes: list[Any]) -> list[list[Any]]:
            biases = (vectors.spread(builder.and_(of_unit(unit, height), _WORD(0xFFFF))) for unit in units)
            sums = [[cgutils.alloca_once_value(builder, bias) for _ in lanes] for bias in biases]
            with cgutils.for_range(builder, height) as loop:
                loaded = [builder.load(address(2, loop.index, at, vectors.words), align=4) for at in lanes]
                for unit, own in zip(units, sums, strict=True):
                    weights = vectors.spread(of_unit(unit, loop.index))
                    for total, words in zip(own, loaded, strict=True):
                        builder.store(vectors.add_products(builder.load(total), words, weights), total)
            return [[builder.load(total) for total in own] for own in sums]

        def outputs_of(units: Sequence[int], lanes: list[Any]) -> Iterator[list[Any]]:
            sums = sums_of(units, lanes)
            for at in range(0, len(units), 2):
                low, high = (of_unit(unit, builder.add(height, index(1))) for unit in units[at : at + 2])
                scales = builder.or_(low, builder.shl(high, _WORD(16)))
                yield [vectors.activations(a, b, scales) for a, b in zip(*sums[at : at + 2], strict=True)]

        lanes = [builder.add(arguments[3], index(start)) for start in range(0, LANES_AT_ONCE, vectors.width)]
        step, paired = _SUMS_AT_ONCE // len(lanes), (0, 2, 1, 3)
        even, odd = (own for at in range(0, BYTES, step) for own in outputs_of(paired[at : at + step], lanes))
        for at, low, high in zip(lanes, even, odd, strict=True):
            packed = builder.or_(low, builder.shl(high, vectors.words(8)))
            builder.store(
                packed, address(4, builder.lshr(arguments[1], index(2)), at, vectors.words), align=4
            )

    return types.void(layer, types.intp, inputs, types.intp, outputs), emit
