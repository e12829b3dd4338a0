"""Straight-line arithmetic on vectors of lanes, for work with too many rows for the compiler to vectorise.

A function marked `in_vectors` runs once, as plain Python, while its kernel is compiled. Its lists and loops
leave no trace: each operation on a `Vector` writes one instruction, and the values stay in registers.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from simdom.compiled.families import register
from simdom.compiled.internals import cgutils, has_feature

# What the layers of a network take at a time.
LANES_AT_ONCE = 32

_FLOAT = ir.FloatType()


def spread(builder: Any, value: Any, width: int) -> Any:
    first = builder.insert_element(ir.VectorType(value.type, width)(None), value, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), width)(None))


def _operator(instruction: str, reflected: bool = False) -> Callable[["Vector", Any], "Vector"]:
    def operate(self: "Vector", other: Any) -> "Vector":
        operands = self.value, other.value if isinstance(other, Vector) else self.value.type(other)
        return Vector(self.builder, getattr(self.builder, instruction)(*operands[:: -1 if reflected else 1]))

    return operate


class Vector:
    """Masks of tiles take `&` and `~`. Floats take arithmetic, unfused, so every processor agrees."""

    def __init__(self, builder: Any, value: Any) -> None:
        self.builder, self.value = builder, value
        self._floats = ir.VectorType(_FLOAT, value.type.count)

    __and__ = _operator("and_")
    __add__, __sub__, __rsub__ = _operator("fadd"), _operator("fsub"), _operator("fsub", reflected=True)
    __mul__, __truediv__ = _operator("fmul"), _operator("fdiv")

    def __invert__(self) -> "Vector":
        return Vector(self.builder, self.builder.not_(self.value))

    def count(self) -> "Vector":
        """How many bits are set, as a float."""
        kind = self.value.type
        name = f"llvm.ctpop.v{kind.count}i{kind.element.width}"
        ctpop = cgutils.get_or_insert_function(self.builder.module, ir.FunctionType(kind, [kind]), name)
        return Vector(self.builder, self.builder.sitofp(self.builder.call(ctpop, [self.value]), self._floats))

    def if_has(self, tile: int, yes: "Vector | float", no: "Vector | float") -> "Vector":
        test = self.builder.icmp_unsigned("!=", (self & tile).value, self.value.type(0))
        both = (own.value if isinstance(own, Vector) else self._floats(own) for own in (yes, no))
        return Vector(self.builder, self.builder.select(test, *both))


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

    def __getitem__(self, key: str | tuple[str, int]) -> Vector:
        return Vector(self._builder, self._builder.load(self._address(key), align=4))

    def __setitem__(self, key: str | tuple[str, int], vector: Vector) -> None:
        self._builder.store(vector.value, self._address(key), align=4)


def in_vectors(function: Callable[..., None]) -> Callable[..., None]:
    """For `function(rows, *floats)`, a kernel passes a record, a tuple, and a multiple of 16 lanes."""

    def make(copy: Any, _family: object) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
            (record, numbers, lanes), width = arguments, 16 if has_feature(context, "avx512f") else 8
            floats = [
                builder.sitofp(number, _FLOAT)
                for number in cgutils.unpack_tuple(builder, numbers, len(signature.args[1]))
            ]
            vectors = [Vector(builder, spread(builder, number, width)) for number in floats]
            with cgutils.for_range_slice(builder, lanes.type(0), lanes, lanes.type(width)) as (lane, _):
                copy(Rows(context, builder, signature.args[0], record, lane, width), *vectors)

        return intrinsic(lambda _, record, numbers, lanes: (types.void(record, numbers, types.intp), emit))

    register(function, function, make)
    return function
