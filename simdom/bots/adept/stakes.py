"""The rules as adept reads them: a few numbers that say what a typical deal is played for.

Each stake is a rough share of all the points in play, so any size of bonus gives a number from -1 to 1,
and close rules give close numbers. Only arithmetic is used, which is the same on every machine.
"""

import math
from typing import NamedTuple

from simdom.rules.fields import DECLARED
from simdom.rules.model import Rules
from simdom.tiles import TILE_SETS

_SCORING_TOPICS = ("blocks", "points", "out_bonuses", "pass_bonuses")
# What these pay depends on the deals already played.
PRIZES = ("deal_bonuses", "first_pass_bonus")
_OUT, _BLOCK = 0.7, 0.3  # about how often a deal ends each way
# Adept was fitted on bonuses of about these sizes, in deals' worth of points, doubled up to so many times.
MIDDLING_BONUSES = {
    **{"capicua_bonus": 2, "chuchazo_bonus": 3, "double_bonus": 2, "dominao_bonus": 4, "milo_bonus": 1.5},
    **{"block_bonus": 1, "pass_bonus": 0.4, "first_pass_bonus": 1},
    **{"round_pass_bonus": 1.5, "opening_pass_bonus": 1.2, "deal_bonuses": 2},
}
MOST_DOUBLINGS = 1.5


class StakeShares(NamedTuple):
    numbers: tuple[float, ...]
    points: float  # about what a deal is worth


def scored_as(rules: Rules, other: Rules) -> Rules:
    """The same tiles, opening and match, with the other rules' blocks, points and bonuses."""
    scoring = (name for name, field in DECLARED.items() if field.topic in _SCORING_TOPICS)
    return rules.replace(**{name: getattr(other, name) for name in scoring})


def usual_points(tile_set: str, scoring: str, rounding: str) -> float:
    """The unit of `MIDDLING_BONUSES`."""
    pips = 20 if tile_set == "double_six" else 40
    return 1 if scoring == "wins" else pips / (10 if rounding == "tenth" else 1)


def outsized_bonuses(rules: Rules) -> list[str]:
    """Those that are more than twice the largest that adept was fitted on."""
    unit = 2 * 2**MOST_DOUBLINGS * usual_points(rules.tile_set, rules.scoring, rules.rounding)
    sizes = vars(rules) | {"deal_bonuses": max(rules.deal_bonuses, default=0)}
    return [name for name, middling in MIDDLING_BONUSES.items() if sizes[name] > middling * unit]


def stakes_of(rules: Rules) -> StakeShares:
    tile_set, at_stake = TILE_SETS[rules.tile_set], _points_at_stake(rules)
    total = math.fsum(map(abs, at_stake.values()))
    shares = {name: points / total for name, points in at_stake.items()}
    counted = [rules.block_winner == kind for kind in ("individual", "duel", "none")]
    blank = rules.double_blank / (rules.double_blank + 50)
    others = (
        shares["capicua"] * (rules.capicua_ends == "different"),
        shares["opening pass"] * (rules.opening_pass == "by_lead"),
        rules.block_points == "both",
        {"blocker": 0.2, "against_blocker": -0.2}.get(rules.tie, 0) * (rules.block_winner != "none"),
        blank,
        tile_set.asleep(rules.hand_size) / len(tile_set.tiles) * 3,
        rules.tile_set == "double_nine",
    )
    return StakeShares(tuple(map(float, (*shares.values(), *counted, *others))), total)


def _points_at_stake(rules: Rules) -> dict[str, float]:
    pip = (0.1 if rules.rounding == "tenth" else 1) * (2 if rules.tile_set == "double_nine" else 1)
    lost_in_rounding = {"tenth": 0.3, "down_to_ten": 4.5}.get(rules.rounding, 0)
    by_block = {"winner": rules.scoring, "both": "losers"}.get(rules.block_points, rules.block_points)
    flat_out, flat_block = (1 if own == "wins" else -lost_in_rounding for own in (rules.scoring, by_block))
    losers_out, own_out = 15 * pip * (rules.scoring != "wins"), 5 * pip * (rules.scoring == "all")
    blocks = _BLOCK * (rules.block_winner != "none" or rules.block_points == "both")
    return {
        "going out": _OUT * flat_out,
        "losers' pips": _OUT * losers_out,
        "winners' pips": _OUT * own_out,
        "winning a block": blocks * (flat_block + rules.block_bonus * (rules.block_winner != "none")),
        "losers' pips in a block": blocks * 30 * pip * (by_block != "wins"),
        "winners' pips in a block": blocks * 20 * pip * (by_block == "all"),
        "capicua": 0.15
        * (rules.capicua_bonus + (rules.capicua_factor - 1) * (flat_out + losers_out + own_out)),
        "chuchazo": 0.04 * rules.chuchazo_bonus,
        "double": 0.06 * rules.double_bonus,
        "dominao": 0.02 * rules.dominao_bonus,
        "milo": 0.15 * rules.milo_bonus,
        "pass": 0.8 * rules.pass_bonus,
        "round of passes": 0.15 * rules.round_pass_bonus,
        "opening pass": 0.15 * rules.opening_pass_bonus,
    }
