"""The measures of the first release, whose files do not describe them. Never change or add to these."""

from simdom.results.measures import MeasureInfo


def first_measures() -> dict[str, MeasureInfo]:
    return {
        "opener_deal_share": MeasureInfo(is_share=True, fair=0.5, side="opener"),
        "first_opener_match_share": MeasureInfo(is_share=True, fair=0.5, side="opener", counts="matches"),
        "opener_first_deal_share": MeasureInfo(is_share=True, fair=0.5, side="opener"),
        "opener_later_deal_share": MeasureInfo(is_share=True, fair=0.5, side="opener"),
        "opener_deal_win": MeasureInfo(is_share=True, side="opener"),
        "first_opener_match_win": MeasureInfo(is_share=True, side="opener", counts="matches"),
        "team0_deal_share": MeasureInfo(is_share=True, fair=0.5, side="team0"),
        "team0_match_share": MeasureInfo(is_share=True, fair=0.5, side="team0", counts="matches"),
        "team0_deal_win": MeasureInfo(is_share=True, side="team0"),
        "team0_match_win": MeasureInfo(is_share=True, side="team0", counts="matches"),
        "blocked": MeasureInfo(is_share=True),
        "tied": MeasureInfo(is_share=True),
        "redealt": MeasureInfo(is_share=True),
        "tied_given_block": MeasureInfo(is_share=True),
        "points_per_deal": MeasureInfo(is_share=False),
        "bonus_share": MeasureInfo(is_share=True),
        "deals_per_match": MeasureInfo(is_share=False, counts="matches"),
        "match_draw": MeasureInfo(is_share=True, counts="matches"),
        "shutout": MeasureInfo(is_share=True, counts="matches"),
        "comeback": MeasureInfo(is_share=True, counts="matches"),
    }


def first_breakdown_measures() -> dict[str, MeasureInfo]:
    openers = MeasureInfo(is_share=True, fair=0.5, side="opener")
    others = MeasureInfo(is_share=True, fair=0.5)
    return {
        "seat": openers,
        "lead": openers,
        "opener_doubles": openers,
        "double_six": openers,
        "most_doubles": others,
        "most_doubles_dealt": others,
        "ending": openers,
        "last_player": others,
    }
