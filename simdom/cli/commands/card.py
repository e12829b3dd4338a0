from itertools import zip_longest
from typing import Annotated

from typer import Argument, Option

import simdom
from simdom.cli import options
from simdom.cli.output import check_no_stored_run, print_json, print_notes
from simdom.cli.parsing import read_variant
from simdom.cli.streams import printing_to_stderr
from simdom.errors import SimdomError, plain_name
from simdom.files import shown
from simdom.language import Language
from simdom.rules import NamedRules

Variants = Annotated[
    list[str] | None,
    Argument(
        metavar="[RULES]...",
        help="Today's rules, and then up to three proposals: presets or TOML files, each with any changes, "
        "as in mexico,tie=blocker.",
    ),
]
Names = Annotated[
    list[str] | None,
    Option(
        "--name", metavar="TEXT", help="What to call each of the rules, in order. An empty one is skipped."
    ),
]
Bot = Annotated[str | None, Option("--bots", metavar="NAME", help="One bot for all seats. [default: adept]")]
Precision = Annotated[
    str | None, Option("--precision", metavar="0.5%", help="How close the shares should be.")
]
Matches = Annotated[str | None, Option("--matches", metavar="N", help="Play so many whole matches instead.")]
Deals = Annotated[
    str | None, Option("--deals", metavar="N", help="Work the matches out from so many deals instead.")
]
Out = Annotated[
    str | None,
    Option(
        "--out",
        metavar="FILE|DIR",
        help="A .png, .svg or .pdf, or a directory for the whole report. [default: a new PNG here]",
    ),
]


def command(
    variants: Variants = None,
    settings: options.Settings = None,
    names: Names = None,
    bots: Bot = None,
    precision: Precision = None,
    matches: Matches = None,
    deals: Deals = None,
    method: options.Method = "auto",
    seed: options.Seed = None,
    jobs: options.Jobs = None,
    out: Out = None,
    lang: options.Lang = "en",
    as_json: options.Json = False,
) -> None:
    """Answer a proposal on one image for a chat, or portray one way to play."""
    from simdom.report.card import files, page

    say, named = Language(lang), [read_variant(own, settings or (), lang) for own in variants or ["standard"]]
    if len(names or ()) > len(named):
        raise SimdomError("There are more names than sets of rules. Give one --name for each, at most.")
    named = [
        NamedRules(plain_name(name), own.rules) if name else own
        for own, name in zip_longest(named, names or ())
    ]
    files.check_place(out)
    check_no_stored_run(out)
    with printing_to_stderr():
        card = simdom.card(
            named,
            bots,
            matches=matches,
            deals=deals,
            precision=precision,
            method=method,
            seed=seed,
            jobs=jobs,
            progress=True,
        )
    if as_json:
        print_json(card.to_dict())
    else:
        print(card.text(lang), page.command(card._data, say), sep="\n\n")
    written = files.save_anew(page.image(card._data, say)) if out is None else card.report(out, lang=lang)
    print_notes([*page.method_notes(card._data, say), say("card.saved", path=shown(written))])
