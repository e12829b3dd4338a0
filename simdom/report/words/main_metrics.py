"""Which metrics a short answer shows, and in what order."""

import math

from simdom.results.measures import MeasureInfo

# Each is a part of another metric.
_DETAILS = ("opener_first_deal_share", "opener_later_deal_share", "tied_given_block")
# Any change to the scoring moves these by arithmetic alone, which tells a player nothing of the game.
BOOKKEEPING = ("points_per_deal", "bonus_share")


def is_main(metric: str, info: MeasureInfo, teams_differ: bool) -> bool:
    """Not if it repeats another, or is about a side that has no meaning at this table."""
    if info.is_users:
        return True
    is_outright = info.side is not None and info.fair is None
    return not (is_outright or metric in _DETAILS or info.side == ("opener" if teams_differ else "team0"))


def size_of_change(before: float, after: float, is_share: bool) -> float:
    """On one scale for all metrics: Cohen's h for a share, and for a mean twice the relative change."""
    if is_share:
        first, second = (math.asin(math.sqrt(min(max(share, 0), 1))) for share in (before, after))
        return 2 * abs(second - first)
    return 4 * abs(after - before) / (abs(after) + abs(before) or 1)
