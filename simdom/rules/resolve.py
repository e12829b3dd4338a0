"""From what a user gives as rules (a value, a preset's name, a TOML file) to `Rules` and a name."""

import os
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeAlias

from simdom.errors import SimdomError, choose, fold, plain_name, quote
from simdom.files import PathLike, TomlFile, expanded, is_file, read_toml, shown
from simdom.rules.fields import FIELDS
from simdom.rules.kinds import Value
from simdom.rules.model import Rules, name_with, nearest_preset
from simdom.rules.parsing import parse_field, parse_setting
from simdom.rules.preset_names import preset_named, presets_called
from simdom.rules.presets import FIRST_PRESETS

RulesLike: TypeAlias = Rules | PathLike

LONGEST_CHAIN = 50
_FIRST_NAMES = frozenset(map(fold, FIRST_PRESETS))


@dataclass(frozen=True)
class NamedRules:
    """Rules, with what results call them: where they came from, and the fields that were set since."""

    origin: str
    rules: Rules
    settings: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return name_with(self.origin, {field: getattr(self.rules, field) for field in self.settings})

    def changed(self, changes: Mapping[str, Value]) -> "NamedRules":
        settings = tuple(dict.fromkeys([*self.settings, *changes]))
        return NamedRules(self.origin, self.rules.replace(**changes), settings)

    def name_without(self, fields: Collection[str]) -> str:
        """For variants of these rules that each give `fields` a value of their own."""
        return replace(self, settings=tuple(field for field in self.settings if field not in fields)).name


def resolve_rules(spec: RulesLike | NamedRules, settings: Iterable[str] = ()) -> NamedRules:
    """The rules that `spec` stands for, changed by `FIELD=VALUE` settings, of which the last wins."""
    changes = dict(map(parse_setting, [settings] if isinstance(settings, str) else settings))
    if isinstance(spec, Rules):
        rules = spec.replace(**changes)
        origin, differing = nearest_preset(rules)
        return NamedRules(origin, rules, tuple(differing))
    if not isinstance(spec, str | os.PathLike | NamedRules):
        raise SimdomError(f"Rules must be a preset's name, a TOML file or a Rules value, not {quote(spec)}.")
    named = spec if isinstance(spec, NamedRules) else _preset_or_file(spec, Path(), ())
    return named.changed(changes) if changes else named


def rules_beside(spec: object, folder: Path) -> NamedRules:
    """A preset, or a file whose path starts from `folder`."""
    return _preset_or_file(_text("rules", spec), folder, ())


def _preset_or_file(spec: PathLike, folder: Path, chain: tuple[Path, ...]) -> NamedRules:
    """`chain` holds the files whose `extends` led here."""
    path = folder / expanded(spec)
    if isinstance(spec, str) and not _names_a_file(spec, path):
        if len(presets_called(spec)) != 1 and is_file(f"{path}.toml"):
            raise SimdomError(f"{quote(spec)} is not a preset. Did you mean {quote(spec + '.toml')}?")
        name = preset_named(spec)
        return NamedRules(name, Rules.preset(name))
    file = read_toml(path)
    if any(path.samefile(earlier) for earlier in chain):
        loop = " -> ".join(map(shown, (*chain, path)))
        raise SimdomError(f"extends goes round in a loop: {loop}. Let one of them extend a preset.")
    if len(chain) >= LONGEST_CHAIN:
        raise SimdomError(f"extends passes through more than {LONGEST_CHAIN} files. Merge some of them.")
    return _from_file(file, (*chain, path))


def _names_a_file(text: str, path: Path) -> bool:
    """A file wins over any name but a first preset's, so a name that is added never hides one."""
    looks_like_a_path = re.search(r"[/\\]|\.\w+$", text) is not None
    return fold(text) not in _FIRST_NAMES and (looks_like_a_path or is_file(path))


def _from_file(file: TomlFile, chain: tuple[Path, ...]) -> NamedRules:
    if not file.data:
        raise SimdomError(f'{shown(file.path)} has no rules in it. Start it with extends = "standard".')
    name, base = shown(file.path.stem), Rules.preset("standard")
    changes, spellings = {}, {}
    for spelling, value in file.data.items():
        with file.at(spelling):
            if isinstance(value, dict):
                raise SimdomError(
                    f"{quote(spelling)} is a table, but a rules file has only key = value lines."
                )
            key = choose(spelling, ("extends", "name", *FIELDS), "a rule field")
            if key in spellings:
                raise SimdomError(f"{key} is given twice. Remove one.")
            spellings[key] = spelling
            if key == "extends":
                base = _preset_or_file(_text(key, value), file.path.parent, chain).rules
            elif key == "name":
                name = plain_name(_text(key, value))
            else:
                changes[key] = parse_field(key, value)[1]
    # Each value is sound by now, and only these two can be at odds.
    with file.at(spellings.get("hand_size") or spellings.get("tile_set", "")):
        return NamedRules(name, base.replace(**changes))


def _text(key: str, value: object) -> str:
    if not isinstance(value, str) or not value.strip():
        raise SimdomError(f'{key} must be text in quotes, as in {key} = "mexico", not {quote(value)}.')
    return value.strip()
