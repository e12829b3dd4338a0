"""The metrics of `summary()`. Each is one total over another, of columns with a value for each match."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from simdom.engine.lanes import Words
from simdom.game.ending import NOBODY
from simdom.game.match import DRAWN, UNDECIDED
from simdom.stats.intervals import Estimate, estimate_mean, estimate_share
from simdom.stats.moments import Moments, Ratio


def column(variant: int, name: str) -> str:
    return f"{variant}/{name}"


@dataclass(frozen=True)
class Metric:
    numerator: str  # a column named `*_halves` counts 2 for a win and 1 for a tie or draw
    denominator: str
    is_share: bool = True
    needs_matches: bool = False

    def ratio(self, variant: int) -> Ratio:
        weight = Fraction(1, 2) if self.numerator.endswith("_halves") else 1
        return Ratio({column(variant, self.numerator): weight}, {column(variant, self.denominator): 1})

    def estimate(self, moments: Moments, variant: int) -> Estimate:
        return (estimate_share if self.is_share else estimate_mean)(moments, self.ratio(variant))


METRICS = {
    "opener_deal_share": Metric("opener_deal_halves", "deals"),
    "first_opener_match_share": Metric("opener_match_halves", "finished", needs_matches=True),
    "opener_first_deal_share": Metric("first_deal_halves", "matches"),
    "opener_later_deal_share": Metric("later_deal_halves", "later_deals", needs_matches=True),
    "opener_deal_win": Metric("opener_deal_wins", "deals"),
    "first_opener_match_win": Metric("opener_match_wins", "matches", needs_matches=True),
    "team0_deal_share": Metric("team0_deal_halves", "deals"),
    "team0_match_share": Metric("team0_match_halves", "finished", needs_matches=True),
    "team0_deal_win": Metric("team0_deal_wins", "deals"),
    "team0_match_win": Metric("team0_match_wins", "matches", needs_matches=True),
    "blocked": Metric("blocked", "deals"),
    "tied": Metric("tied", "deals"),
    "redealt": Metric("redealt", "deals"),
    "tied_given_block": Metric("tied", "blocked"),
    "points_per_deal": Metric("points", "deals", is_share=False),
    "bonus_share": Metric("bonus", "points"),
    "deals_per_match": Metric("deals", "matches", is_share=False, needs_matches=True),
    "match_draw": Metric("draws", "matches", needs_matches=True),
    "shutout": Metric("shutouts", "matches", needs_matches=True),
    "comeback": Metric("comebacks", "matches", needs_matches=True),
}


def metrics_for(single_deals: bool) -> dict[str, Metric]:
    return {name: metric for name, metric in METRICS.items() if not (single_deals and metric.needs_matches)}


def is_even_at_half(metric: str) -> bool:
    return metric.endswith("_share") and metric != "bonus_share"


def headlines(teams_differ: bool, single_deals: bool) -> tuple[str, ...]:
    """The deal's headline metric, and then the match's."""
    if teams_differ:
        return ("team0_deal_share", "team0_match_share")[: 1 if single_deals else 2]
    return ("opener_deal_share", "first_opener_match_share")[: 1 if single_deals else 2]


def halves(winner: Words, team: Words | int) -> Words:
    """2 where `team` won, 1 where nobody did, and otherwise 0."""
    return np.add((winner == team) * np.int8(2), winner == NOBODY, dtype=np.int32)


def match_columns(tally: Mapping[str, Words], single_deals: bool) -> dict[str, Words]:
    """From the engine's tallies, the columns that the metrics name."""
    state, openers, first_winner = tally["state"], tally["first_opener"] & 1, tally["first_winner"]
    columns = {name: tally[name] for name in ("deals", "blocked", "tied", "redealt", "points", "bonus")}
    columns |= {
        "matches": np.ones_like(state),
        "opener_deal_wins": tally["opener_wins"],
        "team0_deal_wins": tally["team0_wins"],
        "opener_deal_halves": 2 * tally["opener_wins"] + tally["unwon"],
        "team0_deal_halves": 2 * tally["team0_wins"] + tally["unwon"],
        "first_deal_halves": halves(first_winner, openers),
    }
    if not single_deals:
        has_winner = state < DRAWN
        columns |= {
            "later_deals": tally["deals"] - 1,
            "later_deal_halves": columns["opener_deal_halves"] - columns["first_deal_halves"],
            "finished": state != UNDECIDED,
            "opener_match_wins": state == openers,
            "team0_match_wins": state == 0,
            "opener_match_halves": halves(state, openers),
            "team0_match_halves": halves(state, 0),
            "draws": state == DRAWN,
            "shutouts": has_winner & (np.minimum(tally["score0"], tally["score1"]) == 0),
            "comebacks": has_winner & (first_winner == 1 - state),
        }
    return {name: values.astype(np.int32, copy=False) for name, values in columns.items()}
