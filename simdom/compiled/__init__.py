"""The little that the rest of simdom needs to know about Numba."""

from simdom.compiled.bits import add, count, each, highest, lowest, pick, quotient, rotate_left, word
from simdom.compiled.decorators import (
    disjoint_kernel,
    inlined,
    inlined_32,
    kernel,
    on_compiling,
    stage,
    tile_kernel,
    unallocating_kernel,
)
from simdom.compiled.records import Record

__all__ = [
    "Record", "add", "count", "disjoint_kernel", "each", "highest", "inlined", "inlined_32", "kernel",
    "lowest", "on_compiling", "pick", "quotient", "rotate_left", "stage", "tile_kernel",
    "unallocating_kernel", "word",
]  # fmt: skip
