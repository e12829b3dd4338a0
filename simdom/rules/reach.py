"""How far a change to a field can reach: into a first deal, or into the play."""

from collections.abc import Iterable

from simdom.rules.fields import TOPICS, Value
from simdom.rules.model import Rules, differences

_BETWEEN_DEALS = {"next_opener", "after_no_winner", *TOPICS["match"]}
_BEFORE_THE_LEAD = {*TOPICS["dealing"], *TOPICS["opening"]}
_PICK_THE_WINNER = {*TOPICS["blocks"], "double_blank"}


def acts_in_first_deal(field: str, values: Iterable[Value]) -> bool:
    """Whether a match's first deal can tell any two of these values apart."""
    if field == "cede":
        return len({value == "any_deal" for value in values}) > 1
    if field == "deal_bonuses":
        return len({(*value, 0)[0] for value in values}) > 1  # type: ignore[misc]
    return field not in _BETWEEN_DEALS


def keeps_the_play(a: Rules, b: Rules, single_deals: bool) -> bool:
    """Whether bots that ignore the scoring lay the same tiles under both, in every deal that both play."""
    changed = set(differences(a, b))
    if single_deals:
        return not changed & (_BEFORE_THE_LEAD - _BETWEEN_DEALS)
    winner_opens = a.next_opener == "winner" or a.after_no_winner != "usual"
    return not (
        changed & _BEFORE_THE_LEAD or a.streak or b.streak or (winner_opens and changed & _PICK_THE_WINNER)
    )
