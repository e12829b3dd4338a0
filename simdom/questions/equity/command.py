from typing import TYPE_CHECKING, Annotated

import simdom
from simdom.questions import arguments
from simdom.questions.arguments import flag
from simdom.questions.commands import printing
from simdom.questions.output import compiling
from simdom.questions.shorthands import read_variant

if TYPE_CHECKING:
    from simdom.questions.result import Result

Bot = Annotated[str, flag("--bots NAME", "The bot in all four seats.")]
Matches = Annotated[str | None, flag("--matches N", "Matches to check the table against.")]


@printing()
def equity(
    rules: arguments.RulesArgument = "standard",
    settings: arguments.Settings = None,
    bots: Bot = "tuned",
    matches: Matches = None,
    seed: arguments.Seed = None,
) -> "Result":
    """Show the chance of winning the match from any score."""
    named = read_variant(rules, settings)
    with compiling():
        return simdom.equity(named, bots, matches=matches, seed=seed)
