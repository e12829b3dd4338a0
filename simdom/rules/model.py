"""The `Rules` value."""

import dataclasses
from dataclasses import dataclass
from typing import Any

CHOICES = {
    "redeal": ("forced", "on_request"),
    "first_opener": ("double_six", "draw", "rotate"),
    "next_opener": ("rotate", "winner", "double_six"),
    "after_no_winner": ("usual", "same", "double_six"),
    "cede": ("never", "later_deals", "any_deal"),
    "lead": ("any", "double"),
    "block_winner": ("team", "individual", "duel", "none"),
    "tie": ("none", "opener", "more_tiles", "blocker", "against_blocker"),
    "scoring": ("losers", "all", "wins"),
    "block_points": ("winner", "both"),
    "rounding": ("none", "tenth", "down_to_ten", "nearest_ten"),
    "capicua_ends": ("any", "different"),
    "chuchazo_ends": ("any", "one_blank"),
}


@dataclass(frozen=True, kw_only=True)
class Rules:
    """One way to play. `Rules()` is the `standard` preset."""

    redeal_doubles: int = 0
    redeal: str = "forced"
    first_opener: str = "double_six"
    next_opener: str = "rotate"
    after_no_winner: str = "usual"
    cede: str = "never"
    lead: str = "any"
    block_winner: str = "team"
    tie: str = "none"
    scoring: str = "losers"
    block_points: str = "winner"
    double_blank: int = 0
    rounding: str = "none"
    deal_bonuses: tuple[int, ...] = ()
    capicua_bonus: int = 0
    capicua_ends: str = "any"
    chuchazo_bonus: int = 0
    chuchazo_ends: str = "any"
    double_bonus: int = 0
    dominao_bonus: int = 0
    milo_bonus: int = 0
    pass_bonus: int = 0
    first_pass_bonus: int = 0
    round_pass_bonus: int = 0
    opening_pass_bonus: int = 0
    target: int = 100
    draw_if_losers_below: int = 0
    draw_if_losers_reach: int = 0
    streak: bool = False

    def replace(self, **fields: Any) -> "Rules":
        return dataclasses.replace(self, **fields)
