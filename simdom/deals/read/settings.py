"""A deal's settings, such as `deal = 3` or `Mano: 3`, and the values that they take."""

import difflib
import re
from functools import lru_cache
from typing import NamedTuple

from simdom.deals.read import vocabulary
from simdom.deals.read.tokens import LETTERS, folded
from simdom.deals.read.written_deal import WrittenDeal
from simdom.errors import Phrase, SimdomError, choose, quote
from simdom.game.match import MOST_DEALS
from simdom.numbers import whole_number
from simdom.rules.fields import FIELDS
from simdom.tiles import SEATS

SETTINGS = ("opener", "deal", "first_pass_paid")

_LONGEST_SETTING = 100
_AROUND = " \t,;\"'*>-•|"
_MARKED = re.compile(r"([^\W\d][\w \u200c-]*+)[*\"]*+\s*+([:=])(.*)")
_UNMARKED = re.compile(r"([^\W\d]++)()[\s,;|]++(\S++)")
_ORDINAL = re.compile(r"(?i)(?:n[o°]\.? ?)?(\d++)(?:st|nd|rd|th|\.?[ao°]|\.)?(?: (?:of|de|از) \d++)?")
_HEADING = re.compile(r"\W*+([^\W\d]++) (\d{1,4})\b")


class WrittenSetting(NamedTuple):
    """A line that has the form of a setting. It may turn out to be a remark."""

    word: str
    mark: str  # ":", "=" or nothing
    value: str

    @property
    def key(self) -> str | None:
        return vocabulary.SETTINGS.get(folded(self.word))

    @property
    def numbers_the_deal(self) -> bool:
        return self.key == "deal" and _deal_number(self.value) is not None

    @property
    def is_about_rules(self) -> bool:
        return folded(self.word) in vocabulary.RULES or (self.mark == "=" and folded(self.word) in FIELDS)


def setting_in(text: str) -> WrittenSetting | None:
    text = text.strip(_AROUND)
    found = len(text) <= _LONGEST_SETTING and (_MARKED.fullmatch(text) or _UNMARKED.fullmatch(text))
    if not found:
        return None
    return WrittenSetting(found[1].strip(), found[2], found[3].strip(_AROUND.replace("-", "")))


def number_in_title(title: str) -> int | None:
    """The 3 of "Deal 3, table 2"."""
    found = _HEADING.match(title)
    return int(found[2]) if found and vocabulary.SETTINGS.get(folded(found[1])) == "deal" else None


def read_setting(setting: WrittenSetting, names: tuple[str, ...]) -> tuple[str, object] | None:
    """Its key and its value, or None for a remark such as `Table: 3`. A misspelt setting is refused."""
    key, value = setting.key, setting.value
    if key is None:
        nearest = _nearest(folded(setting.word)) if setting.mark else None
        if nearest and _value_of(vocabulary.SETTINGS[nearest], value, names, largest=99) is not None:
            word = quote(setting.word)
            cause = Phrase('{word} is not a setting. Did you mean "{key}"?', word=word, key=nearest)
            fix = Phrase(" The settings are {keys}. Put a remark after a #.", keys=", ".join(SETTINGS))
            raise SimdomError(cause + fix)
        return None
    if (understood := _value_of(key, value, names)) is not None:
        return key, understood
    if key == "deal" and (seat := _named_seat(value, names)) is not None:
        return "opener", seat  # in Spanish and Portuguese, "mano" is also the player who leads
    is_meant = setting.mark == "=" or (setting.mark and (key == "first_pass_paid" or len(value.split()) == 1))
    return (key, value) if is_meant else None


@lru_cache(maxsize=256)
def _nearest(word: str) -> str | None:
    return next(iter(difflib.get_close_matches(word, vocabulary.SETTINGS, n=1, cutoff=0.75)), None)


def _value_of(key: str, value: str, names: tuple[str, ...], largest: int = MOST_DEALS) -> object:
    if key == "deal":
        number = _deal_number(value)
        return number if number and number <= largest else None
    if key == "opener":
        return _named_seat(value, names)
    return True if folded(value) in vocabulary.YES else False if folded(value) in vocabulary.NO else None


def _deal_number(value: str) -> int | None:
    found = _ORDINAL.fullmatch(value)
    return int(found[1]) if found else vocabulary.PIPS.get(folded(value))


def apply_setting(written: WrittenDeal, key: str, value: object) -> None:
    if key == "opener":
        written.opener = read_seat(value, written.names, key)
    elif key == "deal":
        written.number = whole_number(value, key, 1, MOST_DEALS)
    else:
        typed, kind = str(value)[:_LONGEST_SETTING], Phrase("a value of {key}", key=key)
        written.first_pass_paid = choose(typed, ("true", "false"), kind) == "true"


def read_seat(value: object, names: tuple[str, ...], key: str) -> int:
    if isinstance(value, str) and (seat := _named_seat(value, names)) is not None:
        return seat
    name = Phrase("{key} (a seat, or one of {player})", key=key, player=", ".join(names))
    return whole_number(value, name, 0, SEATS - 1)


def _named_seat(value: str, names: tuple[str, ...]) -> int | None:
    for choices in (names, LETTERS):
        if folded(value) in (spellings := [folded(name) for name in choices]):
            return spellings.index(folded(value))
    return None
