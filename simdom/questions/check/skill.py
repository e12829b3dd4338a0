"""Luck or skill: whether the records are more uneven than chance makes them, and who is how strong."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse, special
from scipy.sparse.csgraph import connected_components

from simdom.questions.check.result import RARE, ClubMatch, Rating, Skill
from simdom.questions.check.sheet.names import halves, identity
from simdom.stats.strengths import Design, Strengths, chance_of_so_uneven


class Contest(NamedTuple):
    winners: tuple[str, ...]
    losers: tuple[str, ...]
    is_drawn: bool  # so that its sides are in no order


def skill_in(matches: Sequence[ClubMatch], seed: int) -> Skill | None:
    if not (contests := [_contest(own) for own in matches if own.names and all(own.names)]):
        return None
    sides = {side for own in contests for side in own[:2]}
    by_player = len({name for side in sides for name in side}) < sum(map(len, sides))
    if not by_player:  # partners who never part cannot be told from each other
        contests = [Contest((" & ".join(won),), (" & ".join(lost),), drawn) for won, lost, drawn in contests]
    played = Counter(name for own in contests for name in own.winners + own.losers)
    numbers = {name: number for number, name in enumerate(sorted(played, key=identity))}
    design = _design([own for own in contests if not own.is_drawn], numbers)
    luck, strengths = chance_of_so_uneven(design, np.random.default_rng(seed)), Strengths.fit(design)
    won, ratings = (design > 0).sum(axis=0).tolist(), []
    for name, at in numbers.items():
        odds = [strengths.quantile(at, own) for own in (0.5, RARE / 2, 1 - RARE / 2)]
        share, low, high = special.expit(odds).tolist()
        ratings.append(Rating(name=name, matches=played[name], won=won[at], share=share, low=low, high=high))
    ratings.sort(key=lambda own: -round(own.share, 6))
    top, *others = (numbers[own.name] for own in ratings)
    met = abs(_design(contests, numbers))
    groups = int(connected_components(met.T @ met)[0])
    is_clear = all(strengths.chance_above(top, own) > 1 - RARE / 2 for own in others)
    return Skill(
        luck=luck,
        of="players" if by_player else "pairs",
        ratings=ratings,
        has_best=luck < RARE and groups == 1 and is_clear,
        groups=groups,
    )


def _contest(match: ClubMatch) -> Contest:
    first, second = (tuple(sorted(side, key=identity)) for side in halves([*map(str, match.names)]))
    return Contest(*((second, first) if match.winner else (first, second)), is_drawn=match.winner is None)


def _design(contests: Sequence[Contest], numbers: dict[str, int]) -> Design:
    """Sorted, so that the sheet's order does not change which coin is tossed for which match."""
    rows = sorted([numbers[name] for name in own.winners + own.losers] for own in contests)
    cells = [
        (1 if 2 * at < len(own) else -1, row, name)
        for row, own in enumerate(rows)
        for at, name in enumerate(own)
    ]
    signs, *places = np.array(cells, int).reshape(-1, 3).T
    return sparse.csr_array((1.0 * signs, tuple(places)), shape=(len(rows), len(numbers)))
