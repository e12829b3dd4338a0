"""What several commands take, besides the options of `simdom.options`."""

from typing import Annotated, Any

from typer import Argument, Option


def argument(shown_as: str, help: str) -> Any:
    return Argument(metavar=shown_as, help=help)


def flag(usage: str, help: str) -> Any:
    """`usage` is as the help shows it: `--seed N`, or `--json`."""
    name, _, value = usage.partition(" ")
    return Option(name, metavar=value or None, help=help)


RulesArgument = Annotated[
    str, argument("[RULES]", "A preset (see `simdom rules`), a TOML file, or mexico,tie=blocker.")
]
RulesOption = Annotated[str, flag("--rules RULES", "A preset or a TOML file.")]
Settings = Annotated[list[str] | None, flag("--set FIELD=VALUE", "Change one rule. May be repeated.")]
Bots = Annotated[
    str | None, flag("--bots NAMES", "One for all seats, two for the teams, or four. [default: partner]")
]
OneBot = Annotated[str | None, flag("--bots NAME", "One bot for all seats. [default: adept]")]
Seed = Annotated[str | None, flag("--seed N", "Drawn and shown if not given.")]
Lang = Annotated[str, flag("--lang en|es", "Of the results. es-MX also sets how numbers look.")]
Json = Annotated[bool, flag("--json", "Print one JSON document and nothing else.")]
InFull = Annotated[bool, flag("--all", "Print every figure, and not just the answer.")]
Report = Annotated[str | None, flag("--out DIR", "Write a report here.")]
_IMAGE = "A .png, .svg or .pdf, or a directory for the whole report. [default: a new PNG here]"
Image = Annotated[str | None, flag("--out FILE|DIR", _IMAGE)]
Compact = Annotated[bool, flag("--compact", "Leave the HTML page and the PNG files out of the report.")]
OneDeal = Annotated[str | None, flag("--deal N", "Only this deal of the file, from 1.")]
Pace = Annotated[str | None, flag("--pace MINUTES", "That a deal takes, shuffling included.")]
Names = Annotated[
    list[str] | None,
    flag("--name TEXT", "What to call each of the rules, in order. An empty one is skipped."),
]
