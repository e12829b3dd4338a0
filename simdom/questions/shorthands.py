"""The command line's own shorthands, turned into what the API takes."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

from simdom.errors import SimdomError, plain_name, quote
from simdom.files import expanded, is_file
from simdom.numbers import whole_number
from simdom.rules import NamedRules, resolve_rules
from simdom.rules.parsing import field_named
from simdom.rules.warnings import warn_of_slips

if TYPE_CHECKING:
    from simdom.deals.files import DealsRead

_BEFORE_A_SETTING = re.compile(r",\s*(?=[\w-]+\s*=)")
_BETWEEN_VALUES = re.compile(r",(?![^\[]*\])")


def typed_rules(typed: str, settings: Sequence[str]) -> NamedRules:
    """`mexico`, `club.toml` or `mexico,tie=blocker`. Its own settings win over those for every variant."""
    name, *own = [typed] if is_file(expanded(typed)) else _BEFORE_A_SETTING.split(typed)
    return resolve_rules(name, [*settings, *own])


def read_variant(typed: str, settings: Sequence[str] | None) -> NamedRules:
    """The same, with a note on anything in them that looks like a slip."""
    named = typed_rules(typed, settings or ())
    warn_of_slips(named)
    return named


def read_named(
    typed: Sequence[str], settings: Sequence[str] | None, names: Sequence[str] | None
) -> list[NamedRules]:
    if len(names or ()) > len(typed):
        raise SimdomError("There are more names than sets of rules. Give one --name for each, at most.")
    named = zip_longest([read_variant(own, settings) for own in typed], names or ())
    return [NamedRules(plain_name(name), own.rules) if name else own for own, name in named]


def read_vary(typed: Sequence[str]) -> dict[str, list[str]]:
    vary: dict[str, list[str]] = {}
    for text in typed:
        field, equals, values = text.partition("=")
        if not equals:
            raise SimdomError(
                f"--vary {quote(text)} needs the form FIELD=A,B,C, as in --vary tie=none,blocker."
            )
        vary.setdefault(field_named(field), []).extend(_BETWEEN_VALUES.split(values))
    return vary


def read_chosen_deals(file: str, deal: str | None) -> "DealsRead":
    from simdom.deals.files import DealsRead

    reading = _read_deals(file)
    if deal is None:
        return reading
    place = whole_number(deal, "--deal", 1, len(reading.deals) + len(reading.faults))
    if place in reading.deals:
        return DealsRead({place: reading.deals[place]}, [])
    return DealsRead({}, [reading.faults[place - 1 - sum(other < place for other in reading.deals)]])


def _read_deals(file: str) -> "DealsRead":
    from simdom.deals.files import read_file

    reading = None
    try:
        return (reading := read_file(file))
    finally:
        if not (reading and reading.deals):
            from simdom.questions.check.sheet.mistaken import refuse_score_sheet  # which imports pandas

            refuse_score_sheet(file)
