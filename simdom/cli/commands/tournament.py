from typing import Annotated

from typer import Argument, Option

import simdom
from simdom.cli import options
from simdom.cli.output import play_and_print
from simdom.cli.parsing import read_variant

Bots = Annotated[list[str], Argument(metavar="BOTS...", help="Two or more. See `simdom bots`.")]
Timed = Annotated[bool, Option("--timed", help="Also measure what each bot costs on this machine.")]


def command(
    bots: Bots,
    rules: options.RulesOption = "standard",
    settings: options.Settings = None,
    matches: options.Matches = None,
    deals: options.Deals = None,
    precision: options.Precision = None,
    method: options.Method = "play",
    seed: options.Seed = None,
    jobs: options.Jobs = None,
    timed: Timed = False,
    out: options.Out = None,
    same_bots: options.SameBots = False,
    scheduler: options.Scheduler = None,
    lang: options.Lang = "en",
    as_json: options.Json = False,
) -> None:
    """Play every pair of bots against each other, from both sides of the same shuffles."""
    named = read_variant(rules, settings or (), lang)
    play_and_print(
        lambda: simdom.tournament(
            ",".join(bots),
            named,
            matches=matches,
            deals=deals,
            precision=precision,
            method=method,
            seed=seed,
            jobs=jobs,
            timed=timed,
            out=out,
            same_bots=same_bots,
            client=scheduler,
            progress=True,
        ),
        as_json,
        lang,
        out,
    )
