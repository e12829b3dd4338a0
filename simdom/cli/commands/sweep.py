from typing import Annotated

from typer import Context, Option

import simdom
from simdom.cli import options
from simdom.cli.output import play_and_print, print_notes
from simdom.cli.parsing import comparison_keywords, read_variant, read_vary

Vary = Annotated[
    list[str] | None,
    Option(
        "--vary", metavar="FIELD=A,B,C", help="A field and its values, the baseline first. May be repeated."
    ),
]


def command(
    context: Context,
    rules: options.RulesArgument = "standard",
    vary: Vary = None,
    settings: options.Settings = None,
    bots: options.Lineups = None,
    measures: options.Measures = None,
    metrics: options.Metrics = None,
    matters: options.Matters = None,
    matches: options.Matches = None,
    deals: options.Deals = None,
    precision: options.Precision = None,
    method: options.Method = "play",
    seed: options.Seed = None,
    jobs: options.Jobs = None,
    keep: options.Keep = "summary",
    out: options.Out = None,
    same_bots: options.SameBots = False,
    scheduler: options.Scheduler = None,
    in_full: options.InFull = False,
    lang: options.Lang = "en",
    as_json: options.Json = False,
) -> None:
    """Try every combination of some fields' values, and show each one's effect and their interaction."""
    named, fields = read_variant(rules, settings or (), lang), read_vary(vary or ())
    overridden = [field for field in named.settings if field in fields]
    print_notes(f"{field} is both set and varied. The values of --vary are played." for field in overridden)
    asked = comparison_keywords(context.params)
    play_and_print(lambda: simdom.sweep(named, fields, **asked), as_json, lang, out, in_full=in_full)
