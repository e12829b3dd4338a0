"""The kinds of deal that a match can call for, and how a batch is shared among them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from simdom.game.codes import encode
from simdom.game.match import MOST_DEALS
from simdom.game.opening import HOLDER, first_due, next_due
from simdom.rules.fields import has_redeals
from simdom.rules.model import Rules
from simdom.tiles import SEATS

# What a kind gets of a batch, against the usual later deal's 1. Any share would be unbiased.
_SELDOM, _AFTER_A_WIPE, _NUMBERED = Fraction(1, 4), Fraction(1, 2), Fraction(1, 3)
# Between equal teams the first deal is what the opener's edge hangs on. Otherwise it is one among many.
_FIRST_IF_EQUAL, _FIRST_IF_UNEQUAL = Fraction(1), Fraction(1, 4)


class DealKind(NamedTuple):
    """All that a deal's play and points can depend on, but for the carry and `min_entry`."""

    played_as: int  # a deal's number, which stands for all that are like it
    due: int  # a seat below the period, or HOLDER for whoever the shuffle or a first deal's rule picks
    first_pass_paid: bool


class Need(NamedTuple):
    deals: range  # the numbers of those that can be of this kind
    weight: Fraction


@dataclass(frozen=True)
class Mix:
    """For some rules, and bots that sit in the same order every `period` seats.

    Turning the table by the period changes nothing, so one deal serves for all such seats. That is also why
    the luck of a batch cancels between equal teams.
    """

    rules: Rules
    period: int

    @property
    def first_deal_is_apart(self) -> bool:
        """Whether it differs from a later deal that opens in the same way."""
        rules = self.rules
        bots_may_mind = has_redeals(rules) and rules.redeal == "on_request"
        return bool(rules.deal_bonuses) or rules.cede == "later_deals" or bots_may_mind

    @lru_cache(maxsize=4096)  # noqa: B019 - a mix is a small value
    def needs(self) -> dict[DealKind, Need]:
        needs: dict[DealKind, Need] = {}
        holder_is_first = self.rules.first_opener == "double_six" and not self.first_deal_is_apart
        for kind, need in (*self._first_deals(), *self._later_deals()):
            if holder_is_first and kind.due == HOLDER:  # to meet the same shuffles as any other first deal
                kind = kind._replace(played_as=1)
            earlier = needs.get(kind, need)
            needs[kind] = Need(range(earlier.deals.start, need.deals.stop), max(earlier.weight, need.weight))
        return needs

    @lru_cache(maxsize=4096)  # noqa: B019
    def sizes(self, batch: int) -> dict[DealKind, int]:
        """How many of a batch's deals are of each kind. Each is a multiple of four, so every seat is due."""
        needs = self.needs()
        total = sum(need.weight for need in needs.values())
        sizes = {kind: batch * need.weight // (total * SEATS) * SEATS for kind, need in needs.items()}
        sizes[max(sizes, key=sizes.__getitem__)] += batch - sum(sizes.values())
        return sizes

    def horizon(self, batch: int) -> int:
        """The longest match that is sure to draw no deal twice."""
        needs, sizes = self.needs(), self.sizes(batch)
        return min(
            (size for kind, size in sizes.items() if size < len(needs[kind].deals)), default=MOST_DEALS
        )

    def _first_deals(self) -> Iterator[tuple[DealKind, Need]]:
        weight = _FIRST_IF_EQUAL if self.period == 1 else _FIRST_IF_UNEQUAL
        if self.first_deal_is_apart:
            yield DealKind(1, HOLDER, False), Need(range(1, 2), weight)
            return
        dues = self._distinct([first_due(encode(self.rules), seat, seat) for seat in range(SEATS)])
        yield from ((DealKind(2, due, False), Need(range(1, 2), weight / len(dues))) for due in dues)

    def _later_deals(self) -> Iterator[tuple[DealKind, Need]]:
        rules, usual = self.rules, max(len(self.rules.deal_bonuses), 1) + 1
        numbers = {range(deal, deal + 1): _NUMBERED for deal in range(2, usual)}
        numbers[range(usual, MOST_DEALS + 1)] = Fraction(1)
        for deals, (due, weight) in product(numbers, self._later_dues().items()):
            if rules.first_pass_bonus:
                yield DealKind(deals.start, due, True), Need(deals, weight * numbers[deals])
                weight = min(weight, _SELDOM)
            yield DealKind(deals.start, due, False), Need(deals, weight * numbers[deals])

    def _later_dues(self) -> dict[int, Fraction]:
        """Each seat that can be due in a later deal, with the weight of the commonest way to be so."""
        codes, weights = encode(self.rules), dict[int, Fraction]()
        cases = (False, False, _SELDOM), (True, self.rules.streak, _AFTER_A_WIPE), (True, False, Fraction(1))
        for has_winner, wiped, weight in cases:
            dues = self._distinct([next_due(codes, seat, has_winner, seat, wiped) for seat in range(SEATS)])
            weights |= dict.fromkeys(dues, weight / len(dues))
        return weights

    def _distinct(self, dues: Sequence[int]) -> list[int]:
        return sorted({due if due == HOLDER else due % self.period for due in dues})
