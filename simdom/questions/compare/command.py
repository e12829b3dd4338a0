from typing import Annotated, Unpack

import simdom
from simdom.options import Compared
from simdom.questions import arguments
from simdom.questions.arguments import argument, flag
from simdom.questions.commands import printing
from simdom.questions.output import print_notes
from simdom.questions.shorthands import read_variant, read_vary

_VARIANTS = "Presets or TOML files, each with any changes: mexico,tie=blocker. The first is the baseline."
Variants = Annotated[list[str], argument("RULES...", _VARIANTS)]
_VARY = "A field and its values, the baseline first. May be repeated."
Vary = Annotated[list[str] | None, flag("--vary FIELD=A,B,C", _VARY)]


@printing(has_details=True)
def compare(
    variants: Variants, settings: arguments.Settings = None, **options: Unpack[Compared]
) -> "simdom.Comparison":
    """Play several sets of rules on the same shuffles, and say how they differ."""
    return simdom.compare([read_variant(variant, settings) for variant in variants], **options)


@printing(has_details=True)
def sweep(
    rules: arguments.RulesArgument = "standard",
    vary: Vary = None,
    settings: arguments.Settings = None,
    **options: Unpack[Compared],
) -> "simdom.Comparison":
    """Try every combination of some fields' values, and show each one's effect and their interaction."""
    named, fields = read_variant(rules, settings), read_vary(vary or ())
    overridden = [field for field in named.settings if field in fields]
    print_notes(f"{field} is both set and varied. The values of --vary are played." for field in overridden)
    return simdom.sweep(named, fields, **options)
