"""The kinds of value that a rule field can hold, and how each is read as people type it."""

import re
from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeAlias

from simdom.errors import SimdomError, choose, fold, quote
from simdom.numbers import whole_number

Value: TypeAlias = str | int | bool | tuple[int, ...]

MOST_POINTS = MOST_LISTED = 10_000


class Choice:
    """One of some words. A kernel sees the word's place among them."""

    def __init__(self, *words: str) -> None:
        self.words = words

    def read(self, value: object, name: str) -> Value:
        try:
            return choose(value, self.words, f"{'an' if name[0] in 'aeiou' else 'a'} {name} rule")
        except SimdomError as error:
            raise SimdomError(f"{name} = {error}") from None


@dataclass(frozen=True)
class Whole:
    low: int
    high: int

    def read(self, value: object, name: str) -> Value:
        return whole_number(value, name, self.low, self.high)


@dataclass(frozen=True)
class Points(Whole):
    """A number in the units of the score."""

    low: int = 0
    high: int = MOST_POINTS


class Bonus(Points):
    """Points that a team is paid."""


class NeverOr:
    """0 for never, or one of a few counts."""

    def __init__(self, *counts: int) -> None:
        self.counts = counts

    def read(self, value: object, name: str) -> Value:
        if fold(str(value)) in ("never", "none"):
            return 0
        with suppress(SimdomError):
            if (number := whole_number(value, name, 0, max(self.counts))) in (0, *self.counts):
                return number
        most, last = ", ".join(map(str, self.counts[:-1])), self.counts[-1]
        raise SimdomError(f"{name} must be 0 (never), {most} or {last}, not {quote(value)}.")


class YesOrNo:
    _YES, _NO = ("true", "yes", "on", "si", "1"), ("false", "no", "off", "0")

    def read(self, value: object, name: str) -> Value:
        spelling = fold(str(value))
        if spelling not in self._YES + self._NO:
            raise SimdomError(f"{name} must be true or false, not {quote(value)}.")
        return spelling in self._YES


class BonusByDeal:
    """A list, from deal 1 on."""

    def read(self, value: object, name: str) -> Value:
        items: list[object]
        if value is None or isinstance(value, str):
            text = "" if fold(str(value)) == "none" else str(value).strip().strip("[]()")
            items = re.findall(r"[^,;\s]+", text)
            if any(re.fullmatch(r"0\d\d", str(item)) for item in items):
                raise SimdomError(f"{name} = {quote(value)} can be read two ways. Write 1000, not 1,000.")
        elif isinstance(value, Mapping | Set | bytes):
            raise SimdomError(f"{name} must be a list such as [100, 75], not {quote(value)}.")
        else:
            items = (
                list(value) if isinstance(value, Iterable) and getattr(value, "ndim", None) != 0 else [value]
            )
        if len(items) > MOST_LISTED:
            raise SimdomError(f"{name} lists {len(items):,} deals; the limit is {MOST_LISTED:,}.")
        return tuple(whole_number(item, f"each of {name}", 0, MOST_POINTS) for item in items)


Kind: TypeAlias = Choice | Whole | NeverOr | YesOrNo | BonusByDeal


def spell_value(value: Value) -> str:
    """A value as `--set` takes it."""
    if isinstance(value, tuple):
        return f"[{','.join(map(str, value))}]"
    return str(value).lower()
