"""Rules to and from the TOML that the command line reads. An upload can extend only a preset."""

import json
import re

from simdom.errors import SimdomError, choose, plain_name, quote
from simdom.files import TomlFile, as_text, parse_toml
from simdom.language import Language, capital
from simdom.rules import FIELDS, NamedRules, Rules
from simdom.rules.model import changes_from
from simdom.rules.preset_names import preset_named
from simdom.serve.form import values_of
from simdom.serve.question import LONGEST_NAME, Entry, changed

_UPLOAD = "upload"


def to_toml(entry: Entry, name: str) -> str:
    changes = changes_from(Rules.preset(entry.preset), entry.named.rules)
    lines = {"extends": entry.preset} | ({"name": plain_name(name)} if name.strip() else {}) | changes
    return "".join(f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in lines.items())


def from_toml(raw: bytes, say: Language) -> dict[str, object]:
    """As the page holds one set of rules."""
    file, preset, name = _parsed(raw, say), "standard", ""
    values, lines = dict[str, object](), dict[str, int]()
    for spelling, value in file.data.items():
        line, problem = file.line(spelling) or 1, "key"
        try:
            key = choose(spelling, {"extends", "name", *FIELDS} - lines.keys(), "a key")
            problem, lines[key] = key, line
            if key == "extends":
                preset = preset_named(value)
            elif key == "name":
                name = plain_name(value, LONGEST_NAME)
            else:
                values[key] = value
        except SimdomError:
            reason = say(f"page.upload.{problem}", key=quote(spelling), most=LONGEST_NAME)
            raise SimdomError(say("page.upload.at", line=line, reason=reason)) from None
    errors: dict[str, str] = {}
    named = changed(NamedRules(preset, Rules.preset(preset)), values, errors, say)
    for field, error in errors.items():
        reason = f"{capital(say(f'rules.field.{field}'))}. {error}"
        raise SimdomError(say("page.upload.at", line=lines.get(field, 1), reason=reason))
    return {
        "preset": preset,
        "name": name,
        "changes": {field: values_of(named.rules)[field] for field in named.settings},
    }


def _parsed(raw: bytes, say: Language) -> TomlFile:
    try:
        file = parse_toml(as_text(raw, _UPLOAD), _UPLOAD)
    except SimdomError as error:
        if line := re.match(rf"{_UPLOAD} line (\d+)", str(error)):
            raise SimdomError(say("page.upload.at", line=line[1], reason=say("page.upload.syntax"))) from None
        raise SimdomError(say("page.upload.not_rules")) from None
    if not file.data:
        raise SimdomError(say("page.upload.not_rules"))
    return file
