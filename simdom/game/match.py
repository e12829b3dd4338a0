"""Scores from deal to deal, and how a match ends."""

from simdom.compiled import inlined, pick
from simdom.game.codes import Codes
from simdom.game.ending import NOBODY

MOST_DEALS = 10_000

# A match's state is the team that won it, or one of these.
DRAWN, UNDECIDED = NOBODY, NOBODY + 1


@inlined
def is_wiped(rules: Codes, winner: int, score0: int, score1: int) -> bool:
    """Under `streak`, winning against a team that had points sets both scores to 0."""
    return (rules.streak != 0) & (winner != NOBODY) & (pick(winner == 0, score1, score0) != 0)


@inlined
def next_score(score: int, points: int, wiped: bool) -> int:
    return pick(wiped, 0, score + points)


@inlined
def match_state(rules: Codes, score0: int, score1: int) -> int:
    higher, lower = pick(score0 > score1, score0, score1), pick(score0 > score1, score1, score0)
    too_close = (rules.draw_if_losers_reach != 0) & (lower >= rules.draw_if_losers_reach)
    result = pick(too_close | (lower < rules.draw_if_losers_below), DRAWN, pick(score0 > score1, 0, 1))
    return pick((higher >= rules.target) & (higher != lower), result, UNDECIDED)
