"""The seam between the engine and the bots."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simdom.compiled.blocks import BLOCK_LANES
from simdom.engine.lanes import Words
from simdom.engine.table import Needs, Setting, Table


class Follower(NamedTuple):
    """All that a policy's `narrow` does, as kernels, which the turn loop can call without Python."""

    # Each takes the board, the mover's hands and position, the size of a hand, the lanes in use, and `tools`.
    leads: Callable[..., None]
    follows: Callable[..., None]
    decides: bool  # whether `follows` leaves each end one candidate at most
    tools: Any = ()
    block: int = BLOCK_LANES  # how many lanes to give it at a time

    def narrow(self, turn: "Turn") -> None:
        table, kernel = turn.table, self.follows if turn.number else self.leads
        kernel(table.board, turn.hand, turn.position, table.setting.rules.hand_size, table.size, self.tools)


class Turn(NamedTuple):
    """One turn in every lane of a table. Turn 0 is the lead."""

    table: Table
    number: int

    @property
    def position(self) -> int:
        return self.number & 3

    @property
    def hand(self) -> Words:
        return self.table.hands[self.number & 3]


@dataclass(frozen=True)
class OpeningQuestion:
    """A yes-or-no question before the lead, put to one player in each of several deals."""

    setting: Setting
    hands: Words
    seats: Words
    slots: Words
    deals: Words
    scores: Words  # two rows, by team
    due: Words  # a seat or `HOLDER`, in any deal but a match's first


class Policy:
    """A way to play, for many lanes at once. This base leaves every choice to chance, and says yes.

    A policy keeps no state: lanes move, and threads share it.
    """

    needs = Needs.NOTHING
    # A gathered policy gets a copy of just those lanes in which it has a choice, with the other hands
    # left out. Any other policy is run on every lane, and must be cheap.
    gathered = False

    @property
    def sees_all_hands(self) -> bool:
        return False

    def narrow(self, turn: Turn) -> None:
        """Drop moves from the board's `on_left` and `on_right`. The engine picks among the rest at random."""

    def follower(self, table: Table) -> Follower | None:
        """Its `narrow` as kernels, or None if that needs Python."""
        return None

    def wants_open(self, question: OpeningQuestion) -> NDArray[np.bool_]:
        return np.ones(len(question.hands), bool)

    def wants_redeal(self, question: OpeningQuestion) -> NDArray[np.bool_]:
        return np.ones(len(question.hands), bool)
