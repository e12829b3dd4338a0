"""The state of a deal in every lane: what is public, and what is hidden."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from simdom.engine.lanes import Layout, Words, gather, new_rows, scatter
from simdom.engine.randomness import Dice, Purpose, dice_for, draw_alone
from simdom.game.bonuses import deal_bonus
from simdom.game.codes import Codes, encode
from simdom.rules.fields import pays_for_passes
from simdom.rules.model import Rules
from simdom.tiles import SEATS, TILE_SETS, TileSet

Room = TypeVar("Room")

# The row of a table's hidden tiles that follows the four hands.
ASLEEP = SEATS

# Blocks of four rows are by position. Lanes are turned so that the opener is position 0, and so one
# position moves in every lane at once.
BOARD = Layout(
    on_left=1,  # the mover's candidate tiles for each end; every lead is in `on_left`
    on_right=1,
    left=1,  # the suit that the last tile left open; 0 before the lead
    right=1,
    unplayed=1,  # tiles not on the line, whether in a hand or asleep; 0 once somebody has gone out
    last_tile=1,
    last_turn=1,
    earned=2,  # pass bonuses in this deal, by side
    first_pass_paid=1,
    opener=1,  # the seat at position 0
    lead=1,
    slot=1,  # the match number, less that of the first match being played
    deal=1,
    stream=1,  # tells apart the redeals, or the imagined versions, of one deal
    due=1,
    scores=2,  # by team, before this deal
    carry=2,  # deals running that nobody won, and the pips left in them
    played=SEATS,
    lacks=SEATS,  # suits passed on
    shown=SEATS,  # suits left open by a position's own tiles
    led=SEATS,  # the first of those; for the opener, both suits of the lead
    passed_up=SEATS,  # suits that were open when a position laid a tile
)
_CANDIDATE_ROWS = BOARD.rows_before("left")
_OF_THE_ENDING = slice(_CANDIDATE_ROWS, BOARD.rows_before("opener"))
_RECORD_ROW, _CLUES_ROW = BOARD.rows_before("played"), BOARD.rows_before("passed_up")


class Needs(IntEnum):
    """How much of the past the engine has to keep. Each level costs speed, and includes those before."""

    NOTHING = 0
    RECORD = 1  # `played`, `lacks`, `shown` and `led`
    CLUES = 2  # `passed_up`
    HISTORY = 3  # every turn, in order


@dataclass(frozen=True)
class Setting:
    """What is the same in every lane."""

    rules: Rules
    seed: int
    first_match: int = 0

    @cached_property
    def codes(self) -> Codes:
        return encode(self.rules)

    @cached_property
    def tile_set(self) -> TileSet:
        return TILE_SETS[self.rules.tile_set]

    @cached_property
    def word(self) -> np.dtype:
        """Wide enough for a mask of the tiles."""
        return np.dtype(f"int{self.tile_set.word_bits}")

    @cached_property
    def dice(self) -> Dice:
        return dice_for(self.seed, self.first_match)

    @cached_property
    def pays_for_passes(self) -> bool:
        return pays_for_passes(self.rules)

    @cached_property
    def deal_bonuses(self) -> Words:
        """From deal 1 on. The last entry stands for all later deals."""
        deals = range(1, len(self.rules.deal_bonuses) + 2)
        return np.array([deal_bonus(self.rules, deal) for deal in deals], np.int32)


class Table:
    """The first `size` lanes are in use."""

    def __init__(self, setting: Setting, needs: Needs) -> None:
        self.setting, self.needs, self.size = setting, needs, 0
        self.board = BOARD.new(setting.word)
        self.rows = self.board.rows[: {Needs.NOTHING: _RECORD_ROW, Needs.RECORD: _CLUES_ROW}.get(needs)]
        self.candidates, self.record = self.rows[:_CANDIDATE_ROWS], self.rows[_RECORD_ROW:]
        self.history = new_rows(setting.tile_set.most_turns if needs == Needs.HISTORY else 0, np.uint8)
        self.hidden = new_rows(SEATS + 1, setting.word)
        self.hands, self.asleep = self.hidden[:SEATS], self.hidden[ASLEEP]
        # For each position, the random word that picks among candidates.
        self.choices = new_rows(SEATS, setting.word)
        self.flags = new_rows(1)[0]
        self._kept: dict[object, Any] = {}

    @cached_property
    def spare(self) -> "Table":
        """Room to work on a few of this table's lanes, side by side."""
        return Table(self.setting, self.needs)

    def workspace(self, make: Callable[[Setting], Room]) -> Room:
        """Scratch memory that `make` allocates once for this table, so that a policy need hold none."""
        return self.kept(make, lambda: make(self.setting))

    def kept(self, key: object, make: Callable[[], Room]) -> Room:
        """What `make` gave the first time that this table was asked for `key`."""
        if key not in self._kept:
            self._kept[key] = make()
        return self._kept[key]

    def draw(self, purpose: Purpose, index: int, out: Words) -> None:
        draw_alone(self.setting.dice, purpose + index, self.board, out, self.size)

    def copy_public(self, source: "Table", lanes: Words, turn: int) -> None:
        """Become a copy of what everybody can see in some lanes of `source`, before `turn`."""
        self.size = len(lanes)
        gather(source.rows[: len(self.rows)], lanes, self.rows)
        if self.needs == Needs.HISTORY:
            gather(source.history[:turn], lanes, self.history)

    def copy_all(self, source: "Table", lanes: Words, turn: int) -> None:
        self.copy_public(source, lanes, turn)
        gather(source.hidden, lanes, self.hidden)
        gather(source.choices, lanes, self.choices)

    def copy_ending(self, target: "Table", lanes: Words, turns: slice) -> None:
        """Write back how the deals that were copied from `target` ended, `turns` later."""
        scatter(self.rows[_OF_THE_ENDING], lanes, target.rows[_OF_THE_ENDING])
        scatter(self.hands, lanes, target.hands)
        if self.needs == Needs.HISTORY:
            scatter(self.history[turns], lanes, target.history[turns])
