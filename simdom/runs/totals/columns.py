"""A metric is one total over another, of columns that have a value for each match."""

from collections.abc import Mapping
from fractions import Fraction

import numpy as np

from simdom.compiled import inlined, kernel, pick
from simdom.engine.lanes import Words
from simdom.game.ending import NOBODY
from simdom.game.match import DRAWN, UNDECIDED
from simdom.measures.measure import Metric
from simdom.stats.moments import Ratio

# With the chain: the matches that lasted long enough to have drawn some deal twice.
OUTLASTED = "outlasted"


def column(variant: int, name: str) -> str:
    return f"{variant}/{name}"


def columns_of(metric: Metric) -> tuple[str, str]:
    """Its numerator and its denominator."""
    return metric.fused[:2] if metric.fused else (f"{metric.name}:sum", f"{metric.name}:count")


def ratio_of(metric: Metric, variant: int) -> Ratio:
    numerator, denominator = (column(variant, name) for name in columns_of(metric))
    return Ratio({numerator: Fraction(1, metric.scale)}, {denominator: 1})


_COPIED = {
    **{name: name for name in ("deals", "blocked", "tied", "redealt", "points", "bonus")},
    **{"opener_deal_wins": "opener_wins", "team0_deal_wins": "team0_wins"},
}
_OF_DEALS = ("matches", "opener_deal_halves", "team0_deal_halves", "first_deal_halves")
_OF_MATCHES = (
    *("later_deals", "later_deal_halves", "finished", "draws", "shutouts", "comebacks"),
    *("opener_match_wins", "team0_match_wins", "opener_match_halves", "team0_match_halves"),
)


def fused_columns(tally: Mapping[str, Words], single_deals: bool) -> dict[str, Words]:
    """From the engine's tallies, the columns that the fused metrics name."""
    names = _OF_DEALS if single_deals else _OF_DEALS + _OF_MATCHES
    own = {name: np.ascontiguousarray(values, np.int32) for name, values in tally.items()}
    # One large array gets huge pages. Fresh small ones would cost more than the arithmetic.
    rows = np.empty((len(names), len(own["state"]) | 16), np.int32)
    first = own["first_opener"], own["first_winner"]
    _of_deals(*first, own["opener_wins"], own["team0_wins"], own["unwon"], rows)
    if not single_deals:
        _of_matches(*first, own["deals"], own["state"], own["score0"], own["score1"], rows)
    derived = zip(names, rows[:, : len(own["state"])], strict=True)
    return {name: own[tallied] for name, tallied in _COPIED.items()} | dict(derived)


def halves(winner: Words, team: Words | int) -> Words:
    """2 where `team` won, 1 where nobody did, and otherwise 0."""
    return 2 * (winner == team) + (winner == NOBODY)


@inlined
def _halves(winner: int, team: int) -> int:
    return pick(winner == team, 2, pick(winner == NOBODY, 1, 0))


@kernel
def _of_deals(
    openers: Words, first_winners: Words, opener_wins: Words, team0_wins: Words, unwon: Words, rows: Words
) -> None:
    for i in range(len(openers)):
        rows[0, i], rows[3, i] = 1, _halves(first_winners[i], openers[i] & 1)
        rows[1, i], rows[2, i] = 2 * opener_wins[i] + unwon[i], 2 * team0_wins[i] + unwon[i]


@kernel
def _of_matches(
    openers: Words, first_winners: Words, deals: Words, states: Words, score0: Words, score1: Words,
    rows: Words,
) -> None:  # fmt: skip
    later_deals, later_halves, finished, draws, shutouts, comebacks = rows[4:10]
    opener_wins, team0_wins, opener_halves, team0_halves = rows[10:]
    for i in range(len(states)):
        later_deals[i], later_halves[i] = deals[i] - 1, rows[1, i] - rows[3, i]
    for i in range(len(states)):
        state, has_winner = states[i], states[i] < DRAWN
        finished[i], draws[i] = state != UNDECIDED, state == DRAWN
        shutouts[i] = has_winner & (min(score0[i], score1[i]) == 0)
        comebacks[i] = has_winner & (first_winners[i] == 1 - state)
    for i in range(len(states)):
        state, team = states[i], openers[i] & 1
        opener_wins[i], team0_wins[i] = state == team, state == 0
        opener_halves[i], team0_halves[i] = _halves(state, team), _halves(state, 0)
