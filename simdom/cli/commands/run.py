import simdom
from simdom.cli import options
from simdom.cli.output import play_and_print, print_notes
from simdom.cli.parsing import typed_rules
from simdom.errors import fold
from simdom.rules.warnings import slips


def command(
    rules: options.RulesArgument = "standard",
    settings: options.Settings = None,
    bots: options.Bots = None,
    measures: options.Measures = None,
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
    """Play many matches under one set of rules, and say how they went."""
    named = typed_rules(rules, settings or ())
    print_notes(slips(named.rules, lang))
    play_and_print(
        lambda: simdom.simulate(
            named,
            bots,
            measures=measures or None,
            matches=matches,
            deals=deals,
            precision=precision,
            method=method,
            seed=seed,
            jobs=jobs,
            keep=keep,
            out=out,
            same_bots=same_bots,
            client=scheduler,
            progress=True,
        ),
        as_json,
        lang,
        out,
        in_full=in_full,
    )
    if out is None and fold(keep) != "summary":
        print_notes(["The tables were not saved. Add --out DIR to store them as Parquet."])
