"""One source, compiled once for each set of tiles, and only when that set is played.

The rules are written with the constants of `simdom.tiles`, which are double-nine's, and so hold as plain
Python for any tiles. A family is a copy of the compiled functions in which those constants are one set's own.
Double-six then has 32-bit words and short loops, and so twice as many lanes in a vector.
"""

import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import CellType, CodeType, FunctionType
from typing import Any

from numba import types

from simdom.tiles import DOUBLE_NINE_SET, TileSet

_SIZED = DOUBLE_NINE_SET.constants().keys()
# By the id of each compiled thing: itself, its function, and how a family makes its own from a copy of that.
_RECIPES: dict[int, tuple[object, Any, Callable[[Any, "Family"], Any]]] = {}
_MAKING = threading.RLock()


def register(written: object, function: Any, make: Callable[[Any, "Family"], Any]) -> None:
    _RECIPES[id(written)] = written, function, make


def source_files(function: Any) -> frozenset[Path]:
    """Its own, and those of the compiled functions that it closes over, which its module need not import."""
    held = (id(cell.cell_contents) for cell in function.__closure__ or ())
    others = (source_files(_RECIPES[own][1]) for own in held if own in _RECIPES)
    return frozenset([Path(function.__code__.co_filename)]).union(*others)


class Family:
    """With no set, it is for code that knows nothing of tiles."""

    def __init__(self, tile_set: TileSet | None) -> None:
        self._constants = tile_set.constants() if tile_set else None
        self._suffix = f"_double_{tile_set.top}" if tile_set else ""
        self.word = types.int64 if tile_set and tile_set.word_bits > 32 else types.int32
        self._members: dict[int, Any] = {}

    def own(self, thing: Any) -> Any:
        """What stands for `thing` in this family's code."""
        if id(thing) not in _RECIPES:
            return thing
        with _MAKING:
            if id(thing) not in self._members:
                _, function, make = _RECIPES[id(thing)]
                copy = self._copy(function)
                self._members[id(thing)] = make(copy, self)  # before what it calls, which may be itself
                self._translate(copy)
            return self._members[id(thing)]

    def _copy(self, function: FunctionType) -> FunctionType:
        cells = tuple(CellType(self.own(cell.cell_contents)) for cell in function.__closure__ or ())
        copy = FunctionType(function.__code__, dict(function.__globals__), closure=cells)
        copy.__qualname__ = function.__qualname__ + self._suffix
        return copy

    def _translate(self, copy: FunctionType) -> None:
        scope = copy.__globals__
        for name in scope.keys() & _names_in(copy.__code__):
            if name not in _SIZED:
                scope[name] = self.own(scope[name])
            elif self._constants:
                scope[name] = self._constants[name]
            else:
                raise TypeError(f"{copy.__qualname__} uses {name}, so only a tile_kernel can call it.")


def _names_in(code: CodeType) -> set[str]:
    """With those in its comprehensions."""
    return {*code.co_names}.union(*(_names_in(own) for own in code.co_consts if isinstance(own, CodeType)))


@cache
def _family(tile_set: TileSet | None) -> Family:
    return Family(tile_set)


def family_of(tile_set: TileSet | None) -> Family:
    with _MAKING:
        return _family(tile_set)
