from typing import Unpack

import simdom
from simdom.options import Kept
from simdom.questions import arguments
from simdom.questions.commands import printing
from simdom.questions.shorthands import read_variant


@printing(has_details=True)
def run(
    rules: arguments.RulesArgument = "standard",
    settings: arguments.Settings = None,
    bots: arguments.Bots = None,
    **options: Unpack[Kept],
) -> "simdom.Run":
    """Play many matches under one set of rules, and say how they went."""
    return simdom.simulate(read_variant(rules, settings), bots, **options)
