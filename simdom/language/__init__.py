"""Every sentence that a result shows, by language: `<language>/<topic>.toml` beside this file."""

import logging
import re
import tomllib
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal, localcontext
from functools import cache
from importlib import resources
from typing import Any, Literal

from simdom.errors import Phrase, SimdomError, choose, quote

LANGUAGES = ("en", "es")
_MOST_DIGITS = 100
_TAG = re.compile(r"(.*?)(?:[-_]([a-z]{2}|\d{3}))?", re.IGNORECASE | re.DOTALL)
_NUMBER = re.compile(r"\d+(?:[.,]\d+)+")
# Spanish says "e" for "y" before the sound of i, and "u" for "o" before the sound of o.
_BEFORE_A_FIELD = re.compile(r"\b([yo])(?= \{(\w+)\})")
_OTHER_FORMS = {"y": ("e", r"\W*h?[ií](?![aeouáéóú])"), "o": ("u", r"\W*(h?[oó]|8|11(?!\d))")}


@dataclass(frozen=True)
class Language:
    """Call it with `topic.key` and the values for that phrase's `{fields}`.

    It is made from a tag such as `es` or `es-MX`. A region sets only how numbers are written.
    """

    code: str = "en"
    region: str = ""

    def __post_init__(self) -> None:
        typed, region = _TAG.fullmatch(str(self.code).strip()).groups(self.region)  # type: ignore[union-attr]
        code, region = choose(typed, LANGUAGES, "a language"), region.upper()
        is_usual = not region or _separators(code, region) == _separators(code, "")
        vars(self).update(code=code, region="" if is_usual else region)

    @classmethod
    def preferred(cls, tags: Iterable[str], chosen: str = "") -> "Language":
        """From a browser's tags, best first. A language that the reader has `chosen` keeps their region."""
        parts = [(tag.lower().partition("-")[0], tag.rpartition("-")[2]) for tag in tags]
        code = next(own for own in (chosen, *(own for own, _ in parts), LANGUAGES[0]) if own in LANGUAGES)
        for own, region in sorted(parts, key=lambda part: part[0] != code):
            with suppress(SimdomError):
                return cls(code if region.lower() == own == code else f"{code}-{region}")
        return cls(code)

    @property
    def tag(self) -> str:
        return f"{self.code}-{self.region}" if self.region else self.code

    def __call__(self, key: str, /, **values: object) -> str:
        """A phrase with plural forms is chosen by `n`."""
        entry = _entry(self.code, key)
        if not isinstance(entry, str):
            entry = entry.get(_locale(self.code).plural_form(values["n"]), entry["other"])
        if isinstance(n := values.get("n"), int) and n >= 1000:
            values["n"] = self.number(n)
        if self.region:
            own = str.maketrans(_separators(self.code, ""), _separators(self.code, self.region))
            entry = _NUMBER.sub(lambda found: found[0].translate(own), entry)
        if self.code == "es":
            entry = _BEFORE_A_FIELD.sub(lambda found: _conjunction(found[1], values[found[2]]), entry)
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
        if isinstance(value, int):
            return value
        return self.translated(value if isinstance(value, str) else str(value))

    def number(self, value: float, decimals: int = 0) -> str:
        from babel.numbers import format_decimal

        pattern = "#,##0" + "." * bool(decimals) + "0" * decimals
        with localcontext(prec=_MOST_DIGITS):
            return format_decimal(rounded(value, decimals), pattern, _locale(self.code, self.region))

    def listed(self, items: Iterable[str], style: Literal["and", "or", "nor"] = "and") -> str:
        """`nor` is for a list after a negative."""
        *others, last = [*items] or [""]
        return self(f"summary.list.{style}", others=", ".join(others), last=last) if others else last

    def keys(self, table: str) -> list[str]:
        """The names of the phrases in a topic, or in a table inside one. Empty if there is no such table."""
        try:
            return [name for name, entry in _entry(self.code, table).items() if isinstance(entry, str)]
        except KeyError:
            return []


class Remark:
    """A note for the log. It reads as English, and a handler can word it in another language."""

    def __init__(self, in_words: Callable[[Language], str]) -> None:
        self.in_words = in_words

    def __str__(self) -> str:
        return self.in_words(Language())

    def log(self) -> None:
        logging.getLogger("simdom").warning(self)


def rounded(value: float, decimals: int) -> Decimal:
    """The value with its trailing zeros, which choose a plural: English has "1 deal" but "1.0 deals"."""
    return Decimal(f"{value:z.{decimals}f}")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _conjunction(word: str, following: object) -> str:
    other, sound = _OTHER_FORMS[word]
    return other if re.match(sound, str(following), re.IGNORECASE) else word


@cache
def _locale(code: str, region: str = "") -> Any:
    from babel import Locale, UnknownLocaleError

    try:
        return Locale(code, region or None)
    except UnknownLocaleError:
        raise SimdomError(
            f"{quote(region)} is not a region of the language {code}. Give one as in es-MX, or leave it out."
        ) from None


def _separators(code: str, region: str) -> str:
    """Of thousands, and of decimals."""
    symbols = _locale(code, region).number_symbols["latn"]
    return symbols["group"] + symbols["decimal"]


def _entry(code: str, key: str) -> Any:
    topic, *path = key.split(".")
    entry = _topic(code, topic)
    for step in path:
        entry = entry[step]
    return entry


@cache
def _topic(code: str, topic: str) -> Any:
    return tomllib.loads((resources.files(__name__) / code / f"{topic}.toml").read_text("utf-8"))
