from typing import TYPE_CHECKING, Annotated, Unpack

import simdom
from simdom.options import Sized
from simdom.questions import arguments
from simdom.questions.commands import one_image
from simdom.questions.shorthands import read_named

if TYPE_CHECKING:
    from simdom.questions.result import Answer

_VARIANTS = (
    "Today's rules, and then up to three proposals: presets or TOML files, or as in mexico,tie=blocker."
)
Variants = Annotated[list[str] | None, arguments.argument("[RULES]...", _VARIANTS)]


@one_image(method="auto")
def card(
    variants: Variants = None,
    settings: arguments.Settings = None,
    names: arguments.Names = None,
    bots: arguments.OneBot = None,
    pace: arguments.Pace = None,
    **options: Unpack[Sized],
) -> "Answer":
    """Answer a proposal on one image for a chat, or portray one way to play."""
    return simdom.card(read_named(variants or ["standard"], settings, names), bots, pace=pace, **options)
