"""The hidden tiles as a player imagines them: the other hands, and what is asleep."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simdom.bots.search.layouts import count_each, deal_unseen
from simdom.engine.lanes import LANES, Words, new_rows
from simdom.engine.policy import Turn
from simdom.engine.randomness import Purpose
from simdom.engine.table import Needs, Setting, Table


class Worlds(NamedTuple):
    """Imagined layouts of the tiles, for each of a table's lanes in turn."""

    lanes: Words
    numbers: Words  # counted from 0 within each lane
    hidden: Words  # a row for each position's hand, and one for the tiles asleep
    weights: NDArray[np.float64]

    def only(self, chosen: Any) -> "Worlds":
        return Worlds._make(np.ascontiguousarray(part[..., chosen]) for part in self)


class Imagination:
    """A table on which to play imagined deals."""

    needs = Needs.RECORD

    def __init__(self, setting: Setting) -> None:
        self.table, self.random = Table(setting, self.needs), new_rows(4, setting.word)

    def load(self, turn: Turn, worlds: Worlds) -> Table:
        self.table.copy_public(turn.table, worlds.lanes, turn.number)
        self.table.hidden[:, : self.table.size] = worlds.hidden
        self.table.board.stream[: self.table.size] = worlds.numbers
        return self.table


class ImaginationWithClues(Imagination):
    needs = Needs.CLUES


def blocks(size: int) -> list[slice]:
    return [slice(start, start + LANES) for start in range(0, size, LANES)]


def count_layouts(turn: Turn, lanes: Words) -> NDArray[np.float64]:
    """Exact below 2**53. Double-nine can have 10**24."""
    return count_each(turn.table.board, turn.hand, turn.position, turn.table.setting.rules.hand_size, lanes)


def imagine(turn: Turn, lanes: Words, samples: int) -> Worlds:
    """For each lane, `samples` layouts that fit every pass, or each of them once if there are no more."""
    sizes = np.minimum(count_layouts(turn, lanes), samples).astype(np.int64)
    numbers = (np.arange(sizes.sum()) - np.repeat(np.cumsum(sizes) - sizes, sizes)).astype(np.int32)
    hidden = np.zeros((len(turn.table.hidden), len(numbers)), turn.table.setting.word)
    worlds = Worlds(np.repeat(lanes, sizes), numbers, hidden, np.ones(len(numbers)))
    imagination = turn.table.workspace(Imagination)
    for block in blocks(len(numbers)):
        part = worlds.only(block)
        part.hidden[turn.position] = turn.hand[part.lanes]
        table = imagination.load(turn, part)
        table.draw(Purpose.IMAGINED_HANDS, turn.number, imagination.random)
        hand_size, random = table.setting.rules.hand_size, imagination.random
        deal_unseen(table.board, table.hidden, turn.position, hand_size, part.lanes, random, samples)
        worlds.hidden[:, block] = table.hidden[:, : table.size]
    return worlds
