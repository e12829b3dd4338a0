"""Straight-line arithmetic on vectors of lanes, for work with too many rows for the compiler to vectorise.

A function marked `in_vectors` runs once, as plain Python, while its kernel is compiled. Its lists and loops
leave no trace: each operation on a `Vector` writes one instruction, and the values stay in registers. It may
call `inlined` functions that have no `if`.
"""

from collections.abc import Callable
from functools import reduce
from itertools import zip_longest
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from simdom.compiled.families import register
from simdom.compiled.internals import cgutils, has_feature

# What the layers of a network take at a time.
LANES_AT_ONCE = 32

_BYTE, _WORD, _FLOAT = ir.IntType(8), ir.IntType(32), ir.FloatType()
_EVERY_BYTE = 0x01010101

Operator = Callable[["Vector", Any], "Vector"]


def spread(builder: Any, value: Any, width: int) -> Any:
    first = builder.insert_element(ir.VectorType(value.type, width)(None), value, _WORD(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_WORD, width)(None))


def _bitwise(instruction: str) -> Operator:
    def operate(self: "Vector", other: Any) -> "Vector":
        emit = getattr(self.builder, instruction)
        return self._with(*(emit(*both) for both in self._paired(self, other)))

    return operate


def _arithmetic(instruction: str, is_reflected: bool = False) -> Operator:
    def operate(self: "Vector", other: Any) -> "Vector":
        ((a, b),) = self._paired(*[self, other][:: -1 if is_reflected else 1])
        return self._with(getattr(self.builder, "f" * (a.type.element == _FLOAT) + instruction)(a, b))

    return operate


def _comparison(sign: str) -> Operator:
    def compare(self: "Vector", other: Any) -> "Vector":
        builder, pairs = self.builder, self._paired(self, other)
        if pairs[1:]:  # masks, which are equal or not
            pairs = [(reduce(builder.or_, (builder.xor(*both) for both in pairs)), self._of(_WORD)(0))]
        ((a, b),) = pairs
        return self._with(
            (builder.fcmp_ordered if a.type.element == _FLOAT else builder.icmp_signed)(sign, a, b)
        )

    return compare


class Vector:
    """Truths, whole numbers, floats or masks of tiles. A float is mixed only with floats and constants.

    Floats are never fused, so every processor agrees. A mask of 64 bits is held as two halves, so that all
    the work on double-nine has as many lanes to an instruction as on double-six.
    """

    __array_ufunc__ = None  # so that a NumPy constant on the left leaves the operation to this class

    def __init__(self, builder: Any, *parts: Any, counts_bits: bool) -> None:
        self.builder, self.parts, self._counts_bits = builder, parts, counts_bits

    __and__ = __rand__ = _bitwise("and_")
    __or__ = __ror__ = _bitwise("or_")
    __xor__ = __rxor__ = _bitwise("xor")
    __add__, __radd__ = _arithmetic("add"), _arithmetic("add", True)
    __sub__, __rsub__ = _arithmetic("sub"), _arithmetic("sub", True)
    __mul__ = __rmul__ = _arithmetic("mul")
    __truediv__, __lshift__, __rshift__ = map(_arithmetic, ("div", "shl", "lshr"))
    __eq__, __ne__, __lt__ = map(_comparison, ("==", "!=", "<"))  # type: ignore[assignment]
    __hash__ = None  # type: ignore[assignment]

    def __invert__(self) -> "Vector":
        return self._with(*map(self.builder.not_, self.parts))

    def __bool__(self) -> bool:
        raise TypeError("The lanes of a vector cannot branch: use pick.")

    def pick(self, yes: Any, no: Any) -> "Vector":
        return self._with(*(self.builder.select(*self.parts, *both) for both in self._paired(yes, no)))

    def at_most(self, limit: Any) -> "Vector":
        return (self < limit).pick(self, limit)

    def at_least(self, limit: Any) -> "Vector":
        return (self._like(limit) < self).pick(self, limit)

    def bit_count(self) -> "Vector":
        if self._counts_bits:
            return self._with(reduce(self.builder.add, (self._call("ctpop", own) for own in self.parts)))
        # One product adds up the counts of a word's bytes, in fewer steps than LLVM's way.
        in_bytes = (self.builder.bitcast(own, ir.VectorType(_BYTE, 4 * own.type.count)) for own in self.parts)
        counts = reduce(self.builder.add, (self._call("ctpop", own) for own in in_bytes))
        return self._with(self.builder.bitcast(counts, self._of(_WORD))) * _EVERY_BYTE >> 24

    def real(self) -> "Vector":
        (value,) = self.parts
        return (
            self if value.type.element == _FLOAT else self._with(self.builder.sitofp(value, self._of(_FLOAT)))
        )

    def whole(self) -> "Vector":
        return self._with(self.builder.fptosi(*self.parts, self._of(_WORD)))

    def root(self) -> "Vector":
        return self._with(self._call("sqrt", *self.parts))

    def _with(self, *parts: Any) -> "Vector":
        return Vector(self.builder, *parts, counts_bits=self._counts_bits)

    def _of(self, element: Any) -> Any:
        return ir.VectorType(element, self.parts[0].type.count)

    def _call(self, name: str, value: Any) -> Any:
        kind = value.type
        suffix = f"v{kind.count}{kind.element.intrinsic_name}"
        signature = ir.FunctionType(kind, [kind])
        function = cgutils.get_or_insert_function(self.builder.module, signature, f"llvm.{name}.{suffix}")
        return self.builder.call(function, [value])

    def _like(self, value: Any) -> "Vector":
        if isinstance(value, Vector):
            return value
        if not hasattr(value, "__index__"):
            return self._with(self._of(_FLOAT)(float(value)))
        halves = [int(value)] if -(2**31) <= value < 2**31 else [value & 0xFFFFFFFF, value >> 32 & 0xFFFFFFFF]
        return self._with(*(self._of(_WORD)(int(own)) for own in halves))

    def _paired(self, first: Any, second: Any) -> list[tuple[Any, Any]]:
        """The parts of two operands, side by side. A mask with no upper half has no tiles there."""
        return [*zip_longest(self._like(first).parts, self._like(second).parts, fillvalue=self._of(_WORD)(0))]


