"""Why a deal's points are not just its base points and its bonuses."""

from functools import lru_cache

from msgspec import UNSET, UnsetType

from simdom.deals.referee.deal import Deal, Situation
from simdom.deals.results.replay import Reasons
from simdom.rules import Rules

# What each of these fields did is found by scoring the deal again without it, the last to apply first.
_SWITCHED_OFF: tuple[dict[str, object], ...] = (
    {"min_entry": 0},
    {"tie_carry": "none"},
    {"capicua_factor": 1, "lost_block_factor": 1},
    {"pass_bonus_limit": False},
)


def reasons_for(deal: Deal, rules: Rules, situation: Situation) -> Reasons | UnsetType:
    """For a finished deal."""
    ladder = _ever_plainer(rules)
    if ladder[-1] == rules:
        return UNSET
    points = {own: deal._play(own, situation).ending().points for own in set(ladder)}
    scored, made, uncarried, unmultiplied, unlimited = (points[own] for own in ladder)
    below_entry = [team for team in (0, 1) if scored[team] != made[team]]
    factor = rules.lost_block_factor if all(deal._last.hands) else rules.capicua_factor
    reasons = Reasons(
        factor=factor if uncarried != unmultiplied else 1,
        carry=sum(made) - sum(uncarried),
        unpaid=[unlimited[team] - unmultiplied[team] for team in (0, 1)],
        may_reach=rules.pass_bonus_may_reach or UNSET,
        entry=rules.min_entry if below_entry else 0,
        below_entry=below_entry,
    )
    return UNSET if len(set(points.values())) == 1 else reasons


@lru_cache(maxsize=256)
def _ever_plainer(rules: Rules) -> tuple[Rules, ...]:
    ladder = [rules]
    for fields in _SWITCHED_OFF:
        ladder.append(ladder[-1].replace(**fields))
    return tuple(ladder)
