"""Which of the fields that differ are one rule, and so change together."""

from collections.abc import Iterator, Sequence

from simdom.rules import FIELDS, Rules, differences
from simdom.rules.exact_values import unit_of
from simdom.rules.fields import DECLARED
from simdom.rules.kinds import BonusByDeal, Points

_COUNTED_IN_POINTS = (
    *(name for name, own in DECLARED.items() if isinstance(own.kind, Points | BonusByDeal)),
    *("scoring", "rounding", "block_points", "tie_carry", "streak"),
)
# Apart, they give matches that never end, or that are all drawn.
_WITH_THE_TARGET = ("streak", "max_deals", "draw_if_losers_below", "draw_if_losers_reach")


def rules_that_differ(first: Rules, second: Rules) -> list[tuple[str, ...]]:
    """Each as its fields. A field that is idle on both sides is among them, since a mixture could wake it."""
    groups = {name: {name} for name in differences(first, second)}
    for together in _inseparable(first, second):
        joined = {name for own in together if own in groups for name in groups[own]}
        groups |= dict.fromkeys(joined, joined)
    return [*dict.fromkeys(tuple(name for name in FIELDS if name in own) for own in groups.values())]


def _inseparable(first: Rules, second: Rules) -> Iterator[Sequence[str]]:
    yield "tile_set", "hand_size"
    if unit_of(first) != unit_of(second):
        yield _COUNTED_IN_POINTS
    for name in differences(first, second):
        if name in _WITH_THE_TARGET:
            yield name, "target"
        # The standard rules have no bonus and no redeal, so there each detail of one names what it needs.
        for rules in (first, second, Rules()):
            yield name, *(DECLARED[name].idle_when(rules) or ())
