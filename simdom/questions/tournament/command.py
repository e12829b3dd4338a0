from typing import Annotated, Unpack

import simdom
from simdom.options import Long
from simdom.questions import arguments
from simdom.questions.arguments import argument, flag
from simdom.questions.commands import printing
from simdom.questions.shorthands import read_variant

Bots = Annotated[list[str], argument("BOTS...", "Two or more. See `simdom bots`.")]
Timed = Annotated[bool, flag("--timed", "Also measure what each bot costs on this machine.")]


@printing()
def tournament(
    bots: Bots,
    rules: arguments.RulesOption = "standard",
    settings: arguments.Settings = None,
    timed: Timed = False,
    **options: Unpack[Long],
) -> "simdom.Tournament":
    """Play every pair of bots against each other, from both sides of the same shuffles."""
    return simdom.tournament(",".join(bots), read_variant(rules, settings), timed=timed, **options)
