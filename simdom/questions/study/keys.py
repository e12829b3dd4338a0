"""The tables of a study file, read so that each mistake is named by its line and key."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from simdom.errors import SimdomError, choose, plain_name, quote
from simdom.files import TomlFile
from simdom.rules import NamedRules
from simdom.rules.parsing import parse_fields
from simdom.rules.resolve import rules_beside

Value = TypeVar("Value")

SIZES, PLAYERS = ("matches", "deals"), ("bots", "lineups")
SHARED = (*SIZES, "precision", "method", *PLAYERS, "measures", "matters")  # with the sections


class Keys:
    """One table of the file. A key that it lacks is looked up in the table `above` it."""

    def __init__(self, file: TomlFile, place: tuple[str | int, ...], above: "Keys | None" = None) -> None:
        self.file, self._place, self._above = file, place, above
        self._data = file.data[place[0]][place[1]] if place else file.data  # type: ignore[index]
        self.own: dict[str, str] = {}  # each key, and how it was spelt

    def allow(self, keys: tuple[str, ...]) -> None:
        self.own = {}
        for spelling in self._data:
            with self.at(spelling):
                key = choose(spelling, keys, "a key here")
                if key in self.own:
                    raise SimdomError("it is given twice. Remove one.")
            self.own[key] = spelling

    def read(self, key: str, reader: Callable[[Any], Value], rivals: tuple[str, ...] = ()) -> Value | None:
        """None if it is not given. Giving any of its `rivals` here overrides one from above."""
        if key in self.own:
            with self.at(self.own[key]) as given:
                return reader(given)
        inherits = key in SHARED and not self.own.keys() & set(rivals)
        return self._above.read(key, reader) if self._above and inherits else None

    def given(self, key: str) -> Any:
        return self.read(key, lambda given: given)

    def names(self, key: str, known: Iterable[str], kind: str) -> tuple[Any, ...]:
        return self.read(key, lambda given: tuple(choose(name, known, kind) for name in as_list(given))) or ()

    def rules(self, spec: object) -> NamedRules:
        folder = self.file.path.parent
        if not isinstance(spec, Mapping):
            return rules_beside(spec, folder)
        fields = dict(spec)
        name, base = fields.pop("name", None), rules_beside(fields.pop("extends", "standard"), folder)
        found = base.changed(parse_fields(fields))
        return found if name is None else NamedRules(plain_name(name), found.rules)

    @contextmanager
    def at(self, key: str) -> Iterator[Any]:
        """Gives the key's value, and starts any error raised inside with the key's place."""
        section = f"section {int(self._place[1]) + 1}, " if self._place else ""
        try:
            yield self._data.get(key)
        except SimdomError as error:
            place = self.file.place(*self._place, key)
            raise SimdomError(f"{place}, {section}key {quote(key)}: {error}") from None


def as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]
