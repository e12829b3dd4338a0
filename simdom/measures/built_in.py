"""The built-in metrics and breakdowns. Each is a measure, and its words are in the language files.

A new one needs only its measure. `fused` names totals that give the same figures sooner.
"""

from dataclasses import replace
from typing import Any

from simdom.measures.expression import Expression
from simdom.measures.measure import Fused, Measure, Metric, metric_of


def _declare(name: str, text: str, per: str | None = None, **more: Any) -> Metric:
    metric = metric_of(name, Measure(text, kind="share" if per else None))
    assert metric.parts
    parts = metric.parts._replace(per=Expression(per) if per else None)
    return replace(metric, parts=parts, is_built_in=True, **more)


def _of_deals(name: str, text: str, numerator: str, denominator: str = "deals", **more: Any) -> Metric:
    return _declare(name, text, fused=Fused(numerator, denominator), **more)


def _of_all_matches(name: str, text: str, numerator: str, **more: Any) -> Metric:
    return _declare(name, text, fused=Fused(numerator, "matches"), counts_unfinished=True, **more)


def _share(name: str, text: str, halves: str, denominator: str, side: str = "opener") -> Metric:
    fused = Fused(halves, denominator, 2)
    return _declare(name, text, fused=fused, side=side, needs_later_deals=denominator == "later_deals")


def _by_name(*metrics: Metric) -> dict[str, Metric]:
    return {metric.name: metric for metric in metrics}


METRICS = _by_name(
    _share("opener_deal_share", "opener_share", "opener_deal_halves", "deals"),
    _share("first_opener_match_share", "match_opener_share", "opener_match_halves", "finished"),
    _share("opener_first_deal_share", "opener_share where deal == 1", "first_deal_halves", "matches"),
    _share("opener_later_deal_share", "opener_share where deal > 1", "later_deal_halves", "later_deals"),
    _of_deals("opener_deal_win", "opener_share == 1", "opener_deal_wins", side="opener"),
    _of_all_matches("first_opener_match_win", "match_opener_share == 1", "opener_match_wins", side="opener"),
    _share("team0_deal_share", "team0_share", "team0_deal_halves", "deals", "team0"),
    _share("team0_match_share", "match_team0_share", "team0_match_halves", "finished", "team0"),
    _of_deals("team0_deal_win", "team0_share == 1", "team0_deal_wins", side="team0"),
    _of_all_matches("team0_match_win", "match_team0_share == 1", "team0_match_wins", side="team0"),
    _of_deals("blocked", "blocked", "blocked"),
    _of_deals("tied", "tied", "tied"),
    _of_deals("redealt", "redeals > 0", "redealt"),
    _of_deals("tied_given_block", "tied where blocked", "tied", "blocked"),
    _of_deals("points_per_deal", "points", "points", matters={"pips": 0.5, "tenths": 0.05, "wins": 0.025}),
    _of_deals("bonus_share", "bonus", "bonus", "points", per="points"),
    _of_all_matches("deals_per_match", "match_deals", "deals", matters=0.1),
    _of_all_matches("match_draw", "match_drawn", "draws"),
    _of_all_matches("shutout", "match_shutout", "shutouts"),
    _of_all_matches("comeback", "match_comeback", "comebacks"),
)

_COUNTED = Fused(scale=2)
BREAKDOWNS = _by_name(
    _declare("seat", "opener_share by opener_seat", fused=_COUNTED, side="opener"),
    _declare("lead", "opener_share by lead", fused=_COUNTED, side="opener"),
    _declare("opener_doubles", "opener_share by opener_doubles", fused=_COUNTED, side="opener"),
    _declare("double_six", "opener_share by opening_tile_holder", fused=_COUNTED, side="opener"),
    _declare("most_doubles", "most_doubles_share by most_doubles", fused=_COUNTED),
    _declare("most_doubles_dealt", "most_doubles_dealt_share by most_doubles_dealt", fused=_COUNTED),
    _declare("ending", "opener_share by ending", fused=_COUNTED, side="opener"),
    _declare("last_player", "last_player_share by ending", fused=_COUNTED),
)
# Each distribution, and whether it needs whole matches.
DISTRIBUTIONS = {"deals_per_match": True, "points_per_deal": False, "margin": False}


def headlines(teams_differ: bool, single_deals: bool) -> tuple[str, ...]:
    """The deal's headline metric, and then the match's."""
    if teams_differ:
        return ("team0_deal_share", "team0_match_share")[: 1 if single_deals else 2]
    return ("opener_deal_share", "first_opener_match_share")[: 1 if single_deals else 2]
