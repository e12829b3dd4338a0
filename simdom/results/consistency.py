"""Checks on a stored result beyond its fields' types: that its parts agree with each other."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator
from typing import NamedTuple

from simdom.errors import quote
from simdom.language import Language


class Flaw(NamedTuple):
    field: str  # as the file has it, such as `table[3].variant`
    problem: str


def unworded(field: str, names: Iterable[str], table: str) -> Iterator[Flaw]:
    """Each name must be a key of this table of phrases, which also makes it safe as a file's name."""
    return unknown(field, names, Language().keys(table), "known to this version of simdom")


def unknown(field: str, found: Iterable[Hashable], known: Collection[Hashable], what: str) -> Iterator[Flaw]:
    return (Flaw(field, f"{quote(item)} is not {what}") for item in found if item not in known)


def missing(field: str, wanted: Iterable[Hashable], found: Collection[Hashable]) -> Iterator[Flaw]:
    return (Flaw(field, f"it has nothing for {quote(item)}") for item in wanted if item not in found)


def repeated(field: str, names: Iterable[str]) -> Iterator[Flaw]:
    return (Flaw(field, f"{quote(name)} comes twice") for name, n in Counter(names).items() if n > 1)
