from typing import Annotated

from typer import Option

import simdom
from simdom.cli import options
from simdom.cli.output import compiling, play_and_print
from simdom.cli.parsing import read_variant

Bot = Annotated[str, Option("--bots", metavar="NAME", help="The bot in all four seats.")]
Matches = Annotated[str | None, Option("--matches", metavar="N", help="Matches to check the table against.")]


def command(
    rules: options.RulesArgument = "standard",
    settings: options.Settings = None,
    bots: Bot = "tuned",
    matches: Matches = None,
    seed: options.Seed = None,
    out: options.Report = None,
    lang: options.Lang = "en",
    as_json: options.Json = False,
) -> None:
    """Show the chance of winning the match from any score."""
    named = read_variant(rules, settings or (), lang)
    with compiling():
        play_and_print(
            lambda: simdom.equity(named, bots, matches=matches, seed=seed), as_json, lang, out, stores=False
        )
