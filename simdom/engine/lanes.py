"""Memory for lanes: named rows of words, with one column for each lane."""

from itertools import takewhile
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from simdom.compiled import Record, kernel
from simdom.compiled.masks import MASK_LANES, list_within

# Of 32 bits, or of 64 where they may hold tiles of double-nine.
Words: TypeAlias = NDArray[Any]

LANES = 16384
_CACHE_LINE = 64
# Rows a multiple of 4 KiB apart would compete for the same few cache sets.
_STRIDE = LANES + _CACHE_LINE


class Layout:
    """Named rows. A height above 1 makes a block of rows, as for the four positions."""

    def __init__(self, **heights: int) -> None:
        self._words, self._stride = heights, _STRIDE
        self._narrow, self._floats = dict[str, int](), dict[str, int]()

    def and_narrow(self, **heights: int) -> "Layout":
        """With more rows, which have 32 bits whatever the tiles."""
        self._narrow = heights
        return self

    def and_floats(self, **heights: int) -> "Layout":
        self._floats = heights
        return self

    def for_lanes(self, lanes: int) -> "Layout":
        self._stride = lanes + _CACHE_LINE // 4
        return self

    def rows_before(self, name: str) -> int:
        """How many rows of the same width come before this one."""
        heights = self._words if name in self._words else self._narrow
        return sum(heights[other] for other in takewhile(name.__ne__, heights))

    def new(self, word: DTypeLike = np.int32) -> Record:
        """A zeroed record. Besides each row by name, it has all the word `rows` and all `narrow_rows`."""
        kinds = (self._words, word), (self._floats, np.float32), (self._narrow, np.int32)
        blocks = [
            (name, kind, (height, self._stride) if height > 1 else (self._stride,))
            for heights, kind in kinds
            for name, height in heights.items()
        ]
        fields = np.dtype(blocks)
        memory = new_rows(fields.itemsize // 4 // self._stride, stride=self._stride)
        words = memory[: sum(self._words.values()) * np.dtype(word).itemsize // 4]
        record = Record(fields, memory, words.view(word).reshape(-1, self._stride))
        vars(record)["narrow_rows"] = memory[len(memory) - sum(self._narrow.values()) :]
        return record


def new_rows(height: int, dtype: DTypeLike = np.int32, stride: int = _STRIDE) -> NDArray[Any]:
    """Zeroed rows that each start on a cache line."""
    size = height * stride * np.dtype(dtype).itemsize
    raw = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -raw.ctypes.data % _CACHE_LINE
    return raw[start : start + size].view(dtype).reshape(height, stride)


@kernel
def gather(source: NDArray[Any], lanes: Words, target: NDArray[Any]) -> None:
    """`target[:, :len(lanes)] = source[:, lanes]`"""
    for row in range(len(source)):
        for k in range(len(lanes)):
            target[row, k] = source[row, np.uint32(lanes[k])]


@kernel
def scatter(source: NDArray[Any], lanes: Words, target: NDArray[Any]) -> None:
    """`target[:, lanes] = source[:, :len(lanes)]`"""
    for row in range(len(source)):
        for k in range(len(lanes)):
            target[row, np.uint32(lanes[k])] = source[row, k]


@kernel
def list_lanes(row: Words, n: int, above: int, at_most: int, lanes: Words, found: int) -> int:
    """Add to the `found` in `lanes` those whose value, unsigned, lies in a range. Returns the new count."""
    for first in range(0, n, MASK_LANES):
        found = list_within(row, first, n, above, at_most, lanes, found)
    return found


def flagged(flags: Words, n: int) -> Words:
    """The lanes whose flag is not 0."""
    lanes = np.empty(n + MASK_LANES, np.int32)
    return lanes[: list_lanes(flags, n, 0, -1, lanes, 0)]
