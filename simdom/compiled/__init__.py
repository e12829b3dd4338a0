"""The little that the rest of simdom needs to know about Numba."""

from simdom.compiled.bits import add, count, each, lowest, pick, quotient, rotate_left, word
from simdom.compiled.decorators import inlined, kernel, on_compiling, recursive_kernel
from simdom.compiled.records import Record

__all__ = [
    "Record",
    "add",
    "count",
    "each",
    "inlined",
    "kernel",
    "lowest",
    "on_compiling",
    "pick",
    "quotient",
    "recursive_kernel",
    "rotate_left",
    "word",
]
