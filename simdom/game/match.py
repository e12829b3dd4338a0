"""From one deal to the next, and how a match ends."""

from typing import NamedTuple

from simdom.compiled import inlined, pick, word
from simdom.game.codes import Codes
from simdom.game.ending import NOBODY
from simdom.game.points import Standing, rounded
from simdom.rules.endless import DEALS_BEFORE_A_STOP

MOST_DEALS = DEALS_BEFORE_A_STOP

# A match's state is the team that won it, or one of these.
DRAWN, UNDECIDED = NOBODY, NOBODY + 1


class Aftermath(NamedTuple):
    standing: Standing
    wiped: bool


@inlined
def after_deal(
    rules: Codes, before: Standing, winner: int, points0: int, points1: int, pips: int
) -> Aftermath:
    """`pips` are those left in all four hands. Under `streak`, beating a team that had points wipes both."""
    is_won, losers_had = winner != NOBODY, pick(winner == 0, before.score1, before.score0)
    wiped = (rules.streak != 0) & is_won & (losers_had != 0)
    score0, score1 = pick(wiped, 0, before.score0 + points0), pick(wiped, 0, before.score1 + points1)
    one_all = wiped & (rules.one_all != 0) & (losers_had == 1)
    unwon = pick(is_won, pick(one_all, 1, 0), before.unwon + 1)
    carried = pick(is_won, 0, before.carried + rounded(rules, pips))
    return Aftermath(Standing(score0, score1, word(before.deal + 1), unwon, carried), wiped)


@inlined
def match_state(rules: Codes, standing: Standing) -> int:
    score0, score1 = standing.score0, standing.score1
    higher, lower = pick(score0 > score1, score0, score1), pick(score0 > score1, score1, score0)
    too_close = (rules.draw_if_losers_reach != 0) & (lower >= rules.draw_if_losers_reach)
    result = pick(too_close | (lower < rules.draw_if_losers_below), DRAWN, pick(score0 > score1, 0, 1))
    time_is_up = (rules.max_deals != 0) & (standing.deal > rules.max_deals)
    return pick(((higher >= rules.target) | time_is_up) & (higher != lower), result, UNDECIDED)
