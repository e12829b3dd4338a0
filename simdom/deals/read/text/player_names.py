"""Find the players' names among the moves."""

import re
from functools import lru_cache

from simdom.deals.read.tokens import LETTERS
from simdom.errors import fold
from simdom.tiles import SEATS

PlayerNames = tuple[str, ...]


def initials_of(names: PlayerNames) -> PlayerNames:
    """Empty unless each player has an initial of their own, and they are not simply A to D."""
    initials = tuple(fold(name)[:1].upper() for name in names)
    are_usable = len(set(initials)) == SEATS and all(map(str.isalpha, initials))
    return initials if are_usable and initials not in (tuple(LETTERS), names) else ()


def with_letters(text: str, names: PlayerNames, initials: PlayerNames = ()) -> str:
    """The text with each player's letter in place of their name."""
    pattern, letters = _name_finder(names, initials)
    return pattern.sub(lambda found: f" {letters.get(fold(found[0]), found[0])} ", text) if letters else text


@lru_cache(maxsize=64)
def _name_finder(names: PlayerNames, initials: PlayerNames) -> tuple[re.Pattern[str], dict[str, str]]:
    """A player goes by their whole name or by any word that is theirs alone, with or without accents."""
    words = [re.findall(r"[^\W\d_]+", name) for name in names]
    everyones = [fold(word) for own in words for word in own]
    spellings = {
        spelling: letter
        for letter, name, own in zip(LETTERS, names, words, strict=True)
        for word in ([name] if own else []) + [word for word in own if everyones.count(fold(word)) == 1]
        for spelling in (word, fold(word).replace("_", " "))
        if spelling.strip()
    } | dict(zip(initials, LETTERS, strict=False))
    longest_first = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)(?:{longest_first})(?!\w)", re.IGNORECASE)
    return pattern, {fold(spelling): letter for spelling, letter in spellings.items()}
