from typing import TYPE_CHECKING, Annotated, Unpack

import simdom
from simdom.options import Precise
from simdom.questions import arguments
from simdom.questions.arguments import argument, flag
from simdom.questions.commands import one_image
from simdom.questions.shorthands import read_named

if TYPE_CHECKING:
    from simdom.questions.result import Answer

First = Annotated[str, argument("FIRST", "A preset, a TOML file, or mexico,tie=blocker.")]
Second = Annotated[str, argument("SECOND", "Likewise.")]
Metrics = Annotated[
    list[str] | None, flag("--metric NAME", "What to explain. The first is drawn. May be repeated.")
]


@one_image()
def explain(
    first: First,
    second: Second,
    names: arguments.Names = None,
    metrics: Metrics = None,
    bots: arguments.OneBot = None,
    **options: Unpack[Precise],
) -> "Answer":
    """Say why two ways to play differ: how much each rule accounts for."""
    one, other = read_named([first, second], None, names)
    return simdom.explain(one, other, bots, metrics=metrics, **options)
