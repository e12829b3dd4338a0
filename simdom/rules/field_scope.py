"""How far a change to a field can reach: into a first deal, or into the play."""

from collections.abc import Sequence

from simdom.rules.declaration import Stage
from simdom.rules.fields import DECLARED
from simdom.rules.model import Rules, differences


def acts_in_first_deal(name: str, variants: Sequence[Rules]) -> bool:
    """Whether a match's first deal can tell apart any two of these variants' values of the field."""
    field = DECLARED[name]
    is_late = field.acts_in in (Stage.BEFORE_LATER_LEADS, Stage.MATCH)
    if is_late and not any(map(field.acts_early_when, variants)):
        return False
    return len({field.in_first_deal(getattr(rules, name)) for rules in variants}) > 1


def keeps_the_play(a: Rules, b: Rules, single_deals: bool) -> bool:
    """Whether bots that ignore the scoring lay the same tiles under both, in every deal that both play."""
    stages = {DECLARED[name].acts_in for name in differences(a, b)}
    if single_deals:
        return Stage.BEFORE_THE_LEAD not in stages
    winner_opens = a.next_opener == "winner" or a.after_no_winner != "usual"
    opens_otherwise = a.streak or b.streak or (winner_opens and Stage.WINNER in stages)
    return not (opens_otherwise or stages & {Stage.BEFORE_THE_LEAD, Stage.BEFORE_LATER_LEADS})
