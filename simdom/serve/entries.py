"""The sets of rules in an address. Nothing in them can name a file.

`r0` is today's preset, `n0` its name and `r0.tie` one of its changes. `r1` to `r3` are the proposals, each
of which starts from a preset or from `TODAY`.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from simdom.errors import SimdomError, plain_name, quote
from simdom.language import Language
from simdom.questions.card.result import MOST_VARIANTS
from simdom.rules import FIELDS, PRESETS, NamedRules, Rules, parse_field
from simdom.rules.endless import obstacle_to_ending
from simdom.rules.kinds import Value
from simdom.serve.controls import how_to_fill

TODAY = "today"
LONGEST_NAME, LONGEST_VALUE = 60, 200


@dataclass(frozen=True)
class Entry:
    """It holds whatever was sound, and `errors` says what was not."""

    preset: str  # from which it starts, in the end
    start: Rules  # before its own changes
    named: NamedRules
    errors: dict[str, str]  # by field, or `name` or `preset`
    is_as_typed: bool  # false if a rule is wrong, here or in the rules that it starts from


def read_entries(typed: Mapping[str, str], say: Language) -> list[Entry]:
    entries = [_entry(typed, 0, None, say)]
    while len(entries) < MOST_VARIANTS and f"r{len(entries)}" in typed:
        entries.append(_entry(typed, len(entries), entries[0], say))
    return entries


def keys_of(place: int) -> set[str]:
    return {f"r{place}", f"n{place}", *(f"r{place}.{name}" for name in FIELDS)}


def _entry(typed: Mapping[str, str], place: int, today: Entry | None, say: Language) -> Entry:
    preset, errors, is_sound = typed.get(f"r{place}", "standard"), {}, True
    if today and preset == TODAY:
        preset, start, is_sound = today.preset, today.named, today.is_as_typed
    else:
        if preset not in PRESETS:
            preset, errors["preset"] = "standard", say("page.error.preset", name=quote(preset))
        start = NamedRules(preset, Rules.preset(preset))
    values = {name: typed[key] for name in FIELDS if (key := f"r{place}.{name}") in typed}
    named = changed(start, values, errors, say)
    if is_sound and obstacle_to_ending(named.rules):
        errors["min_entry" if named.rules.min_entry else "target"] = say("page.error.endless")
    is_sound = is_sound and not errors
    if name := typed.get(f"n{place}", "").strip():
        try:
            named = NamedRules(plain_name(name, LONGEST_NAME), named.rules)
        except SimdomError:
            errors["name"] = say("page.error.name", most=LONGEST_NAME)
    return Entry(preset, start.rules, named, errors, is_sound)


def changed(
    start: NamedRules, values: Mapping[str, object], errors: dict[str, str], say: Language
) -> NamedRules:
    """With every change that is sound. The others go into `errors`."""
    changes: dict[str, Value] = {}
    for name, value in values.items():
        try:
            if len(str(value)) > LONGEST_VALUE:
                errors[name] = say("page.error.long", most=LONGEST_VALUE)
            elif (read := parse_field(name, value)[1]) != getattr(start.rules, name):
                changes[name] = read
        except SimdomError:
            errors[name] = how_to_fill(name, say)
    try:
        return start.changed(changes)
    except SimdomError:
        errors["hand_size"] = say("page.error.hand_size")
        return start.changed(
            {name: changes[name] for name in changes if name not in ("hand_size", "tile_set")}
        )
