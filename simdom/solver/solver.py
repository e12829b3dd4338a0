"""The value of a position and of its moves, when all hands are open and both teams play perfectly."""

import threading
from typing import Any

import numpy as np

from simdom.compiled import Record
from simdom.game.bonuses import deal_bonus
from simdom.game.codes import RuleCodes, encode
from simdom.game.position import Position
from simdom.rules.fields import pays_for_passes
from simdom.solver.aims import POINTS, Aim
from simdom.solver.search import INFINITE, Node, bound_after, new_context
from simdom.tiles import TILE_SETS, Move, TileSet

_STRIDE = 8  # points


class Solver:
    """Values are for team 0. It holds a table of positions, so each thread needs its own."""

    def __init__(self, aim: Aim = POINTS) -> None:
        self.aim = aim
        self._contexts: dict[TileSet, tuple[Record, Any]] = {}

    def value(self, position: Position) -> int:
        """With perfect play from any position, even one at a pass or at the end. The aim must be `POINTS`."""
        if position.is_over:
            points = position.ending().points
            return points[0] - points[1]
        return self.best_move(position)[1] if position.legal else self.value(position.play(None))

    def move_values(self, position: Position) -> dict[Move, int]:
        self._load(position)
        return {move: self._value_after(position, move) for move in position.legal}

    def best_move(
        self, position: Position, among: tuple[Move, ...] = (), due: int | None = None
    ) -> tuple[Move, int]:
        """One best move, and its value. That is quicker than valuing them all.

        `due` is the seat that was due to open, if not the one that did.
        """
        self._load(position, due)
        moves, sign = [*(among or position.legal)], -1 if position.seat % 2 else 1
        # Bisect on the mover's own worth. Whichever move last reached a threshold goes first.
        lower, upper, best = -INFINITE, INFINITE, moves[0]
        while lower < upper:
            wanted, bounds = _between(lower, upper), []
            for move in moves:
                bounds.append(sign * self._bound(position, move, wanted if sign > 0 else 1 - wanted))
                if bounds[-1] >= wanted:
                    lower, best, moves = bounds[-1], move, moves[len(bounds) - 1 :]
                    break
            else:
                upper = max(bounds)
        return best, sign * lower

    def _value_after(self, position: Position, move: Move) -> int:
        lower, upper = -INFINITE, INFINITE
        while lower < upper:
            threshold = _between(lower, upper)
            bound = self._bound(position, move, threshold)
            lower, upper = (bound, upper) if bound >= threshold else (lower, bound)
        return lower

    def _bound(self, position: Position, move: Move, threshold: int) -> int:
        words: Any = np.array([position.signed(move), threshold], self._context.rows.dtype)
        return bound_after(self._context, self.aim, self._node, words[0], words[1])

    def _load(self, position: Position, due: int | None = None) -> None:
        rules, tile_set = position.rules, TILE_SETS[position.rules.tile_set]
        if tile_set not in self._contexts:
            self._contexts[tile_set] = new_context(tile_set)
        self._context, fields = self._contexts[tile_set]
        facts = dict(zip(RuleCodes._fields, encode(rules), strict=True)) | position.standing._asdict()
        facts |= {"hands": position.hands, "opener": position.opener, "stamp": fields["stamp"] + 1}
        facts |= {"deal_bonus": deal_bonus(rules, position.deal), "pays_for_passes": pays_for_passes(rules)}
        for name, value in (facts | {"due": position.opener if due is None else due}).items():
            fields[name] = value
        ends = position.left & tile_set.all_tiles, position.right & tile_set.all_tiles
        words = position.seat, sum(position.hands), *ends, *position.earned, position.first_pass_paid
        self._node = Node(*np.array(words, self._context.rows.dtype))


_OWN = threading.local()


def own_solver() -> Solver:
    """This thread's, for points. Fresh memory for a table costs as much as solving a deal."""
    if not hasattr(_OWN, "solver"):
        _OWN.solver = Solver()
    return _OWN.solver


def _between(lower: int, upper: int) -> int:
    """The next threshold to try. Until the value is bracketed, it strides past the last bound."""
    if (lower, upper) == (-INFINITE, INFINITE):
        return 1
    if upper == INFINITE or lower == -INFINITE:
        return lower + _STRIDE if upper == INFINITE else upper + 1 - _STRIDE
    return (lower + upper + 1) // 2
