"""The facts of a match, from the engine's tallies."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from simdom.engine.lanes import Words
from simdom.game.match import DRAWN
from simdom.measures.facts import COUNT, POINTS, SHARE, TRUTH, Domain, Fact, Facts, Values


class MatchFacts(Facts):
    def __init__(self, tally: Mapping[str, Words]) -> None:
        super().__init__(MATCH_FACTS, len(tally["state"]))
        self.tally: Mapping[str, Words] = tally
        self.state: Words = tally["state"]
        self.scores: tuple[Words, Words] = tally["score0"], tally["score1"]

    def share(self, team: Values | int) -> Values:
        return (self.state == team) + 0.5 * (self.state == DRAWN)


def _fact(scale: Domain, meaning: str, work_out: Callable[[MatchFacts], Any]) -> Fact:
    return Fact("matches", scale, meaning, work_out)


# fmt: off
MATCH_FACTS = {
    "match_deals": _fact(COUNT, "the deals that it lasted", lambda match: match.tally["deals"]),
    "match_blocks": _fact(COUNT, "those of them that were blocked", lambda match: match.tally["blocked"]),
    "match_winner_score": _fact(POINTS, "the higher final score", lambda match: np.maximum(*match.scores)),
    "match_loser_score": _fact(POINTS, "the lower final score", lambda match: np.minimum(*match.scores)),
    "match_margin": _fact(
        POINTS, "the first less the second",
        lambda match: match["match_winner_score"] - match["match_loser_score"],
    ),
    "match_drawn": _fact(TRUTH, "it was a draw", lambda match: match.state == DRAWN),
    "match_shutout": _fact(
        TRUTH, "it has a winner, and the losers ended on 0",
        lambda match: (match.state < DRAWN) & (match["match_loser_score"] == 0),
    ),
    "match_comeback": _fact(
        TRUTH, "it was won by the team that lost the first deal",
        lambda match: (match.state < DRAWN) & (match.tally["first_winner"] == 1 - match.state),
    ),
    "match_opener_share": _fact(
        SHARE, "1 if the team that opened the match won it, ½ for a draw, 0 if it lost",
        lambda match: match.share(match.tally["first_opener"] & 1),
    ),
    "match_team0_share": _fact(SHARE, "the same for team 0", lambda match: match.share(0)),
}
# fmt: on
