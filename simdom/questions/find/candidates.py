"""The rules that a search may suggest."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, product

from simdom.errors import SimdomError, quote
from simdom.questions.shorthands import read_vary
from simdom.rules import NamedRules, Rules, parse_field
from simdom.rules.declaration import ByUnit, Stage
from simdom.rules.endless import obstacle_to_ending
from simdom.rules.exact_values import unit_of
from simdom.rules.fields import DECLARED
from simdom.rules.kinds import Bonus, BonusByDeal, Choice, NeverOr, Value, Whole, YesOrNo
from simdom.rules.parsing import field_named
from simdom.rules.warnings import likely_mistakes
from simdom.runs.plan.forecast import deals_per_match

MOST_CANDIDATES = 10_000
_USUAL_BONUSES = ByUnit((0, 25, 50), (0, 2, 5), (0, 1, 2))
_MIXED_UNITS = {"pips_among_wins", "pips_carried_to_wins"}
_LONGEST_MATCH = 1000  # deals, by the forecast
_ROUND_STEPS = (1, 2, 5, *(step * 10**power for power in range(4) for step in (10, 25, 50)))
_MOST_STEPS = 10  # in a range

Vary = Mapping[str, Sequence[Value]]


@dataclass(frozen=True)
class Candidate:
    named: NamedRules
    changes: frozenset[tuple[str, Value]]
    distance: tuple[int, float]  # from today's rules: how many changes, and how large

    @classmethod
    def of(cls, today: NamedRules, values: Mapping[str, Value]) -> "Candidate":
        changes = {name: value for name, value in values.items() if value != getattr(today.rules, name)}
        size = sum(_size(getattr(today.rules, name), value) for name, value in changes.items())
        return cls(today.changed(changes), frozenset(changes.items()), (len(changes), size))


def usual_values(field: str, rules: Rules) -> Sequence[Value]:
    kind, usual = DECLARED[field].kind, DECLARED[field].usual
    match usual or kind:
        case Choice(words=words):
            return words
        case NeverOr(counts=counts):
            return 0, *counts
        case YesOrNo():
            return False, True
        case Bonus():
            usual = _USUAL_BONUSES
    return getattr(usual, unit_of(rules)) if isinstance(usual, ByUnit) else usual


def read_what_may_change(vary: object, rules: Rules) -> Vary:
    """From `{field: values}`, or from texts that are each a field, or `FIELD=A,B`, or `FIELD=LOW..HIGH`."""
    if vary is None:
        paid = (name for name, own in DECLARED.items() if isinstance(own.kind, Bonus | BonusByDeal))
        vary = ["target", "first_opener", "next_opener", *(name for name in paid if getattr(rules, name))]
    if isinstance(vary, str):
        vary = [vary]
    if isinstance(vary, Mapping):
        given = [*vary.items()]
    elif isinstance(vary, list | tuple):
        given = [
            next(iter(read_vary([own]).items())) if "=" in own else (own, None) for own in map(str, vary)
        ]
    else:
        raise SimdomError(
            f"vary must be as in {{'target': '100..300', 'next_opener': None}}, not {quote(vary)}."
        )
    if not given:
        raise SimdomError("vary names no field. Name one, or leave vary out for the usual ones.")
    found: dict[str, Sequence[Value]] = {}
    for typed, values in given:
        name = field_named(typed)
        listed = usual_values(name, rules) if values is None else _values(name, values)
        found[name] = [*dict.fromkeys([*found.get(name, ()), *listed])]
    return found


def candidates_from(today: NamedRules, vary: Vary) -> tuple[list[Candidate], dict[str, int]]:
    """Today's rules first, and how many were left out for each reason. Any field may stay as it is."""
    # What acts between deals changes fastest, so that neighbours can share their play.
    fields = sorted(vary, key=lambda name: DECLARED[name].acts_in is Stage.MATCH)
    columns = [dict.fromkeys([getattr(today.rules, name), *vary[name]]) for name in fields]
    _check_size(math.prod(map(len, columns)))
    found, left_out = list[Candidate](), Counter[str]()
    for values in product(*columns):
        try:
            candidate = Candidate.of(today, dict(zip(fields, values, strict=True)))
        except SimdomError:
            left_out["unplayable"] += 1
            continue
        if reason := candidate.changes and _reason_against(candidate, today.rules):
            left_out[reason] += 1
        else:
            found.append(candidate)
    return found, dict(left_out)


def _reason_against(candidate: Candidate, today: Rules) -> str:
    rules = candidate.named.rules
    if unit_of(rules) != unit_of(today) or _MIXED_UNITS & {*likely_mistakes(rules)} - {
        *likely_mistakes(today)
    }:
        return "units"
    if obstacle_to_ending(rules) or deals_per_match(rules) > _LONGEST_MATCH:
        return "endless"
    for name, _ in candidate.changes:
        is_idle = DECLARED[name].idle_when
        if is_idle(rules) and is_idle(rules.replace(**{name: getattr(today, name)})):
            return "idle"
    return ""


def _values(field: str, given: object) -> Iterable[Value]:
    if isinstance(given, str):
        given = read_vary([f"{field}={given}"])[field]
    listed = [*islice(given, MOST_CANDIDATES + 1)] if isinstance(given, Iterable) else [given]
    _check_size(len(listed))
    if not listed:
        raise SimdomError(f"{field} has an empty list. Give it a value, or None for those that clubs use.")
    for value in listed:
        ends = re.split(r"\.{2,}", value) if isinstance(value, str) else [value]
        read = [parse_field(field, own)[1] for own in ends]
        yield from _round_numbers(field, *read) if ends[1:] else read


def _round_numbers(field: str, *ends: Value) -> list[Value]:
    kind = DECLARED[field].kind
    match ends:
        case [int(low), int(high)] if low <= high and isinstance(kind, Whole | NeverOr):
            step = next(own for own in _ROUND_STEPS if high - low <= _MOST_STEPS * own)
            within = range(low - low % step + step, high, step)
            return [low, *(own for own in within if isinstance(kind, Whole) or own in kind.counts), high]
    raise SimdomError(f"A range for {field} needs two numbers, the lower first, as in target=100..300.")


def _size(before: Value, after: Value) -> float:
    """From 0 to 1. Another choice counts as much as half or twice a number."""
    if type(before) is int and type(after) is int:
        return abs(after - before) / max(before, after)
    return 0.5


def _check_size(candidates: int) -> None:
    if candidates > MOST_CANDIDATES:
        raise SimdomError(
            f"That makes {candidates:,} candidates or more, and the limit is {MOST_CANDIDATES:,}. "
            "Vary fewer fields or values at a time."
        )
