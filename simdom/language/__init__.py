"""Every sentence that a result shows, by language: `<language>/<topic>.toml` beside this file."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal, localcontext
from functools import cache
from importlib import resources
from typing import Any, Literal

from simdom.errors import Phrase, choose

_LOCALES = {"en": "en_GB", "es": "es"}
LANGUAGES = tuple(_LOCALES)
_MOST_DIGITS = 100


@dataclass(frozen=True)
class Language:
    """Call it with `topic.key` and the values for that phrase's `{fields}`."""

    code: str = "en"

    def __post_init__(self) -> None:
        object.__setattr__(self, "code", choose(self.code, LANGUAGES, "a language"))

    def __call__(self, key: str, /, **values: object) -> str:
        """A phrase with plural forms is chosen by `n`."""
        entry = _entry(self.code, key)
        if not isinstance(entry, str):
            entry = entry.get(_locale(self.code).plural_form(values["n"]), entry["other"])
        if isinstance(n := values.get("n"), int) and n >= 1000:
            values["n"] = self.number(n)
        return entry.format(**values)

    def optional(self, table: str, name: str, /, **values: object) -> str:
        """The phrase of that name in a table, or nothing if it has none."""
        return self(f"{table}.{name}", **values) if name in self.keys(table) else ""

    def translated(self, message: str) -> str:
        """A `Phrase` of simdom's errors, which are written in English. Other text stays as it is."""
        if not isinstance(message, Phrase) or self.code == "en":
            return message
        values = {key: self._translated_value(own) for key, own in message.values.items()}
        return _topic(self.code, "errors").get(message.template, message.template).format(**values)

    def _translated_value(self, value: object) -> object:
        return (
            value
            if isinstance(value, int)
            else self.translated(value if isinstance(value, str) else str(value))
        )

    def number(self, value: float, decimals: int = 0) -> str:
        from babel.numbers import format_decimal

        pattern = "#,##0" + "." * bool(decimals) + "0" * decimals
        with localcontext(prec=_MOST_DIGITS):
            return format_decimal(rounded(value, decimals), pattern, _locale(self.code))

    def listed(self, items: Iterable[str], style: Literal["standard", "or", "nor"] = "standard") -> str:
        """`nor` is for a list after a negative, which Babel has no style for."""
        from babel.lists import format_list

        parts = list(items)
        if style != "nor":
            return format_list(parts, style, _locale(self.code))
        return (
            self("summary.nor", others=", ".join(parts[:-1]), last=parts[-1]) if parts[1:] else "".join(parts)
        )

    def keys(self, table: str) -> list[str]:
        """The names of the phrases in a topic, or in a table inside one. Empty if there is no such table."""
        try:
            return [name for name, entry in _entry(self.code, table).items() if isinstance(entry, str)]
        except KeyError:
            return []


def rounded(value: float, decimals: int) -> Decimal:
    """As it is shown. Its zeros count, since English has "1 deal" but "1.0 deals"."""
    return Decimal(f"{value:z.{decimals}f}")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


@cache
def _locale(code: str) -> Any:
    from babel import Locale

    return Locale.parse(_LOCALES[code])


def _entry(code: str, key: str) -> Any:
    topic, *path = key.split(".")
    entry = _topic(code, topic)
    for step in path:
        entry = entry[step]
    return entry


@cache
def _topic(code: str, topic: str) -> Any:
    return tomllib.loads((resources.files(__name__) / code / f"{topic}.toml").read_text("utf-8"))
