"""How far a change to a field can reach: into a first deal, or into the play."""

from collections.abc import Sequence

from simdom.rules.declaration import Stage
from simdom.rules.fields import DECLARED, TOPICS, only_winners_have_points
from simdom.rules.model import Rules, differences


def acts_in_first_deal(name: str, variants: Sequence[Rules]) -> bool:
    """Whether a match's first deal can tell apart any two of these variants' values of the field."""
    field = DECLARED[name]
    is_late = field.acts_in in (Stage.BEFORE_LATER_LEADS, Stage.MATCH)
    if is_late and not any(map(field.acts_early_when, variants)):
        return False
    return len({field.in_first_deal(getattr(rules, name)) for rules in variants}) > 1


def before_the_lead(rules: Rules) -> tuple[object, ...]:
    """The values that act between a deal's shuffle and its lead, once it is known who is due."""
    names = [name for name, own in DECLARED.items() if own.acts_in is Stage.BEFORE_THE_LEAD]
    names += ["next_opener"] * (rules.redeal == "on_request")  # a player who may ask looks at it
    return tuple(getattr(rules, name) for name in names)


def paying_passes(rules: Rules) -> tuple[object, ...]:
    """The values that act as the tiles are laid."""
    return tuple(getattr(rules, name) for name in TOPICS["pass_bonuses"])


def live_differences(a: Rules, b: Rules) -> list[str]:
    """The fields that differ, but for those that can act under neither."""
    return [name for name in differences(a, b) if not all(map(DECLARED[name].idle_when, (a, b)))]


def keeps_the_play(a: Rules, b: Rules, single_deals: bool) -> bool:
    """Whether bots that ignore the scoring lay the same tiles under both, in every deal that both play."""
    changed = live_differences(a, b)
    stages = {DECLARED[name].acts_in for name in changed}
    if single_deals:
        return Stage.BEFORE_THE_LEAD not in stages
    winner_opens = a.next_opener == "winner" or a.after_no_winner != "usual" or a.streak
    # A wiped score gives the opening to the holder, and it is wiped whenever the losers had any points.
    points_differ = Stage.POINTS in stages or "tie_carry" in changed
    wipes_differ = a.streak and points_differ and not all(map(only_winners_have_points, (a, b)))
    opens_otherwise = "streak" in changed or wipes_differ or (winner_opens and Stage.WINNER in stages)
    return not (opens_otherwise or stages & {Stage.BEFORE_THE_LEAD, Stage.BEFORE_LATER_LEADS})
