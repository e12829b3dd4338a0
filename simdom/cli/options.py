"""Options that several commands share. Numbers stay text here: the API reads `1e6` and `1,000,000`."""

from typing import Annotated

from typer import Argument, Option

RulesArgument = Annotated[
    str,
    Argument(
        metavar="[RULES]",
        help="A preset (see `simdom rules`), a TOML file, or mexico,tie=blocker.",
    ),
]
Settings = Annotated[
    list[str] | None, Option("--set", metavar="FIELD=VALUE", help="Change one rule. May be repeated.")
]
Bots = Annotated[
    str | None,
    Option(
        "--bots",
        metavar="NAMES",
        help="One for all seats, two for the teams, or four, with commas between. [default: partner]",
    ),
]
Matches = Annotated[
    str | None,
    Option("--matches", metavar="N", help="Whole matches to play. [default: 1e6, fewer for slow bots]"),
]
Deals = Annotated[str | None, Option("--deals", metavar="N", help="Play independent first deals instead.")]
Precision = Annotated[
    str | None,
    Option(
        "--precision",
        metavar="0.1%",
        help="Play until the headline intervals are within this. --matches or --deals is then the budget.",
    ),
]
Method = Annotated[
    str,
    Option(
        "--method",
        metavar="play|chain|auto",
        help="chain works out matches from single deals, for bots that ignore the score; --deals is then all "
        "that is played. auto does so where it can.",
    ),
]
Seed = Annotated[str | None, Option("--seed", metavar="N", help="Drawn and shown if not given.")]
Jobs = Annotated[str | None, Option("--jobs", metavar="N", help="Cores to use. [default: all]")]
Keep = Annotated[str, Option("--keep", metavar="TABLES", help="summary, matches, deals or moves.")]
Out = Annotated[
    str | None,
    Option(
        "--out", metavar="DIR", help="Store the run and its report here. The same command again resumes it."
    ),
]
Scheduler = Annotated[
    str | None, Option("--scheduler", metavar="ADDRESS", help="Play on the Dask cluster at this address.")
]
Lang = Annotated[
    str,
    Option(
        "--lang",
        metavar="en|es",
        help="The language of the results. A region, as in es-MX, sets how numbers look.",
    ),
]
Json = Annotated[bool, Option("--json", help="Print one JSON document and nothing else.")]
InFull = Annotated[bool, Option("--all", help="Print every figure, and not just the answer.")]
RulesOption = Annotated[str, Option("--rules", metavar="RULES", help="A preset or a TOML file.")]
Lineups = Annotated[
    list[str] | None,
    Option(
        "--bots", metavar="NAMES", help="A line-up, as for run. Repeat it to ask at several levels of play."
    ),
]
Metrics = Annotated[
    list[str] | None,
    Option(
        "--metric",
        "--metrics",
        metavar="NAME",
        help="A metric to show in place of the headlines. May be repeated.",
    ),
]
Measures = Annotated[
    list[str] | None,
    Option(
        "--measure",
        metavar='"NAME = VALUE [where CONDITION] [by LEVEL]"',
        help="A measure of your own, made of what `simdom facts` lists. May be repeated.",
    ),
]
SameBots = Annotated[
    bool, Option("--same-bots", help="Go on with --out, on your word that your own bots play as they did.")
]
Matters = Annotated[
    list[str] | None,
    Option(
        "--matters", metavar="[METRIC=]SIZE", help="The difference that matters. [default: 0.5% for rates]"
    ),
]
Report = Annotated[str | None, Option("--out", metavar="DIR", help="Write a report here.")]
Compact = Annotated[
    bool, Option("--compact", help="Leave the HTML page and the PNG files out of the report.")
]
OneDeal = Annotated[str | None, Option("--deal", metavar="N", help="Only this deal of the file, from 1.")]
