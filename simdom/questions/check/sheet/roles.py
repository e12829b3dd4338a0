"""Gives each column its role: as the user says, or else by its heading."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

from simdom.errors import Phrase, SimdomError, choose, quote
from simdom.questions.check.result import PAIRS, PLAYERS, POINTS, ROLES, SCORES
from simdom.questions.check.sheet.headings import Headed, SheetColumn, spelling
from simdom.questions.check.sheet.vocabulary import SCORE_KINDS, Meaning

Roles: TypeAlias = dict[str, SheetColumn]

_OF_ONE_COLUMN = {Meaning(own) for own in ("match", "opened", "deals", "time", "date")}
_AS_SCORES = dict(zip(POINTS, SCORES, strict=True))


def read_columns(columns: object) -> dict[str, str]:
    """An empty heading leaves its role without a column."""
    if not isinstance(columns, Mapping | None):
        raise SimdomError(f'columns must be as in {{"score_a": "Reds"}}, not {quote(columns)}.')
    given = {choose(role, ROLES, Phrase("a column's role")): own for role, own in (columns or {}).items()}
    if given.keys() & SCORES and given.keys() & POINTS:
        raise SimdomError(Phrase("Give the columns of the scores or those of each deal's points, not both."))
    return {role: "" if heading is None else str(heading) for role, heading in given.items()}


def ways_to_take(table: Headed, given: Mapping[str, str]) -> Iterator[Roles]:
    """One for each two columns that may hold the scores or the points, as `score_a` and `score_b`."""
    chosen = {
        _AS_SCORES.get(role, role): _named(heading, table) for role, heading in given.items() if heading
    }
    for own in (own for own, times in Counter(chosen.values()).items() if times > 1):
        raise SimdomError(Phrase("The column {heading} is given two roles.", heading=quote(own.heading)))
    free = [own for own in table.columns if own not in chosen.values()]
    for scores in _score_columns(free, chosen):
        rest = [own for own in free if own not in scores]
        found = {own.meaning.kind: own for own in reversed(rest) if own.meaning in _OF_ONE_COLUMN}
        found |= _rest_of_the_names(rest, chosen) or _name_columns(rest, scores)
        found = {role: own for role, own in found.items() if role not in given}
        found |= chosen | dict(zip(SCORES, scores, strict=True))
        if "date" in found and "time" not in found and "time" not in given:
            found["time"] = found.pop("date")
        _check_names(found)
        yield found


def _named(heading: str, table: Headed) -> SheetColumn:
    by_heading = {own.heading: own for own in table.columns}
    return by_heading[choose(heading, by_heading, Phrase("a heading of the sheet"))]


def _twos(columns: Sequence[SheetColumn]) -> list[list[SheetColumn]]:
    """Those that go together, as "Home score" and "Away score" do, from left to right."""
    groups: dict[object, list[SheetColumn]] = {}
    for own in columns:
        groups.setdefault((own.meaning.kind, own.meaning.way), []).append(own)
    return [own for own in groups.values() if len(own) == 2]


def _by_side(columns: Sequence[SheetColumn]) -> list[SheetColumn]:
    return sorted(columns, key=lambda own: (own.meaning.place, own.at))


def _score_columns(free: Sequence[SheetColumn], chosen: Roles) -> list[list[SheetColumn]]:
    first, second = map(chosen.get, SCORES)
    if first and second:
        return [[first, second]]
    called_so = [own for own in free if own.meaning.kind in SCORE_KINDS]
    by_side_alone = [own for own in free if own.meaning.kind in ("side", "pair") and own.holds_numbers]
    if first or second:
        return [[first or own, second or own] for own in called_so or by_side_alone]
    return [_by_side(own) for own in _twos(called_so) + _twos(by_side_alone)]


def _rest_of_the_names(columns: Sequence[SheetColumn], chosen: Roles) -> Roles:
    """Beside names that the user chose, only a heading that is itself a role is safe to take."""
    roles = [role for group in (PAIRS, PLAYERS) if chosen.keys() & group for role in group]
    found = {role: own for role in roles for own in columns if spelling(own.heading) == spelling(role)}
    return found | {role: chosen[role] for role in roles if role in chosen}


def _name_columns(columns: Sequence[SheetColumn], scores: Sequence[SheetColumn]) -> Roles:
    """The four players' or else the two pairs', each side with the score that is its own."""
    players = [own for own in columns if own.meaning.kind == "player"]
    pairs = [own for own in columns if (own.meaning.kind, own.holds_numbers) == ("side", False)]
    pairs += [own for own in columns if own.meaning.kind == "pair"]
    way, (score_a, score_b) = scores[0].meaning.way, _by_side(scores)
    for names in [players] * (len(players) == len(PLAYERS)) + _twos(pairs):
        if way and (way == "result") != (names[0].meaning.way == "result"):
            continue  # the winners' score does not say which side won
        half, names = len(names) // 2, _by_side(names) if _tell_the_sides(names) else names
        is_told_alike = _tell_the_sides(names) and names[0].meaning.way == way
        if not is_told_alike and (names[0].at < names[half].at) != (score_a.at < score_b.at):
            names = names[half:] + names[:half]
        return dict(zip(PLAYERS if half == 2 else PAIRS, names, strict=True))
    return {}


def _tell_the_sides(names: Sequence[SheetColumn]) -> bool:
    """Headings that come twice, as in "Player 1, Player 2, Player 1, Player 2", number the partners."""
    sides = Counter(own.meaning for own in names)
    return [*sides.values()] == [len(names) // 2] * 2 and not any(own.is_repeated for own in names)


def _check_names(roles: Roles) -> None:
    for group in (PAIRS, PLAYERS):
        if roles.keys() & group and (missing := [role for role in group if role not in roles]):
            flags = " ".join(f"--column {role}=HEADING" for role in missing)
            raise SimdomError(
                Phrase("Some of the names have no column. Add {flags}", case="names", flags=flags)
            )
