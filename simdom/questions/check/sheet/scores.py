"""Whether written scores are those of a finished match."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TypeAlias

from simdom.game.codes import encode
from simdom.game.ending import NOBODY
from simdom.game.match import MOST_DEALS, UNDECIDED, after_deal, match_state
from simdom.game.points import Standing
from simdom.rules import Rules
from simdom.rules.endless import both_can_score, most_in_a_deal

Figures: TypeAlias = tuple[int, int]


class ScoreJudge:
    """Each `flaw` is a key of `REASONS`, or empty."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self._codes = rules, encode(rules)
        self._most, self._both_score = most_in_a_deal(rules), both_can_score(rules)

    def state(self, score: Figures, deals: int | None) -> int:
        """The side that has won, `DRAWN` or `UNDECIDED`. An unknown number of deals may have been enough."""
        return int(match_state(self._codes, Standing(*score, (deals or MOST_DEALS) + 1, 0, 0)))

    def flaw_in_final(self, score: Figures, deals: int | None) -> str:
        (lower, higher), target = sorted(score), self.rules.target
        if self.state(score, deals) == UNDECIDED:
            return "level" if lower >= target else "short"
        if lower >= target and not self._both_score:
            return "both_past"
        if lower and self.rules.streak and not self._both_score:
            return "not_wiped"
        # Sides that are level beyond the target play on, so the losers may be a deal further.
        return "too_high" if higher >= target + self._most * (1 + (lower >= target)) else ""

    def flaw_in_running(self, scores: Sequence[Figures]) -> str:
        """Of the score after each deal."""
        steps = [*pairwise([(0, 0), *scores])]
        gains = [(after[0] - before[0], after[1] - before[1]) for before, after in steps]
        may_fall = [self.rules.streak and own == (0, 0) for own in scores]
        if any(min(own) < 0 and not is_wipe for own, is_wipe in zip(gains, may_fall, strict=True)):
            return "falls"
        if any(self.state(own, deal) != UNDECIDED for deal, own in enumerate(scores[:-1], 1)):
            return "goes_on"
        if max(map(max, gains)) > self._most:
            return "too_high"
        return self.flaw_in_final(scores[-1], len(scores))

    def running(self, points: Sequence[Figures]) -> Iterator[Figures]:
        """Where both sides scored, the one with more is taken to have won the deal."""
        standing = Standing(0, 0, 1, 0, 0)
        for first, second in points:
            winner = NOBODY if first == second else int(second > first)
            standing = after_deal(self._codes, standing, winner, first, second, 0).standing
            yield int(standing.score0), int(standing.score1)