class Rows:
    """One vector's lanes of a record: `rows["lacks", 2]`, or `rows["unseen"]` for a single row."""

    def __init__(self, context: Any, builder: Any, kind: Any, record: Any, lane: Any, width: int) -> None:
        self._context, self._builder, self._kind = context, builder, kind
        self._record, self._lane, self._width = record, lane, width

    def _address(self, key: str | tuple[str, int]) -> Any:
        name, row = (key, 0) if isinstance(key, str) else key
        field, builder = self._kind.typeof(name), self._builder
        element = self._context.get_data_type(field.dtype)
        first = cgutils.get_record_member(builder, self._record, self._kind.offset(name), element)
        at = builder.gep(first, [builder.add(self._lane, self._lane.type(row * field.shape[-1]))])
        return builder.bitcast(at, ir.VectorType(element, self._width).as_pointer())

    def vector(self, *parts: Any) -> Vector:
        return Vector(self._builder, *parts, counts_bits=has_feature(self._context, "avx512vpopcntdq"))

    def __getitem__(self, key: str | tuple[str, int]) -> Any:
        builder, words = self._builder, ir.VectorType(_WORD, self._width)
        value = builder.load(self._address(key), align=4)
        if value.type.element in (_WORD, _FLOAT):
            return self.vector(value)
        both = builder.bitcast(value, ir.VectorType(_WORD, 2 * self._width))
        places = (words(list(range(half, 2 * self._width, 2))) for half in range(2))
        return self.vector(*(builder.shuffle_vector(both, both, own) for own in places))

    def __setitem__(self, key: str | tuple[str, int], vector: Vector) -> None:
        """Only into a row of 32 bits."""
        self._builder.store(*vector.parts, self._address(key), align=4)


def in_vectors(function: Callable[..., None]) -> Callable[..., None]:
    """For `function(rows, words)`, a kernel passes a record, named words, and a multiple of 16 lanes."""

    def make(copy: Any, _family: object) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
            (record, words, lanes), width = arguments, 16 if has_feature(context, "avx512f") else 8
            spreads = [spread(builder, own, width) for own in cgutils.unpack_tuple(builder, words)]
            with cgutils.for_range_slice(builder, lanes.type(0), lanes, lanes.type(width)) as (lane, _):
                rows = Rows(context, builder, signature.args[0], record, lane, width)
                copy(rows, signature.args[1].instance_class(*map(rows.vector, spreads)))

        return intrinsic(lambda _, record, words, lanes: (types.void(record, words, types.intp), emit))

    register(function, function, make)
    return function
