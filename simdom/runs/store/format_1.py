"""What a run stored in format 1 leaves unsaid, as it was then. None of this may ever change."""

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
DISTRIBUTIONS = ("deals_per_match", "points_per_deal", "margin")
