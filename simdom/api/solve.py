"""The exact value of a deal with all hands open."""

from collections.abc import Mapping
from typing import Any

from simdom.api.deals import as_deal
from simdom.api.result import Documented
from simdom.game.position import Position
from simdom.records.analysis import exact_value
from simdom.records.deal import Deal
from simdom.rules import NamedRules, RulesLike, resolve_rules
from simdom.solver.solver import Solver
from simdom.tiles import Move


class Solution(Documented):
    """Values are team 0's points less team 1's.

    Attributes:
        value: with perfect play from the last written move.
        seat: who is the first that can play, or None if the deal is over.
        values: the value after each of that seat's legal moves.
        best_moves: those that keep `value`.
        line: one perfect continuation to the end, with None for a pass.
    """

    def __init__(self, deal: Deal, named: NamedRules) -> None:
        position, solver = deal._position(named.rules), Solver()
        self.value, self.line = exact_value(position, solver), _best_line(position, solver)
        while not (position.is_over or position.legal):
            position = position.play(None)
        self.seat = None if position.is_over else position.seat
        self.values = {} if position.is_over else solver.move_values(position)
        self.best_moves = [move for move, value in self.values.items() if value == self.value]
        facts = {"name": named.name, "players": list(deal.names), "value": self.value, "seat": self.seat}
        values, line = (
            {str(move): v for move, v in self.values.items()},
            [str(move or "pass") for move in self.line],
        )
        super().__init__({"kind": "solution", **facts, "values": values, "line": line})


def solve(deal: Deal | Mapping[str, Any], rules: RulesLike | NamedRules = "standard") -> Solution:
    """Solve from the last written move, with both teams playing for the difference in points.

    Bonuses already earned count, and an unwritten lead is free.
    """
    return Solution(as_deal(deal), resolve_rules(rules))


def _best_line(position: Position, solver: Solver) -> list[Move | None]:
    line = []
    while not position.is_over:
        line.append(solver.best_move(position)[0] if position.legal else None)
        position = position.play(line[-1])
    return line
