"""The little that the rest of simdom needs to know about Numba."""

from simdom.compiled.bits import add, count, lowest, pick, rotate_left, word
from simdom.compiled.decorators import inlined, kernel, on_compiling
from simdom.compiled.records import Record

__all__ = [
    "Record",
    "add",
    "count",
    "inlined",
    "kernel",
    "lowest",
    "on_compiling",
    "pick",
    "rotate_left",
    "word",
]
