"""Written deals, taken in order as one match."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from simdom.deals.notes import DealNote, note
from simdom.deals.referee.deal import ON_ITS_OWN, Deal, Situation
from simdom.errors import fold
from simdom.game.codes import encode
from simdom.game.ending import NOBODY
from simdom.game.match import UNDECIDED, after_deal, match_state
from simdom.game.position import Position
from simdom.rules import Rules


class MatchSoFar(NamedTuple):
    """All that one deal of a match hands on to the next."""

    score: tuple[int, int] = (0, 0)
    carry: tuple[int, int] = (0, 0)
    deals: int = 0
    first_pass_paid: bool = False
    state: int = UNDECIDED
    was_wiped: bool = False

    def situation(self, sides_swapped: bool) -> Situation:
        """With `sides_swapped`, the deal's team 0 is the match's team 1."""
        return Situation(self.score[::-1] if sides_swapped else self.score, self.carry)

    def after(self, last: Position, sides_swapped: bool) -> "MatchSoFar":
        """With a deal that was played to its end in that `situation`."""
        codes, ending = encode(last.rules), last.ending()
        winner = NOBODY if ending.winner is None else ending.winner
        standing, wiped = after_deal(codes, last.standing, winner, *ending.points, sum(ending.pips))
        if sides_swapped:
            standing = standing._replace(score0=standing.score1, score1=standing.score0)
        return MatchSoFar(
            score=(int(standing.score0), int(standing.score1)),
            carry=(int(standing.unwon), int(standing.carried)),
            deals=self.deals + 1,
            first_pass_paid=self.first_pass_paid or None in last.history or ending.blocked,
            state=int(match_state(codes, standing)),
            was_wiped=bool(wiped),
        )


class SheetRow(NamedTuple):
    """One deal on the score sheet."""

    deal: Deal  # with its number in the match, if it counts
    situation: Situation
    score: tuple[int, int]  # after it, with the first deal's team 0 first
    counts: bool
    notes: list[DealNote]
    sides_swapped: bool | None

    @property
    def score_as_seated(self) -> tuple[int, int]:
        """With this deal's team 0 first."""
        return self.score[::-1] if self.sides_swapped else self.score


class ScoreSheet:
    def __init__(self, deals: Mapping[int, Deal], rules: Rules) -> None:
        """The deals go by their place in the file, so a faulty one leaves a gap."""
        self.rules, self.so_far, self.entries = rules, MatchSoFar(), dict[int, SheetRow]()
        for place, deal in deals.items():
            self._add(place, deal)

    def _add(self, place: int, deal: Deal) -> None:
        """Once a deal cannot be counted, no later one is: the score would be a guess."""
        before, swapped, deal = self.so_far, self._sides_swapped(deal), deal._under(self.rules)
        if reason := self._why_not_counted(place, swapped):
            self.entries[place] = SheetRow(deal, ON_ITS_OWN, before.score, False, [reason], swapped)
            return
        notes = [note("renumbered", written=deal.number, n=place)] if deal.number not in (1, place) else []
        deal = replace(deal, number=place, first_pass_paid=before.first_pass_paid)
        situation = before.situation(bool(swapped))
        last = deal._position(self.rules, situation)
        if last.is_over:
            self.so_far = before.after(last, bool(swapped))
            notes += [note("wiped")] * self.so_far.was_wiped
        else:
            notes.append(note("unfinished"))
        self.entries[place] = SheetRow(deal, situation, self.so_far.score, last.is_over, notes, swapped)

    def _why_not_counted(self, place: int, swapped: bool | None) -> DealNote | None:
        counted = self.so_far.deals
        if self.so_far.state != UNDECIDED:
            return note("after_the_match", n=counted)
        if place != counted + 1:
            return note("after_a_gap", n=counted + 1)
        return note("other_partners") if swapped is None else None

    def _sides_swapped(self, deal: Deal) -> bool | None:
        """The same players may be listed from another seat. None if they have changed partners."""
        first = next((entry.deal for entry in self.entries.values()), deal)
        teams, own = ([set(map(fold, one.names[team::2])) for team in (0, 1)] for one in (first, deal))
        if own in (teams, teams[::-1]):
            return own != teams
        return None if own[0] | own[1] == teams[0] | teams[1] else False
