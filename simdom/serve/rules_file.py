"""Rules to and from the TOML that the command line reads. An upload can extend only a preset."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

from simdom.errors import Phrase, SimdomError, choose, plain_name, quote
from simdom.files import TomlFile, as_text, parse_toml
from simdom.language import Language
from simdom.rules import FIELDS, PRESETS, NamedRules, Rules
from simdom.rules.fields import CHOICES
from simdom.rules.model import changes_from
from simdom.rules.preset_names import presets_called
from simdom.serve.controls import label_of, values_of
from simdom.serve.entries import LONGEST_NAME, Entry, changed


def to_toml(entry: Entry, name: str) -> str:
    changes = changes_from(Rules.preset(entry.preset), entry.named.rules)
    lines = {"extends": entry.preset} | ({"name": plain_name(name)} if name.strip() else {}) | changes
    return "".join(f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in lines.items())


def from_toml(raw: bytes, say: Language) -> dict[str, object]:
    """As the page holds one set of rules."""
    file, values, lines = _parsed(raw, say), dict[str, object](), dict[str, int]()
    for spelling, value in file.data.items():
        with _at(line := file.line(spelling) or 1, say):
            key = choose(spelling, ("extends", "name", *FIELDS), say("page.upload.a_rule"))
            if key in values:
                raise SimdomError(Phrase("{key} is given twice. Remove one.", key=quote(spelling)))
            values[key], lines[key] = _read(key, value, say), line
    preset, name, errors = str(values.pop("extends", "standard")), values.pop("name", ""), dict[str, str]()
    named = changed(NamedRules(preset, Rules.preset(preset)), values, errors, say)
    for field, error in errors.items():
        with _at(lines.get(field) or lines["tile_set"], say):  # which can leave the size of a hand wrong
            raise SimdomError(f"{label_of(field, say)}. {error}")
    changes = {field: values_of(named.rules)[field] for field in named.settings}
    return {"preset": preset, "name": name, "changes": changes}


def _read(key: str, value: object, say: Language) -> object:
    """The values for which there is something to suggest."""
    if key == "extends":
        found = presets_called(value)
        return found[0] if len(found) == 1 else choose(value, found or PRESETS, say("page.upload.a_preset"))
    if key == "name":
        try:
            return plain_name(value, LONGEST_NAME)
        except SimdomError:
            raise SimdomError(say("page.error.name", most=LONGEST_NAME)) from None
    return choose(value, CHOICES[key], say("page.upload.a_value", key=key)) if key in CHOICES else value


def _parsed(raw: bytes, say: Language) -> TomlFile:
    try:
        if (file := parse_toml(as_text(raw, ""), "")).data:
            return file
    except SimdomError as error:
        if isinstance(message := error.args[0], Phrase):
            with _at(message.values["line"], say):
                raise SimdomError(message.values["cause"]) from None
    raise SimdomError(say("page.upload.not_rules"))


@contextmanager
def _at(line: object, say: Language) -> Iterator[None]:
    try:
        yield
    except SimdomError as error:
        raise SimdomError(say("page.upload.at", line=line, reason=say.translated(error.args[0]))) from None
