"""The `Rules` value, and how two of them differ."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from simdom.errors import SimdomError, quote
from simdom.rules.fields import FIELDS, RuleFields
from simdom.rules.kinds import Value, spell_value
from simdom.rules.parsing import parse_fields
from simdom.rules.preset_names import preset_named
from simdom.rules.presets import KNOWN_BY, PRESETS, preset_fields


@dataclass(frozen=True, init=False, repr=False)
class Rules(RuleFields):
    """One way to play. `Rules()` is the `standard` preset; keywords change its fields."""

    # The preset that these rules were made from. Not a field: it only names them.
    _origin = ""

    def __init__(self, /, *unnamed: object, **fields: Any) -> None:
        if unnamed:
            raise SimdomError('Rules takes fields by name. For a preset, write Rules.preset("mexico").')
        vars(self).update({name: getattr(self, name) for name in FIELDS} | parse_fields(fields))
        self._check()

    @classmethod
    def preset(cls, name: str) -> "Rules":
        """The rules of one of the presets that `simdom rules` lists, by any of its names."""
        return _preset(preset_named(name))

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> "Rules":
        """The reverse of `to_dict`. Fields left out keep their defaults."""
        if not isinstance(fields, Mapping):
            raise SimdomError(f"Rules must be a mapping of fields to values, not {quote(fields)}.")
        return cls(**parse_fields(fields))

    def to_dict(self) -> dict[str, Any]:
        """Every field, ready for JSON."""
        values = {name: getattr(self, name) for name in FIELDS}
        return {name: list(value) if isinstance(value, tuple) else value for name, value in values.items()}

    def replace(self, /, **fields: Any) -> "Rules":
        """A copy with these fields changed."""
        changed = Rules()
        vars(changed).update(vars(self) | parse_fields(fields))
        changed._check()
        return changed

    def __repr__(self) -> str:
        base, changes = nearest_preset(self)
        arguments = ", ".join(f"{name}={value!r}" for name, value in changes.items())
        if base == "standard":
            return f"Rules({arguments})"
        return f"Rules.preset({base!r})" + (f".replace({arguments})" if changes else "")


def differences(a: Rules, b: Rules) -> dict[str, tuple[Value, Value]]:
    """The fields that differ, each with its value in `a` and in `b`."""
    pairs = {name: (getattr(a, name), getattr(b, name)) for name in FIELDS}
    return {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}


def changes_from(base: Rules, rules: Rules) -> dict[str, Value]:
    return {name: value for name, (_, value) in differences(base, rules).items()}


def changes_from_default(rules: Rules) -> dict[str, Value]:
    return changes_from(Rules(), rules)


def label(rules: Rules) -> str:
    """A name such as `mexico, tie=blocker`."""
    return name_with(*nearest_preset(rules))


def name_with(name: str, changes: Mapping[str, Value]) -> str:
    return ", ".join([name, *(f"{field}={spell_value(value)}" for field, value in changes.items())])


def name_parts(name: str, rules: Rules) -> tuple[str, list[str]]:
    """The reverse of `name_with`, since results keep only the name. A twin's number is dropped."""
    origin, fields = re.sub(r" \(\d+\)$", "", name), list[str]()
    while True:
        rest, _, last = origin.rpartition(", ")
        field = last.partition("=")[0]
        if field not in FIELDS or last != f"{field}={spell_value(getattr(rules, field))}":
            return (origin, fields) if fields or origin in PRESETS else (name, [])
        origin, fields = rest, [field, *fields]


def nearest_preset(rules: Rules) -> tuple[str, dict[str, Value]]:
    """The preset that the rules were made from, or else the nearest, and what differs from it."""
    candidates = (name for name in PRESETS if _may_name(name, rules))
    base = rules._origin or min(candidates, key=lambda name: len(differences(_preset(name), rules)))
    return base, changes_from(_preset(base), rules)


def _may_name(preset: str, rules: Rules) -> bool:
    """Labels are keys in users' programs, so a newer preset names only rules that share something new."""
    if preset not in KNOWN_BY:
        return True
    return any(getattr(rules, field) == getattr(_preset(preset), field) for field in KNOWN_BY[preset])


@cache
def _preset(name: str) -> Rules:
    rules = Rules(**preset_fields(name))
    vars(rules)["_origin"] = name
    return rules


def presets() -> dict[str, Rules]:
    """Every preset, by name. `compare` takes it as it is."""
    return {name: _preset(name) for name in PRESETS}
