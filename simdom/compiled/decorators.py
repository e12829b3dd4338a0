"""Python calls a kernel. It, or a `stage` of it, loops over lanes and calls `inlined` code for each."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba import types

from simdom.compiled.families import Family, family_of, register, source_files
from simdom.compiled.internals import event, linked
from simdom.compiled.records import Record
from simdom.compiled.speed import keep_on_disk, options_for
from simdom.tiles import TILE_SETS

Function = TypeVar("Function", bound=Callable[..., Any])

_SETS_BY_WORD = {tile_set.word_bits // 8: tile_set for tile_set in TILE_SETS.values()}


def kernel(function: Function) -> Function:
    """For a loop that knows nothing of tiles. It is compiled on first use, and cached on disk."""
    return cast(Function, Kernel(function, by_set=False))


def tile_kernel(function: Function) -> Function:
    """A kernel for each set of tiles. The words of its first record or array tell which is in play."""
    return cast(Function, Kernel(function, by_set=True))


def disjoint_kernel(function: Function) -> Function:
    """An `unallocating_kernel` that is never handed two arguments which share memory that it writes.

    Its loops then start without checks for overlap, which on a block of lanes cost as much as the work.
    """
    return cast(Function, Kernel(function, by_set=True, role="disjoint"))


def unallocating_kernel(function: Function) -> Function:
    """A `tile_kernel` that cannot allocate, and so need not count references to its arrays at every call."""
    return cast(Function, Kernel(function, by_set=True, role="unallocating"))


class Kernel:
    """A compiled function that Python calls. Other threads run while it does."""

    def __init__(self, function: Callable[..., Any], by_set: bool, role: str = "kernel") -> None:
        self._by_set, self._by_word = by_set, dict[int, Any]()
        register(self, function, partial(_dispatcher, source_files(function), role))

    def __call__(self, *arguments: Any) -> Any:
        """Kernels are called for every turn, so this makes no call of its own to find the one for the set."""
        word_bytes = 0
        for argument in arguments if self._by_set else ():
            if type(argument) is Record or type(argument) is np.ndarray:
                word_bytes = argument.itemsize
                break
        return (self._by_word.get(word_bytes) or self.compiled(word_bytes))(*arguments)

    def compiled(self, word_bytes: int) -> Any:
        if word_bytes not in self._by_word:
            self._by_word[word_bytes] = family_of(_SETS_BY_WORD.get(word_bytes)).own(self)
        return self._by_word[word_bytes]


def _dispatcher(sources: frozenset[Path], role: str, function: Any, _family: Family) -> Any:
    jit = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options_for(role))
    dispatcher = jit(function)
    keep_on_disk(dispatcher, sources, function.__qualname__)
    return dispatcher


def inlined(function: Function) -> Function:
    """Let kernels call a function of one position, which cannot allocate and stays callable as plain Python.

    Numba widens integer arithmetic to 64 bits, which would halve the lanes in a vector. Here every integer
    argument and result is cut back to the set's word, so the rules can be written without casts. Only a
    lane's index from `each` stays wide.
    """
    register(function, function, _inline)
    return function


def inlined_32(function: Function) -> Function:
    """As `inlined`, but its words have 32 bits whatever the tiles."""
    plain = family_of(None)
    register(
        function, function, lambda copy, own: _inline(copy, own) if own is plain else plain.own(function)
    )
    return function


def stage(function: Function) -> Function:
    """As a `disjoint_kernel` that only kernels call, which spares compiling it by itself."""
    register(function, function, lambda copy, _: linked(copy, types.unliteral, **options_for("stage")))
    return function


def _inline(function: Any, family: Family) -> Any:
    return linked(function, partial(_as_words, family.word), forceinline=True, **options_for("inlined"))


def _as_words(word: Any, kind: Any) -> Any:
    if isinstance(kind, types.Integer) and kind != types.uint64:
        return word
    if isinstance(kind, types.Tuple | types.UniTuple):
        return types.BaseTuple.from_types([_as_words(word, member) for member in kind])
    return types.unliteral(kind)


@contextmanager
def on_compiling(announce: Callable[[], None]) -> Iterator[None]:
    """Call `announce` once if anything inside the block has to be compiled."""

    class Listener(event.Listener):
        announced = False

        def on_start(self, _event: object) -> None:
            if not self.announced:
                self.announced = True
                announce()

        def on_end(self, _event: object) -> None:
            pass

    with event.install_listener("numba:compile", Listener()):
        yield
