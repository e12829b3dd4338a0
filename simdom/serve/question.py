"""A page's question, read from the fields of its address. Nothing in it can name a file or a user's bot.

`r0` is today's preset, `n0` its name and `r0.tie` one of its changes. `r1` to `r3` are the proposals, each
of which starts from a preset or from `TODAY`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from simdom.engine.randomness import LARGEST_SEED
from simdom.errors import SimdomError, plain_name, quote
from simdom.language import Language
from simdom.numbers import whole_number
from simdom.questions.card.result import MOST_VARIANTS, USUAL_BOT
from simdom.rules import FIELDS, PRESETS, NamedRules, Rules, parse_field
from simdom.rules.endless import obstacle_to_ending
from simdom.rules.kinds import Value
from simdom.serve.form import how_to_fill

TODAY = "today"
LEVELS = ("heavy", "partner", USUAL_BOT)
LONGEST_NAME, LONGEST_VALUE = 60, 200


@dataclass
class Entry:
    """One set of rules on the page. It holds whatever was sound, and `errors` says what was not."""

    preset: str  # from which it starts, in the end
    start: Rules  # before its own changes
    named: NamedRules
    errors: dict[str, str] = field(default_factory=dict)  # by field, or `name` or `preset`


@dataclass(frozen=True)
class Asked:
    entries: list[Entry]
    level: str
    seed: int | None
    errors: list[str]  # those that belong to no control

    @classmethod
    def read(cls, typed: Mapping[str, str], say: Language) -> "Asked":
        entries = [_entry(typed, 0, None, say)]
        while len(entries) < MOST_VARIANTS and f"r{len(entries)}" in typed:
            entries.append(_entry(typed, len(entries), entries[0], say))
        known = {"level", "seed", "lang"}
        for place in range(len(entries)):
            known |= {f"r{place}", f"n{place}", *(f"r{place}.{name}" for name in FIELDS)}
        errors = [say("page.error.unknown", key=quote(key)) for key in sorted(typed.keys() - known)[:3]]
        level, seed = typed.get("level", USUAL_BOT), None
        if level not in LEVELS:
            errors.append(say("page.error.level"))
        try:
            seed = (
                whole_number(typed["seed"][:LONGEST_VALUE], "seed", 0, LARGEST_SEED)
                if "seed" in typed
                else None
            )
        except SimdomError:
            errors.append(say("page.error.seed"))
        return cls(entries, level, seed, errors)

    @property
    def is_sound(self) -> bool:
        return not self.errors and not any(entry.errors for entry in self.entries)

    def as_request(self) -> dict[str, object]:
        """All that decides the card, ready for JSON."""
        variants = [[entry.named.name, entry.named.rules.to_dict()] for entry in self.entries]
        return {"variants": variants, "bots": self.level, "seed": self.seed}


def _entry(typed: Mapping[str, str], place: int, today: Entry | None, say: Language) -> Entry:
    preset, errors = typed.get(f"r{place}", "standard"), {}
    if today and preset == TODAY:
        preset, start = today.preset, today.named
    else:
        if preset not in PRESETS:
            preset, errors["preset"] = "standard", say("page.error.preset", name=quote(preset))
        start = NamedRules(preset, Rules.preset(preset))
    values = {name: typed[key] for name in FIELDS if (key := f"r{place}.{name}") in typed}
    named = changed(start, values, errors, say)
    if obstacle_to_ending(named.rules):
        errors["min_entry" if named.rules.min_entry else "target"] = say("page.error.endless")
    if name := typed.get(f"n{place}", "").strip():
        try:
            named = NamedRules(plain_name(name, LONGEST_NAME), named.rules)
        except SimdomError:
            errors["name"] = say("page.error.name", most=LONGEST_NAME)
    return Entry(preset, start.rules, named, errors)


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
