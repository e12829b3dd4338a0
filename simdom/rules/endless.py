"""What can keep a match from ending, from bounds on the points that a deal can earn."""

import math
from typing import NamedTuple

from simdom.rules.fields import always_has_a_winner, blocks_have_own_scoring, carries_pips
from simdom.rules.model import Rules
from simdom.tiles import TILE_SETS

DEALS_BEFORE_A_STOP = 10_000


class _Luck(NamedTuple):
    """How well a deal goes for a team."""

    share_of_pips: float  # of those on the heaviest tiles that the hands could hold
    passes: int
    round_passes: int


# More than any deal gives: a team lays at most 20 tiles, and each makes at most two opponents pass.
_BEYOND_THE_BEST = _Luck(1, 40, 20)
_VERY_GOOD = _Luck(0.5, 5, 1)


def obstacle_to_ending(rules: Rules) -> str | None:
    """The name of the note for it. Those that start with `never` are certain; the rest are risks."""
    best = _points(rules, _BEYOND_THE_BEST)
    best_at_first = _points(rules, _BEYOND_THE_BEST, with_prizes=True)
    if _with_carry(rules, best_at_first) < rules.min_entry:
        return "never_enters"
    if not rules.max_deals and _with_carry(rules, best_at_first) * DEALS_BEFORE_A_STOP < rules.target:
        return "never_arrives"
    if _with_carry(rules, best) < rules.min_entry:
        return "enters_only_early"
    if best_at_first < rules.min_entry:
        return "enters_only_by_carry"
    if _points(rules, _VERY_GOOD) < rules.min_entry:
        return "seldom_enters"
    return "long_streak" if _needs_a_long_streak(rules) else None


def most_in_a_deal(rules: Rules) -> int:
    """More than a team ever scores in one. A carry with no bound is taken to last nine deals at most."""
    points = _points(rules, _BEYOND_THE_BEST, with_prizes=True)
    carried = 9 * _pips(rules, "all", _BEYOND_THE_BEST) * carries_pips(rules)
    by_ties = max(min(_with_carry(rules, points), 10 * points), points + carried)
    return int(max(by_ties, 2 * points * rules.one_all))


def both_can_score(rules: Rules) -> bool:
    """In the same deal."""
    return rules.block_points == "both" or _for_passes(rules, _BEYOND_THE_BEST, with_prizes=True) > 0


def _points(rules: Rules, luck: _Luck, with_prizes: bool = False) -> int:
    """What a team earns with this luck, before any carry. The prizes are paid only early in a match."""
    base = 1 if rules.scoring == "wins" else _pips(rules, rules.scoring, luck)
    last_tile = max(
        base * (rules.capicua_factor - 1) + rules.capicua_bonus,
        max(rules.double_bonus, rules.dominao_bonus) + rules.chuchazo_bonus,
    )
    out = base + last_tile + rules.milo_bonus + with_prizes * max(rules.deal_bonuses, default=0)
    block = _pips(rules, rules.block_points, luck) if blocks_have_own_scoring(rules) else base
    if rules.block_winner != "none":
        block = block * rules.lost_block_factor + rules.block_bonus + rules.lost_block_bonus
    return max(out, block) + _for_passes(rules, luck, with_prizes)


def _pips(rules: Rules, whose: str, luck: _Luck) -> int:
    """The points for the pips of `all` hands, or else of one team's."""
    tiles = [tile.pips or rules.double_blank for tile in TILE_SETS[rules.tile_set].tiles]
    held = rules.hand_size * (4 if whose == "all" else 2)
    pips = int(sum(sorted(tiles)[-held:]) * luck.share_of_pips)
    rounded = {"tenth": pips // 10, "down_to_ten": pips // 10 * 10, "nearest_ten": (pips + 5) // 10 * 10}
    return rounded.get(rules.rounding, pips)


def _for_passes(rules: Rules, luck: _Luck, with_prizes: bool) -> int:
    points = luck.passes * rules.pass_bonus + luck.round_passes * rules.round_pass_bonus
    points += rules.opening_pass_bonus * (2 if rules.opening_pass == "by_lead" else 1)
    points += rules.first_pass_bonus * with_prizes
    return min(points, rules.target - 1 + rules.pass_bonus_may_reach) if rules.pass_bonus_limit else points


def _with_carry(rules: Rules, points: int) -> float:
    """Leaves out `one_all`, which acts only once a team has entered, and only repays the deal that wiped."""
    if rules.tie_carry == "none" or always_has_a_winner(rules):
        return points
    return 2 * points if rules.tie_carry == "double" else math.inf


def _needs_a_long_streak(rules: Rules) -> bool:
    """Pass bonuses give the losers points in most deals, and so break a streak far sooner."""
    if not rules.streak or rules.max_deals:
        return False
    usual_deal = 1 if rules.scoring == "wins" or rules.rounding == "tenth" else 20
    deals = rules.target / (usual_deal + 2 * rules.pass_bonus)
    return deals >= (5 if rules.pass_bonus else 15)
