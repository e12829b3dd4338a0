from typing import TYPE_CHECKING, Annotated, Unpack

import simdom
from simdom.options import Basic
from simdom.questions import arguments
from simdom.questions.arguments import flag
from simdom.questions.commands import one_image
from simdom.questions.shorthands import read_named

if TYPE_CHECKING:
    from simdom.questions.result import Answer

_VARY = (
    "What may change: target=100,150 or target=100..300, or a field alone for the values that clubs use. "
    "May be repeated. [default: the target, who opens, and the bonuses that are paid]"
)
Vary = Annotated[list[str] | None, flag("--vary FIELD[=VALUES]", _VARY)]
Needs = Annotated[list[str] | None, flag("--need TEXT", 'As in "minutes <= 25", in quotes. May be repeated.')]
Best = Annotated[str | None, flag("--best METRIC", "To make greatest or, as in -blocked, least.")]
Pace = Annotated[str | None, flag("--pace MINUTES", "That a deal takes, shuffling included. [default: 3]")]


@one_image()
def find(
    rules: arguments.RulesArgument = "standard",
    vary: Vary = None,
    need: Needs = None,
    best: Best = None,
    pace: Pace = None,
    settings: arguments.Settings = None,
    names: arguments.Names = None,
    bots: arguments.OneBot = None,
    **options: Unpack[Basic],
) -> "Answer":
    """Suggest rules: the smallest changes that fit the time, keep the opening fair or reward skill."""
    (today,) = read_named([rules], settings, names)
    return simdom.find(today, vary, need=need, best=best, bots=bots, pace=pace, **options)
