"""The named ways to play, read from `presets.toml`."""

import tomllib
from pathlib import Path
from typing import Any

from simdom.errors import choose

_TABLES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))

PRESETS = tuple(_TABLES)
# The presets on which accounts disagree, each with its other readings as changes to it.
READINGS = {name: table["readings"] for name, table in _TABLES.items() if "readings" in table}


def preset_named(typed: object) -> str:
    return choose(typed, PRESETS, "a preset")


def preset_fields(name: str) -> dict[str, Any]:
    """The fields in which a preset differs from the defaults."""
    table = _TABLES[name]
    inherited = preset_fields(table["extends"]) if "extends" in table else {}
    return inherited | {key: value for key, value in table.items() if key not in ("extends", "readings")}
