"""What a card calls each set of rules, and which of their differences it lists."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from simdom.language import Language, capital
from simdom.questions.card.result import CardResult, are_regions, origin
from simdom.questions.compare.result import LabelledRules
from simdom.questions.compare.words.lookup import names
from simdom.report.words.names import Name, each_change, in_one_phrase, origin_of, rules_name, told_apart
from simdom.rules import PRESETS, Rules
from simdom.rules.field_scope import live_differences
from simdom.rules.fields import DECLARED, FIELDS
from simdom.rules.model import differences, name_parts
from simdom.rules.warnings import idle_fields

_MOST_CHANGES, _LONGEST_NAME = 6, 60


class Side(NamedTuple):
    label: str  # in the result
    rules: Rules
    name: str  # beside a bar or a row
    where: str  # in a sentence
    changes: str  # its own form of the rules in dispute, in one phrase


class Sides(NamedTuple):
    all: list[Side]
    game: Name | None  # today's, if the others are proposals to change it
    are_regions: bool

    @property
    def is_one_proposal(self) -> bool:
        return bool(self.game) and len(self.all) == 2


def sides_of(result: CardResult, say: Language) -> Sides:
    (first, *others), is_far = result.variants, are_regions(*result.variants)
    has_today = not is_far and all(_is_proposal(first, own) for own in others)
    disputed = {name for own in others for name in differences(first.rules, own.rules)}
    changes = [
        in_one_phrase(each_change(own.rules, in_order(fields, own.rules), say, _MOST_CHANGES), say)
        or say("card.same_rules")
        for own in result.variants
        for fields in [differences(first.rules, own.rules) if has_today and own is not first else disputed]
    ]
    if has_today and others:
        called = [Name(say("card.today"), say("card.today").lower())]
        called += [Name(capital(own) if others[1:] else say("card.proposal"), own) for own in changes[1:]]
    else:
        short = [_short_name(own, say) for own in result.variants]
        is_clear = len({*short}) == len(short) and not is_far
        called = short if is_clear else [*names(result, say).variants.values()]
    called = [*told_apart(dict(zip(result.rules_by_label, called, strict=True))).values()]
    return Sides(
        [
            Side(own.label, own.rules, *name, phrase)
            for own, name, phrase in zip(result.variants, called, changes, strict=True)
        ],
        rules_name(first.label, first.rules, say) if has_today else None,
        is_far,
    )


def accounting_for(metric: str, side: Side, sides: Sequence[Side], say: Language) -> str:
    """A region's own form of the rules that differ and bear on a metric: first those that always apply."""
    differing = {name for other in sides for name in live_differences(side.rules, other.rules)}
    bearing = [name for name in FIELDS[::-1] if name in differing and metric in DECLARED[name].about.metrics]
    # That a region has no such rule is said only of those that people ask about.
    worth_saying = [
        name
        for name in bearing
        if DECLARED[name].always_said or getattr(side.rules, name) != DECLARED[name].default
    ]
    worth_saying.sort(
        key=lambda name: (bool(DECLARED[name].about.occasions), name != "target", name == "hand_size")
    )
    return in_one_phrase(each_change(side.rules, worth_saying[:3], say), say)


def briefly(name: str) -> str:
    """For a name that stands whole elsewhere on the image."""
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"


def _is_proposal(first: LabelledRules, other: LabelledRules) -> bool:
    """Whether it has no name of its own, beside rules that may have the club's."""
    is_unnamed = origin(other) in PRESETS and bool(name_parts(other.label, other.rules)[1])
    return origin(other) == origin(first) or (is_unnamed and origin(first) not in PRESETS)


def _short_name(variant: LabelledRules, say: Language) -> Name:
    """Without its changes, which the key gives."""
    whole = rules_name(variant.label, variant.rules, say)
    return whole._replace(label=origin_of(variant.label, variant.rules, say) or whole.label)


def in_order(fields: Iterable[str], rules: Rules) -> list[str]:
    """From those that people ask about first to those that do nothing."""
    idle = idle_fields(rules)
    return sorted(
        fields,
        key=lambda own: (
            own in idle,
            own not in FIELDS[:2],
            not DECLARED[own].often_argued,
            FIELDS.index(own),
        ),
    )
