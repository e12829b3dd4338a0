"""What several commands take, besides the options of `simdom.options`."""

from typing import Annotated

from typer import Argument, Option

RulesArgument = Annotated[
    str,
    Argument(metavar="[RULES]", help="A preset (see `simdom rules`), a TOML file, or mexico,tie=blocker."),
]
RulesOption = Annotated[str, Option("--rules", metavar="RULES", help="A preset or a TOML file.")]
Settings = Annotated[
    list[str] | None, Option("--set", metavar="FIELD=VALUE", help="Change one rule. May be repeated.")
]
Bots = Annotated[
    str | None,
    Option(
        "--bots", metavar="NAMES", help="One for all seats, two for the teams, or four. [default: partner]"
    ),
]
OneBot = Annotated[
    str | None, Option("--bots", metavar="NAME", help="One bot for all seats. [default: adept]")
]
Seed = Annotated[str | None, Option("--seed", metavar="N", help="Drawn and shown if not given.")]
Lang = Annotated[
    str, Option("--lang", metavar="en|es", help="Of the results. es-MX also sets how numbers look.")
]
Json = Annotated[bool, Option("--json", help="Print one JSON document and nothing else.")]
InFull = Annotated[bool, Option("--all", help="Print every figure, and not just the answer.")]
Report = Annotated[str | None, Option("--out", metavar="DIR", help="Write a report here.")]
Image = Annotated[
    str | None,
    Option(
        "--out",
        metavar="FILE|DIR",
        help="A .png, .svg or .pdf, or a directory for the whole report. [default: a new PNG here]",
    ),
]
Compact = Annotated[
    bool, Option("--compact", help="Leave the HTML page and the PNG files out of the report.")
]
OneDeal = Annotated[str | None, Option("--deal", metavar="N", help="Only this deal of the file, from 1.")]
