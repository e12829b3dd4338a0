"""What the files of the first release, and so runs stored in format 1, leave unsaid. Never change these."""

from functools import partial

from simdom.results.measures import MeasureInfo

# fmt: off
FIELDS = (
    "redeal_doubles", "redeal", "first_opener", "next_opener", "after_no_winner", "cede", "lead",
    "block_winner", "tie", "scoring", "block_points", "double_blank", "rounding", "deal_bonuses",
    "capicua_bonus", "capicua_ends", "chuchazo_bonus", "chuchazo_ends", "double_bonus", "dominao_bonus",
    "milo_bonus", "pass_bonus", "first_pass_bonus", "round_pass_bonus", "opening_pass_bonus",
    "target", "draw_if_losers_below", "draw_if_losers_reach", "streak",
)
METRICS = (
    "opener_deal_share", "first_opener_match_share", "opener_first_deal_share", "opener_later_deal_share",
    "opener_deal_win", "first_opener_match_win", "team0_deal_share", "team0_match_share", "team0_deal_win",
    "team0_match_win", "blocked", "tied", "redealt", "tied_given_block", "points_per_deal", "bonus_share",
    "deals_per_match", "match_draw", "shutout", "comeback",
)
BREAKDOWNS = (
    "seat", "lead", "opener_doubles", "double_six", "most_doubles", "most_doubles_dealt", "ending",
    "last_player",
)
# fmt: on
DISTRIBUTIONS = ("deals_per_match", "points_per_deal", "margin")


def first_measures() -> dict[str, MeasureInfo]:
    return {name: _as_its_name_says(name) for name in METRICS}


def first_breakdown_measures() -> dict[str, MeasureInfo]:
    of_no_side = ("most_doubles", "most_doubles_dealt", "last_player")
    share = partial(MeasureInfo, is_share=True, fair=0.5)
    return {by: share() if by in of_no_side else share(side="opener") for by in BREAKDOWNS}


def _as_its_name_says(metric: str) -> MeasureInfo:
    return MeasureInfo(
        is_share="_per_" not in metric,
        fair=0.5 if metric.endswith(("deal_share", "match_share")) else None,
        side="opener" if "opener" in metric else "team0" if "team0" in metric else None,
        counts="matches" if "match" in metric or metric in ("shutout", "comeback") else "deals",
    )
