"""The one error that users meet, and the forgiving look-up behind its "Did you mean"."""

import difflib
import re
import traceback
import unicodedata
from collections.abc import Iterable
from typing import Literal, TypeAlias

LONGEST_QUOTE = 60
# What a user's function may raise. Left alone, `sys.exit()` would end a command as if all were well.
USERS_ERRORS = (Exception, SystemExit, GeneratorExit)
# What can keep the chain from being used.
PlayedFor: TypeAlias = Literal["score", "tables", "measure", "rules", "count"]


class SimdomError(ValueError):
    """Bad input. The message names the place, the cause and the likely fix."""


class BeyondTheChain(SimdomError):
    """The chain's figures would be wrong, so whole matches have to be played."""

    def __init__(self, reason: PlayedFor, detail: str, advice: str = "") -> None:
        super().__init__(reason, detail, advice)
        self.reason, self.detail = reason, detail

    def __str__(self) -> str:
        return f"The chain cannot be used: {self.detail}.\n{self.args[2]}"


class Phrase(str):
    """A message in English that remembers its template and values, so that `Language` can translate it."""

    template: str
    values: dict[str, object]

    def __new__(cls, template: str, /, **values: object) -> "Phrase":
        made = super().__new__(cls, template.format(**values))
        made.template, made.values = template, values
        return made

    def __add__(self, other: str) -> "Phrase":
        return Phrase("{first}{second}", first=self, second=other)

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


def joined(parts: Iterable[str], separator: str) -> str:
    """As `separator.join(parts)`, keeping each `Phrase`."""
    values = {f"part{place}": part for place, part in enumerate(parts)}
    return Phrase("{separator}".join(f"{{{name}}}" for name in values), separator=separator, **values)


def fold(text: str) -> str:
    """The text without what spellings differ in: case, accents, and `-`, `_` or space between words."""
    letters = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.sub(r"[\s_\-‐-―]+", "_", letters.casefold().strip())


def escaped(text: str) -> str:
    """With its control characters spelt out, so that a terminal does not obey them."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def quote(value: object) -> str:
    """A user's value as a message shows it: short, and with no control characters."""
    text = str(value)
    text = text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…"
    return f'"{escaped(text)}"'


def raised(error: BaseException) -> str:
    """What went wrong in a user's function, and where, as in `raised KeyError: 3 (mine.py line 8)`."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    place = f" ({frames[-1].filename} line {frames[-1].lineno})" if frames else ""
    if isinstance(error, SystemExit):
        return f"called sys.exit({error.code!r}){place}"
    return f"raised {type(error).__name__}: {error}{place}"


def choose(typed: object, choices: Iterable[str], kind: str, listed_by: str = "") -> str:
    """The choice that `typed` spells. `kind` completes the error's "is not ...", as in "a preset".

    The error lists the choices, unless there are so many that they are `listed_by` a command.
    """
    choices = list(choices)
    if type(typed) is str and typed in choices:
        return typed
    by_spelling = {fold(choice): choice for choice in choices}
    spelling = fold(str(typed))
    if spelling in by_spelling:
        return by_spelling[spelling]
    nearest = difflib.get_close_matches(spelling[:LONGEST_QUOTE], by_spelling, n=1, cutoff=0.5)
    hint = Phrase(' Did you mean "{nearest}"?', nearest=by_spelling[nearest[0]]) if nearest else ""
    rest = (
        Phrase("{listed_by} lists them.", listed_by=listed_by)
        if listed_by
        else Phrase("Choices: {choices}", choices=", ".join(by_spelling.values()))
    )
    raise SimdomError(
        Phrase("{typed} is not {kind}.{hint}\n{rest}", typed=quote(typed), kind=kind, hint=hint, rest=rest)
    )


def plain_name(value: object, longest: int = 200) -> str:
    """A user's name for something, on one line."""
    name = " ".join(str(value).split())
    if not name:
        raise SimdomError("A name or a text is empty. Give it some words.")
    if len(name) > longest:
        raise SimdomError(f"{quote(name)} has {len(name):,} characters; the limit is {longest:,}.")
    if any(c < " " or "\x7f" <= c <= "\x9f" for c in name):
        raise SimdomError(f"{quote(name)} has a control character. Remove it.")
    return name
