"""The exact value of a deal with all hands open."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from simdom.deals.referee.deal import Deal, as_deal
from simdom.deals.results.analysis import SolutionResult
from simdom.questions.result import Result
from simdom.rules import NamedRules, RulesLike, resolve_rules
from simdom.solver.solver import own_solver
from simdom.tiles import Move


class Solution(Result):
    """Values are team 0's points less team 1's. All but `value` and `seat` are worked out when first read.

    Attributes:
        value: with perfect play from the last written move.
        seat: who is the first that can play, or None if the deal is over.
    """

    def __init__(self, deal: Deal, named: NamedRules) -> None:
        self._deal, self._named = deal, named
        self._written = position = deal._under(named.rules)._position(named.rules)
        while not (position.is_over or position.legal):
            position = position.play(None)
        self._deciding, self.seat = position, None if position.is_over else position.seat
        self.value = own_solver().value(position)

    @cached_property
    def values(self) -> dict[Move, int]:
        """The value after each of that seat's legal moves."""
        moves = () if self.seat is None else self._deciding.legal
        return own_solver().move_values(self._deciding) if moves[1:] else dict.fromkeys(moves, self.value)

    @cached_property
    def best_moves(self) -> list[Move]:
        """Those that keep `value`."""
        return [move for move, value in self.values.items() if value == self.value]

    @cached_property
    def line(self) -> list[Move | None]:
        """One perfect continuation to the end, with None for a pass."""
        position, line = self._written, []
        while not position.is_over:
            moves = position.legal or (None,)
            line.append(own_solver().best_move(position)[0] if moves[1:] else moves[0])
            position = position.play(line[-1])
        return line

    @cached_property
    def _data(self) -> SolutionResult:  # type: ignore[override]
        return SolutionResult(
            name=self._named.name,
            rules=self._named.rules,
            players=list(self._deal.names),
            value=self.value,
            seat=self.seat,
            values={str(move): value for move, value in self.values.items()},
            line=[str(move or "pass") for move in self.line],
        )


def solve(deal: Deal | Mapping[str, Any], rules: RulesLike | NamedRules = "standard") -> Solution:
    """Solve from the last written move, with both teams playing for the difference in points.

    Bonuses already earned count, and an unwritten lead is free. The deal is scored at 0 to 0 with
    nothing carried.
    """
    return Solution(as_deal(deal), resolve_rules(rules))
