"""Every sentence that a result shows, by language: `<language>/<topic>.toml` beside this file."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Any

from simdom.errors import choose

LANGUAGES = ("en", "es")


@dataclass(frozen=True)
class Language:
    """Call it with `topic.key` and the values for that phrase's `{fields}`."""

    code: str = "en"

    def __post_init__(self) -> None:
        object.__setattr__(self, "code", choose(self.code, LANGUAGES, "a language"))

    def __call__(self, key: str, /, **values: object) -> str:
        topic, *path = key.split(".")
        phrase = _topic(self.code, topic)
        for step in path:
            phrase = phrase[step]
        return phrase.format(**values)


@cache
def _topic(code: str, topic: str) -> Any:
    return tomllib.loads((resources.files(__name__) / code / f"{topic}.toml").read_text("utf-8"))
