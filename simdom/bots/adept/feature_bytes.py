"""How a count, a truth or a chance becomes a byte. The scales give every feature about the same spread."""

from typing import Any, TypeAlias

from simdom.compiled import inlined
from simdom.compiled.byte_layer import LARGEST_BYTE
from simdom.compiled.vectors import Vector
from simdom.tiles import SUIT_COUNT

# A vector, which the rules' functions take in place of a number or a mask.
Lanes: TypeAlias = Any

YES, EACH, SURE = 24, 8, 48  # a truth, one of a count, and certainty


def packed(a: Lanes, b: Lanes, c: Lanes, d: Lanes) -> Vector:
    """Four features in one word. Each is from 0 to 127."""
    return a | b << 8 | c << 16 | d << 24


def byte_of(features: Vector, place: int) -> Vector:
    return features >> 8 * place & 0xFF


def as_byte(value: Vector, times: int) -> Vector:
    return (value.real() * float(times)).at_least(0.0).at_most(float(LARGEST_BYTE)).whole()


def tiles_byte(tiles: Vector) -> Vector:
    return tiles.bit_count() * EACH


def truth_byte(truth: Lanes) -> Vector:
    return truth.pick(YES, 0)


@inlined
def pips_byte(pips: Lanes, times: int) -> Vector:
    """On the same scale for either set."""
    return as_byte(pips.real() * (6 / (SUIT_COUNT - 1)), times)
