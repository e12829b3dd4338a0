"""Memory for lanes: named rows of words, with one column for each lane."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from simdom.compiled import Record, kernel
from simdom.compiled.masks import MASK_LANES, bits_above, first_bit

Words: TypeAlias = NDArray[np.int32]

LANES = 16384
_CACHE_LINE = 64
# Rows a multiple of 4 KiB apart would compete for the same few cache sets.
_STRIDE = LANES + _CACHE_LINE
_ROW_BYTES = _STRIDE * np.int32().itemsize


def layout(**heights: int) -> np.dtype:
    """A record of named rows. A height above 1 makes a block of rows, as for the four positions."""
    shapes = {name: (height, _STRIDE) if height > 1 else (_STRIDE,) for name, height in heights.items()}
    return np.dtype([(name, np.int32, shape) for name, shape in shapes.items()])


def rows_before(fields: np.dtype, name: str) -> int:
    assert fields.fields is not None
    return fields.fields[name][1] // _ROW_BYTES


def new_rows(height: int, dtype: DTypeLike = np.int32) -> NDArray[Any]:
    """Zeroed rows that each start on a cache line."""
    size = height * _STRIDE * np.dtype(dtype).itemsize
    raw = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -raw.ctypes.data % _CACHE_LINE
    return raw[start : start + size].view(dtype).reshape(height, _STRIDE)


def new_record(fields: np.dtype) -> Record:
    return Record(fields, new_rows(fields.itemsize // _ROW_BYTES))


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
def list_lanes(row: Words, start: int, stop: int, above: int, at_most: int, lanes: Words, found: int) -> int:
    """Add to the `found` in `lanes` those whose value, unsigned, lies in a range. Returns the new count."""
    for first in range(start, stop, MASK_LANES):
        bits = bits_above(row, first, above) & ~bits_above(row, first, at_most)
        bits &= -1 if stop - first >= MASK_LANES else (1 << stop - first) - 1
        while bits:
            lanes[np.uint64(found)] = first + first_bit(bits)
            bits, found = bits & (bits - 1), found + 1
    return found


def flagged(flags: Words, n: int) -> Words:
    """The lanes whose flag is not 0."""
    lanes = np.empty(n, np.int32)
    return lanes[: list_lanes(flags, 0, n, 0, -1, lanes, 0)]
