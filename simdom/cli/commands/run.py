from simdom.cli import options
from simdom.cli.output import print_notes, print_result


def command(
    rules: options.RulesArgument = "standard",
    settings: options.Settings = None,
    bots: options.Bots = None,
    matches: options.Matches = None,
    deals: options.Deals = None,
    precision: options.Precision = None,
    seed: options.Seed = None,
    jobs: options.Jobs = None,
    keep: options.Keep = "summary",
    lang: options.Lang = "en",
    as_json: options.Json = False,
) -> None:
    """Play many matches under one set of rules, and say how they went."""
    from simdom.rules import notes, resolve_rules

    named = resolve_rules(rules, settings or ())
    print_notes(notes(named.rules, lang))

    from simdom.api.simulate import simulate

    run = simulate(
        named,
        bots,
        matches=matches,
        deals=deals,
        precision=precision,
        seed=seed,
        jobs=jobs,
        keep=keep,
        progress=True,
    )
    print_result(run, as_json, lang)
