"""Which facts of a deal are the same in any match that draws it."""

from simdom.measures.deal_facts import DEAL_FACTS
from simdom.rules.model import Rules

_OF_THE_STANDING = frozenset(
    {
        "deal",
        "unwon_before",
        "opener_ahead",
        "team0_ahead",
        "last_player_ahead",
        "entry_points",
        "passes_reach_target",
    }
)
_IN_POINTS = frozenset(name for name, fact in DEAL_FACTS.items() if fact.scale.in_points)


def facts_out_of_reach(rules: Rules) -> frozenset[str]:
    """Those that depend on the score, the carry or the deal's number."""
    points_depend = rules.tie_carry != "none" or rules.min_entry
    return _OF_THE_STANDING | _IN_POINTS if points_depend else _OF_THE_STANDING
