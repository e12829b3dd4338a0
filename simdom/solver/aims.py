"""What a finished deal is worth to team 0, as one whole number. To team 1 it is worth the opposite."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simdom.compiled import inlined, pick
from simdom.game.codes import Codes
from simdom.game.ending import NOBODY
from simdom.game.match import DRAWN, UNDECIDED, is_wiped, match_state, next_score
from simdom.game.opening import HOLDER, next_due

# Who opens next, in a table of match chances: team 0, team 1, or whoever holds [6-6].
BY_HOLDER = 2
WIN = 1 << 22


class Aim(NamedTuple):
    per_win: int
    per_point: int
    # Team 0's chance in the match, by deals played, who opens next and both scores. Empty if of no account.
    chances: NDArray[np.float32]


_NO_MATCH = np.zeros((0, 0, 0, 0), np.float32)
POINTS, RESULT = Aim(0, 1, _NO_MATCH), Aim(1, 0, _NO_MATCH)
DEAL = Aim(WIN, 1, _NO_MATCH)  # winning comes first, and then the points


def match_aim(chances: NDArray[np.float32]) -> Aim:
    """The deal's result counts for a trifle, so that play goes on well in a match that is all but decided."""
    return Aim(16, 0, chances)


class Stakes(NamedTuple):
    """The match before the deal."""

    score0: int
    score1: int
    due: int
    deal: int


@inlined
def opening_team(due: int) -> int:
    return pick(due == HOLDER, BY_HOLDER, due & 1)


@inlined
def match_chance(rules: Codes, chances: Any, layer: int, opens: int, score0: int, score1: int) -> float:
    """A draw counts half. Level scores past the target share the table's last cell."""
    state = match_state(rules, score0, score1)
    if state == UNDECIDED:
        return chances[layer, opens, min(score0, rules.target), min(score1, rules.target)]
    return 0.5 if state == DRAWN else 1.0 - state


@inlined
def worth(rules: Codes, aim: Aim, stakes: Stakes, winner: int, seat: int, points0: int, points1: int) -> int:
    """`seat` is the winning player's."""
    value = aim.per_win * pick(winner == NOBODY, 0, 1 - 2 * winner) + aim.per_point * (points0 - points1)
    if len(aim.chances):
        wiped = is_wiped(rules, winner, stakes.score0, stakes.score1)
        score0, score1 = next_score(stakes.score0, points0, wiped), next_score(stakes.score1, points1, wiped)
        opens = opening_team(next_due(rules, stakes.due, winner != NOBODY, seat, wiped))
        layer = min(stakes.deal, len(aim.chances) - 1)
        value += int((2 * match_chance(rules, aim.chances, layer, opens, score0, score1) - 1) * WIN)
    return value
