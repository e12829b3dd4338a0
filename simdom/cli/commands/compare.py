from typing import Annotated

from typer import Argument

import simdom
from simdom.cli import options
from simdom.cli.output import play_and_print
from simdom.cli.parsing import judging, read_variant

Variants = Annotated[
    list[str],
    Argument(
        metavar="RULES...",
        help="Presets or TOML files, each with any changes: mexico,tie=blocker. The first is the baseline.",
    ),
]


def command(
    variants: Variants,
    settings: options.Settings = None,
    bots: options.Lineups = None,
    metrics: options.Metrics = None,
    matters: options.Matters = None,
    matches: options.Matches = None,
    deals: options.Deals = None,
    precision: options.Precision = None,
    seed: options.Seed = None,
    jobs: options.Jobs = None,
    keep: options.Keep = "summary",
    out: options.Out = None,
    scheduler: options.Scheduler = None,
    lang: options.Lang = "en",
    as_json: options.Json = False,
) -> None:
    """Play several sets of rules on the same shuffles, and say how they differ."""
    named = [read_variant(variant, settings or (), lang) for variant in variants]
    asked = {
        "lineups": bots or None,
        **judging(metrics, matters),
        "matches": matches,
        "deals": deals,
        "precision": precision,
    }
    asked |= {"seed": seed, "jobs": jobs, "keep": keep, "out": out, "client": scheduler, "progress": True}
    play_and_print(lambda: simdom.compare(named, **asked), as_json, lang, out)
