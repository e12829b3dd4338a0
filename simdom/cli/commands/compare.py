from typing import Annotated

from typer import Argument, Context

import simdom
from simdom.cli import options
from simdom.cli.output import play_and_print
from simdom.cli.parsing import comparison_keywords, read_variant

Variants = Annotated[
    list[str],
    Argument(
        metavar="RULES...",
        help="Presets or TOML files, each with any changes: mexico,tie=blocker. The first is the baseline.",
    ),
]


def command(
    context: Context,
    variants: Variants,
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
    """Play several sets of rules on the same shuffles, and say how they differ."""
    named = [read_variant(variant, settings or (), lang) for variant in variants]
    asked = comparison_keywords(context.params)
    play_and_print(lambda: simdom.compare(named, **asked), as_json, lang, out, in_full=in_full)
