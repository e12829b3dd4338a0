"""Word operations that compile to one vector instruction each, and also work as plain Python."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import types

from simdom.compiled.decorators import Function, inlined
from simdom.compiled.families import Family, register
from simdom.compiled.internals import define_instruction
from simdom.compiled.vectors import Vector
from simdom.tiles import WORD_BITS


def _instruction(typed: Callable[[Any], Any], emit: Callable[..., Any]) -> Callable[[Function], Function]:
    """`typed` gives its signature from the type of a word."""

    def make(copy: Any, family: Family) -> Any:
        define_instruction(copy, typed(family.word), emit)
        return copy

    def decorate(function: Function) -> Function:
        register(function, function, make)
        return function

    return decorate


@_instruction(lambda word: word(word), lambda builder, bits: builder.ctpop(bits))
def count(bits: int) -> int:
    """How many bits are set."""
    return (bits if type(bits) is Vector else int(bits)).bit_count()


@_instruction(lambda word: word(types.boolean, word, word), lambda builder, *words: builder.select(*words))
def pick(test: bool, yes: int, no: int) -> int:
    """`yes if test else no` with both sides already evaluated, so that it cannot become a branch."""
    return test.pick(yes, no) if type(test) is Vector else yes if test else no


@_instruction(lambda _: types.int32(types.int32, types.int32), lambda builder, a, b: builder.add(a, b))
def add(a: int, b: int) -> int:
    """Addition that wraps at 32 bits."""
    return (a + b) & 0xFFFFFFFF


def _emit_rotation(builder: Any, bits: Any, by: Any) -> Any:
    return builder.or_(builder.shl(bits, by), builder.lshr(bits, builder.sub(by.type(32), by)))


@_instruction(lambda _: types.int32(types.int32, types.int32), _emit_rotation)
def rotate_left(bits: int, by: int) -> int:
    bits &= 0xFFFFFFFF
    return (bits << by | bits >> 32 - by) & 0xFFFFFFFF


@inlined
def lowest(bits: int) -> int:
    """The lowest set bit alone, or 0."""
    return bits & -bits


@inlined
def highest(bits: int) -> int:
    """The highest set bit alone, or 0."""
    bits |= bits >> WORD_BITS // 2
    for step in range(4, -1, -1):
        bits |= bits >> (1 << step)
    return bits ^ bits >> 1


@inlined
def word(value: int) -> int:
    """Cut a sum or product back to a word before it is compared or shifted."""
    return value


@inlined
def each(lanes: int) -> range:
    """`range(lanes)`, for a loop that hands its index to an `inlined` function."""
    return range(np.uint64(lanes))


@inlined
def quotient(top: int, bottom: int) -> int:
    """Rounded toward 0. It goes through floats, which have a vector division, the same on every processor."""
    return np.int32(np.float32(top) / np.float32(pick(bottom == 0, 1, bottom)))  # type: ignore[return-value]
