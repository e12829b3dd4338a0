"""What the rules alone say about a metric, with no simulation."""

from fractions import Fraction
from functools import cache, lru_cache
from math import comb, prod

from simdom.rules.fields import (
    always_has_a_winner,
    bonuses,
    has_redeals,
    only_winners_have_points,
    pays_for_passes,
)
from simdom.rules.model import Rules
from simdom.tiles import SEATS, TILE_SETS

MANY_DOUBLES = 4


def chance_of_doubles(rules: Rules, at_least: int) -> Fraction:
    """That some hand of a fresh shuffle has so many doubles."""
    tile_set, size = TILE_SETS[rules.tile_set], rules.hand_size

    @cache
    def ways_without(hands: int, doubles: int, others: int) -> int:
        if not hands:
            return 1
        choices = ((own, size - own) for own in range(min(at_least - 1, doubles, size) + 1))
        return sum(
            comb(doubles, own) * comb(others, rest) * ways_without(hands - 1, doubles - own, others - rest)
            for own, rest in choices
            if rest <= others
        )

    tiles, doubles = len(tile_set.tiles), tile_set.doubles.bit_count()
    every_way = prod(comb(tiles - seat * size, size) for seat in range(SEATS))
    return 1 - Fraction(ways_without(SEATS, doubles, tiles - doubles), every_way)


def most_doubles_chances(rules: Rules) -> list[tuple[int, float]]:
    """That the most doubles in one hand of a fresh shuffle are exactly so many, from `MANY_DOUBLES` up."""
    counts = range(MANY_DOUBLES, rules.hand_size + 1)
    return [(n, float(chance_of_doubles(rules, n) - chance_of_doubles(rules, n + 1))) for n in counts]


@lru_cache(maxsize=1024)
def exact_values(rules: Rules) -> dict[str, Fraction]:
    """The metrics that vary by chance, but whose true value can be counted."""
    if not rules.redeal_doubles or rules.redeal_suit or rules.redeal != "forced":
        return {}
    return {"redealt": chance_of_doubles(rules, rules.redeal_doubles)}


@lru_cache(maxsize=1024)
def fixed_values(rules: Rules) -> dict[str, float]:
    """The metrics that come out the same however the tiles fall, provided that every match finishes."""
    pays_passes, pays_any = pays_for_passes(rules), any(bonuses(rules))
    only_winners_score = rules.block_points != "both" and not pays_passes
    counts_wins = only_winners_have_points(rules)
    multiplies = max(rules.capicua_factor, rules.lost_block_factor) > 1
    scores_one = counts_wins and not (pays_any or multiplies or rules.one_all)
    always_a_winner = always_has_a_winner(rules)
    sudden_death = counts_wins and rules.target == 1
    below, reach = rules.draw_if_losers_below, rules.draw_if_losers_reach
    losers_on_nil = sudden_death or (rules.streak and only_winners_score)
    cases: list[tuple[object, dict[str, float]]] = [
        (not has_redeals(rules), {"redealt": 0}),
        (not pays_any, {"bonus_share": 0}),
        (rules.block_winner == "none", {"tied": 0, "tied_given_block": 0}),
        (scores_one and always_a_winner, {"points_per_deal": 1}),
        (not below and (not reach or losers_on_nil), {"match_draw": 0}),
        (below or losers_on_nil, {"shutout": 0 if below else 1}),
        (sudden_death, {"comeback": 0}),
        (sudden_death and always_a_winner, {"deals_per_match": 1}),
        (0 < reach <= below or (below and losers_on_nil), _ALWAYS_DRAWN),
    ]
    return {metric: value for holds, values in cases if holds for metric, value in values.items()}


def unit_of(rules: Rules) -> str:
    """What a point is."""
    return "wins" if rules.scoring == "wins" else "tenths" if rules.rounding == "tenth" else "pips"


_ALWAYS_DRAWN = {
    **dict.fromkeys(("first_opener_match_share", "team0_match_share"), 0.5),
    **dict.fromkeys(("first_opener_match_win", "team0_match_win", "comeback"), 0),
    "match_draw": 1,
}


def goes_without_saying(rules: Rules, metric: str) -> bool:
    """As every match under a streak is a shutout, which tells nothing of how the game goes."""
    return metric in ("shutout", "comeback") and metric in fixed_values(rules)
