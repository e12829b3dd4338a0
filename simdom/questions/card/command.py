from itertools import zip_longest
from typing import TYPE_CHECKING, Annotated, Unpack

from typer import Argument, Option

import simdom
from simdom.errors import SimdomError, plain_name
from simdom.options import Sized
from simdom.questions import arguments
from simdom.questions.commands import one_image
from simdom.questions.shorthands import read_variant
from simdom.rules import NamedRules

if TYPE_CHECKING:
    from simdom.questions.result import Answer

Variants = Annotated[
    list[str] | None,
    Argument(
        metavar="[RULES]...",
        help="Today's rules, and then up to three proposals: presets or TOML files, each with any changes, "
        "as in mexico,tie=blocker.",
    ),
]
Names = Annotated[
    list[str] | None,
    Option(
        "--name", metavar="TEXT", help="What to call each of the rules, in order. An empty one is skipped."
    ),
]


@one_image(method="auto")
def card(
    variants: Variants = None,
    settings: arguments.Settings = None,
    names: Names = None,
    bots: arguments.OneBot = None,
    **options: Unpack[Sized],
) -> "Answer":
    """Answer a proposal on one image for a chat, or portray one way to play."""
    named = [read_variant(own, settings) for own in variants or ["standard"]]
    if len(names or ()) > len(named):
        raise SimdomError("There are more names than sets of rules. Give one --name for each, at most.")
    named = [
        NamedRules(plain_name(name), own.rules) if name else own
        for own, name in zip_longest(named, names or ())
    ]
    return simdom.card(named, bots, **options)
