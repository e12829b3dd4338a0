"""A season's figures, against where those of a simulated season of its size fall."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from simdom.questions.check.result import RARE, SHARES, ClubFigure, ClubMatch, LoserScores

Numbers: TypeAlias = NDArray[np.float64]

_MOST_STEPS = 12


class Season(NamedTuple):
    """The club's matches, or a line-up's. NaN stands for a draw's winner, and for what is not told."""

    scores: Numbers  # a row for each match
    winner: Numbers
    opened: Numbers
    deals: Numbers

    @classmethod
    def of(cls, matches: Sequence[ClubMatch]) -> "Season":
        fields = ("scores", "winner", "opened", "deals")
        return cls(*(np.array([getattr(own, name) for own in matches], float) for name in fields))

    def figures(self) -> dict[str, Numbers]:
        """Each match's, where it has one."""
        lower, is_drawn = self.scores.min(axis=1), np.isnan(self.winner)
        openers_share = np.where(is_drawn, 0.5, self.winner == self.opened)
        return {
            "shutout": 1.0 * ((lower == 0) & ~is_drawn),
            "loser_score": lower,
            "winner_score": self.scores.max(axis=1),
            "deals_per_match": self.deals[~np.isnan(self.deals)],
            "first_opener_match_share": openers_share[~np.isnan(self.opened)],
        }


def held_against(club: Season, simulated: Sequence[Season], target: int) -> Iterator[ClubFigure]:
    observed = {metric: values for metric, values in club.figures().items() if len(values)}
    if (observed["winner_score"] == target).all():  # many clubs stop counting there
        del observed["winner_score"]
    # Each end of each figure's range gets an equal part of the chance of a false alarm.
    tail, levels = RARE / (2 * len(observed)), [own.figures() for own in simulated]
    for metric, values in observed.items():
        ranges = [_range_of_sum(level[metric], len(values), tail, metric in SHARES) for level in levels]
        low, high = min(low for low, _ in ranges), max(high for _, high in ranges)
        yield ClubFigure(
            metric=metric,
            observed=float(values.mean()),
            n=len(values),
            low=float(low / len(values)),
            high=float(high / len(values)),
            verdict="usual" if low <= values.sum() <= high else "unusual",
            is_fixed=all((own == values[0]).all() for own in (values, *(level[metric] for level in levels))),
        )


def _range_of_sum(sample: Numbers, n: int, tail: float, is_share: bool) -> tuple[float, float]:
    """Of `n` more like the sample, by a curve with its skew, widened for the sample's own error."""
    if is_share:  # what never came up in the sample still may
        sample = np.append(sample, [0, 1])
    if not (spread := sample.std()):
        return n * sample[0], n * sample[0]
    skew = np.mean(((sample - sample.mean()) / spread) ** 3) / math.sqrt(n)
    scale = spread * math.sqrt(n + n**2 / len(sample))
    low, high = stats.pearson3.ppf([tail, 1 - tail], skew, n * sample.mean(), scale)
    step = 0.5 if (sample % 1).any() else 1  # a draw counts half
    low, high = step * math.floor(low / step + 0.5), step * math.ceil(high / step - 0.5)
    return max(low, n * sample.min()), min(high, n * sample.max())


def loser_scores(club: Season, simulated: Sequence[Season], target: int) -> LoserScores:
    """The simulated ones are those of all the levels together."""
    pooled = np.concatenate([own.scores.min(axis=1) for own in simulated])
    reach = min(target, int(max(pooled.max(), club.scores.min(axis=1).max())) + 1)
    steps = (own * 10**power for power in range(6) for own in (1, 2, 5))
    step = next(own for own in steps if own * _MOST_STEPS >= reach)
    last = (reach - 1) // step

    def shares(scores: Numbers) -> list[float]:
        return (
            np.bincount(np.minimum(scores // step, last).astype(int), minlength=last + 1) / len(scores)
        ).tolist()

    return LoserScores(step=step, observed=shares(club.scores.min(axis=1)), simulated=shares(pooled))
