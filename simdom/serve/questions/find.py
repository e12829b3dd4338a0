"""What should we play?"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from simdom.errors import SimdomError
from simdom.language import Language
from simdom.numbers import whole_number
from simdom.questions.card.result import MINUTES, OPENING
from simdom.questions.compare.result import BETTER_PAIR
from simdom.questions.find.page import sides_by_place
from simdom.questions.find.result import SearchResult
from simdom.questions.find.wishes import USUAL_PACE
from simdom.rules import differences
from simdom.serve.controls import values_of
from simdom.serve.entries import TODAY
from simdom.serve.inputs import LEVEL, PACE, Input
from simdom.serve.questions import card

if TYPE_CHECKING:
    from simdom.serve.address import Asked

_LONGEST = 600  # minutes
_BEST = {"skill": BETTER_PAIR, "luck": f"-{BETTER_PAIR}"}

ENTRIES = (1,)
INPUTS = (
    Input("minutes", parse=lambda typed: whole_number(typed, MINUTES, 1, _LONGEST)),
    Input("opening", ("", "fair")),
    Input("favour", ("", *_BEST)),
    PACE,
    LEVEL,
)


def arguments(asked: "Asked", attached: Mapping[str, str], say: Language) -> dict[str, Any]:
    minutes, is_fair, favour, pace, level = asked.inputs.values()
    if not (minutes or is_fair or favour):
        raise SimdomError(say("page.error.no_wish"))
    if minutes and minutes < (pace or USUAL_PACE):
        raise SimdomError(say("page.error.no_time"))
    need = [f"{MINUTES} <= {minutes}"] * bool(minutes) + [f"{OPENING} <= 50.5%"] * bool(is_fair)
    return {
        "rules": asked.entries[0].named,
        "need": need,
        "best": _BEST.get(favour),
        "bots": level,
        "pace": pace,
    }


def details(result: SearchResult, say: Language) -> dict[str, Any]:
    """It leads to a card, where the choices are proposals that can be adjusted and saved."""
    (today, *others), proposals = result.all_rules(), {}
    for place, rules in enumerate(others, 1):
        proposals[f"r{place}"] = TODAY
        proposals |= {f"r{place}.{field}": values_of(rules)[field] for field in differences(today, rules)}
    return card.details(result, say) | {
        "headings": [side.name for side in sides_by_place(result, say).all],
        "next": {"q": "card", **proposals} if others else None,
    }
