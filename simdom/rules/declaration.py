"""What is declared of a rule field. Parsing, codes, notes, refusals and test mixtures follow from it."""

import dataclasses
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Literal, NamedTuple

from simdom.rules.about import Concern
from simdom.rules.kinds import Kind, Value


class Stage(Enum):
    """Where in a match a field acts."""

    BEFORE_THE_LEAD = auto()  # on the hands, the opener or the lead of any deal
    BEFORE_LATER_LEADS = auto()  # likewise, from the second deal on
    WINNER = auto()  # on who wins a deal, and so on its points
    POINTS = auto()
    MATCH = auto()  # between deals


class ByUnit(NamedTuple):
    """Values that depend on what a point is."""

    pips: Sequence[Value]
    tenths: Sequence[Value]
    wins: Sequence[Value]


@dataclass(frozen=True)
class Field:
    default: Value
    kind: Kind
    topic: str
    acts_in: Stage
    about: Concern
    # The values that clubs use. Left out, it is every value of a kind that has few, or the usual bonuses.
    usual: Sequence[Value] | ByUnit = ()
    # From the rules, the other fields whose values leave this one nothing to do. False if it can act.
    idle_when: Callable[[Any], Sequence[str] | Literal[False]] = lambda rules: False
    # From a value, all that a match's first deal can tell of it, where that is less than `acts_in` says.
    in_first_deal: Callable[[Any], object] = lambda value: value
    # From the rules, whether another field brings this one into a first deal, which it would not reach alone.
    acts_early_when: Callable[[Any], bool] = lambda rules: False
    # From the rules, whether a good player would lay other tiles because of it.
    sways_play: Callable[[Any], bool] = lambda rules: False
    # Whether a description of the rules mentions it even at its default.
    always_said: bool = False
    # Whether it is among the usual arguments, which a form and a card put first.
    often_argued: bool = False


def rule(default: Value, kind: Kind, about: Concern, topic: str, acts_in: Stage, **more: Any) -> Any:
    """A dataclass field that carries its `Field`."""
    return dataclasses.field(
        default=default, metadata={Field: Field(default, kind, topic, acts_in, about, **more)}
    )


def declared_in(rules: type) -> dict[str, Field]:
    return {field.name: field.metadata[Field] for field in dataclasses.fields(rules)}
