"""What each decision of a written deal was worth: with open hands, and from what its player knew."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from msgspec.structs import asdict

from simdom.deals.analyse.sampled_values import at_the_table, sampled_values
from simdom.deals.referee.account import deal_account
from simdom.deals.referee.deal import Deal
from simdom.deals.referee.moves import round_of
from simdom.deals.results.analysis import AnalysedDeal, Decision, SampledResult, SolvedMove
from simdom.game.position import Position
from simdom.solver.solver import Solver
from simdom.tiles import Move


def analyse_deal(place: int, deal: Deal, asked: SampledResult) -> AnalysedDeal:
    """Values are points for the mover's team less the other's; `advantage` is team 0's, before each turn."""
    deal, rules = deal._under(asked.rules), asked.rules
    positions, played, solver = list(deal._positions(rules)), (*deal.moves, None), Solver()
    exact = {
        turn: solver.move_values(position)
        for turn, position in enumerate(positions)
        if not position.is_over and len(position.legal) > 1
    }
    decisions = [
        _decision(positions[0], positions[turn], played[turn], values, asked)
        for turn, values in exact.items()
    ]
    advantage = _advantage(positions, exact, solver)
    turning = [turn for turn, (before, after) in enumerate(pairwise(advantage)) if before != after]
    account = deal_account(place, deal, rules)
    return AnalysedDeal(**asdict(account), advantage=advantage, turning_points=turning, decisions=decisions)


def _advantage(
    positions: Sequence[Position], exact: Mapping[int, dict[Move, int]], solver: Solver
) -> list[int]:
    """Only a choice changes the value, so it is all known from the values of the moves at each choice."""
    last = positions[-1]
    if not exact:
        return [solver.value(last)] * len(positions)
    advantage: list[int] = []
    for turn, values in exact.items():
        best = (min if positions[turn].seat % 2 else max)(values.values())
        advantage += [best] * (turn + 1 - len(advantage))
    if turn < len(last.history) and (played := last.history[turn]):
        advantage += [values[played]] * (len(positions) - len(advantage))
    return advantage


def _decision(
    start: Position, position: Position, played: Move | None, exact: dict[Move, int], asked: SampledResult
) -> Decision:
    turn, sign = len(position.history), -1 if position.seat % 2 else 1
    sampled = sampled_values(at_the_table(start, position.history, asked.seed), position, asked)
    return Decision(
        turn=turn,
        round=round_of(position.opener, turn),
        seat=position.seat,
        played=str(played) if played else None,
        layouts=sampled.layouts,
        samples=sampled.samples,
        moves=[SolvedMove(**asdict(own), exact=sign * exact[move]) for move, own in sampled.moves.items()],
    )
