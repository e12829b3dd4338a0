"""The few lanes whose deals outlast the rest are copied side by side, and finished there."""

from typing import TypeAlias

import numpy as np

from simdom.compiled import Record, unallocating_kernel
from simdom.compiled.arguments import Bundle
from simdom.compiled.blocks import lane_at
from simdom.compiled.masks import MASK_LANES, list_within
from simdom.engine.lanes import LANES, Words
from simdom.engine.table import ASLEEP, Table
from simdom.game.moves import has

# The list of the lanes set aside, a row of flags, and three parts of a table followed by their copies.
Aside: TypeAlias = tuple[Words, ...]
_PARTS = 3


def room_aside(table: Table, spare: Table) -> Aside:
    def make() -> Aside:
        parts = (part for own in (table, spare) for part in (own.hidden, own.choices, own.rows))
        return Bundle((np.empty(LANES + MASK_LANES, np.int32), table.flags, *parts))

    return table.kept((room_aside, spare is table), make)


@unallocating_kernel
def set_aside(board: Record, aside: Aside, start: int, stop: int, found: int) -> int:
    """Add those of these lanes that are still playing to the `found`, and return the new count."""
    (lanes, flags), parts, before = aside[:2], aside[2:], found
    asleep = parts[0][ASLEEP]
    for i in range(np.uint64(start), np.uint64(stop)):
        flags[i] = has(board.unplayed[i] & ~asleep[i], board.left[i] | board.right[i])
    for first in range(start, stop, MASK_LANES):
        found = list_within(flags, first, stop, 0, -1, lanes, found)
    for part in range(_PARTS):
        source, target = parts[part], parts[part + _PARTS]
        for row in range(len(source)):
            for k in range(np.uint64(before), np.uint64(found)):
                target[row, k] = source[row, lane_at(lanes, k)]
    return found
