"""Which rules the bots at a table can tell apart, and which they cannot adapt to."""

from collections.abc import Hashable, Iterable
from itertools import product

from simdom.bots.lineup import Lineup, as_it_played
from simdom.rules.field_scope import keeps_the_play, live_differences
from simdom.rules.fields import DECLARED, FIELDS
from simdom.rules.model import Rules


def sight(lineup: Lineup, rules: Rules) -> tuple[Hashable, ...]:
    return tuple(as_it_played(bot).sight(rules) for bot in dict.fromkeys(lineup))


def lay_the_same_tiles(lineup: Lineup, a: Rules, b: Rules, single_deals: bool) -> bool:
    return keeps_the_play(a, b, single_deals) and sight(lineup, a) == sight(lineup, b)


def unseen(lineup: Lineup, first: Rules, *others: Rules) -> tuple[str, ...]:
    """The changes from `first` that would change good play, and change nothing in that of these bots.

    With no `others`, it is the rules that are in force, for bots that are expected to adapt.
    """
    pairs = [(first, other) for other in others]
    if not pairs and any(bot.reads_rules for bot in lineup):
        pairs = [(first, Rules())]
    found = {
        name
        for a, b in pairs
        for name in live_differences(a, b)
        if all(map(DECLARED[name].sways_play, (a, b)))
        and all(_is_blind(lineup, own, name, other) for own, other in ((a, b), (b, a)))
    }
    return tuple(sorted(found, key=FIELDS.index))


def outsized(lineup: Lineup, variants: Iterable[Rules]) -> tuple[str, ...]:
    pairs = product(variants, map(as_it_played, dict.fromkeys(lineup)))
    return tuple(dict.fromkeys(name for rules, bot in pairs for name in bot.beyond_its_training(rules)))


def _is_blind(lineup: Lineup, rules: Rules, name: str, other: Rules) -> bool:
    return sight(lineup, rules) == sight(lineup, rules.replace(**{name: getattr(other, name)}))
