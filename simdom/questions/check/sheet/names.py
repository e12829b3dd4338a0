"""Who is who, however a name is typed."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeAlias

from simdom.errors import Phrase, SimdomError, fold, quote

Identity: TypeAlias = tuple[str, ...]

MOST_NAMES, LONGEST_NAME = 1000, 200
_BETWEEN_PARTNERS = re.compile(r"[&/+,;–-]|\s(?:and|y|e|con|com)\s", re.IGNORECASE)


@lru_cache(maxsize=16_384)
def identity(name: str) -> Identity:
    """The same for any case, spaces, full stops and accents, and for a pair in either order."""
    parts = (re.sub(r"[_.]", "", fold(own)) for own in _BETWEEN_PARTNERS.split(name))
    return tuple(sorted(filter(None, parts)))


def usual_spellings(names: Iterable[str], file: str) -> dict[str, str]:
    """For each way that a name is typed, the commonest."""
    typed, usual = Counter(filter(None, names)), dict[Identity, str]()
    for name, _ in typed.most_common():
        if len(name) > LONGEST_NAME:
            message = Phrase(
                "{file}: the name {name} is over the limit of {most:,} letters.",
                file=file,
                name=quote(name),
                most=LONGEST_NAME,
            )
            raise SimdomError(message)
        usual.setdefault(identity(name), name)
        if len(usual) > MOST_NAMES:
            message = Phrase(
                "{file} is over the limit of {most:,} names. Check one league at a time.",
                file=file,
                most=MOST_NAMES,
            )
            raise SimdomError(message)
    return {name: usual[identity(name)] for name in typed}


def halves(names: Sequence[str]) -> tuple[Sequence[str], Sequence[str]]:
    """Each side's pair, or its two players."""
    return names[: len(names) // 2], names[len(names) // 2 :]


def sides_with(name: str, names: Sequence[str]) -> list[int]:
    """The side that it names, or else those that have such a player."""
    sides = [sorted(part for own in side for part in identity(own)) for side in halves(names)]
    whole = [at for at, side in enumerate(sides) if side == [*identity(name)]]
    return whole or [at for at, side in enumerate(sides) if {*identity(name)} <= {*side}]
