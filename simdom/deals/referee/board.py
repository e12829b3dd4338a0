"""A deal in play that changes in place. It looks moves up, so that long files are refereed quickly."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from simdom.deals.results.replay import LaidTiles
from simdom.game.moves import Hands
from simdom.game.position import Position
from simdom.rules.model import Rules
from simdom.tiles import SEATS, Mask, Move, Tile

_ANY_RULES = Rules()


class Step(NamedTuple):
    """A move, and the ends that it leaves."""

    move: Move
    tile: Mask
    left: Mask
    right: Mask


@cache
def steps(tile: Tile, left: Mask, right: Mask) -> tuple[Step, ...]:
    """The ways to lay a tile against these ends, which are 0 before the lead."""
    bit, history = 1 << tile.number, (None,) if left else ()
    before = Position(_ANY_RULES, (bit, bit, bit, bit), 0, 1, False, history, left, right)
    return tuple(Step(move, bit, (after := before.play(move)).left, after.right) for move in before.legal)


class Board:
    __slots__ = ("hands", "history", "left", "opener", "right", "seat")

    def __init__(self, hands: Hands, opener: int) -> None:
        self.hands, self.opener, self.seat = list(hands), opener, opener
        self.history: list[Move | None] = []
        self.left = self.right = 0

    @property
    def can_play(self) -> bool:
        return not self.history or self.hands[self.seat] & (self.left | self.right) != 0

    def take(self, step: Step | None) -> "Board":
        """Lay a tile, or pass. Nothing is checked."""
        if step:
            self.hands[self.seat] ^= step.tile
            self.left, self.right = step.left, step.right
        self.history.append(step.move if step else None)
        self.seat = (self.seat + 1) % SEATS
        return self

    def play(self, move: Move | None) -> None:
        ways = steps(move.tile, self.left, self.right) if move else ()
        self.take(next((way for way in ways if way.move == move), None))

    def copy(self) -> "Board":
        a, b, c, d = self.hands
        other = Board((a, b, c, d), self.opener)
        other.history, other.left, other.right, other.seat = [*self.history], self.left, self.right, self.seat
        return other

    def position(self) -> Position:
        a, b, c, d = self.hands
        history = tuple(self.history)
        return Position(_ANY_RULES, (a, b, c, d), self.opener, 1, False, history, self.left, self.right)


def line_of(moves: Sequence[Move | None]) -> LaidTiles:
    line: LaidTiles = []
    for turn, move in enumerate(moves):
        if move and move.end is None:
            line.append((move.tile.low, move.tile.high, turn))
        elif move and move.end == line[-1][1]:
            line.append((line[-1][1], move.tile.pips - line[-1][1], turn))
        elif move:
            line.insert(0, (move.tile.pips - line[0][0], line[0][0], turn))
    return line
