"""The facts of a deal, as it stands on the engine's table once it is scored."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

import numpy as np

from simdom.compiled import Record, count, kernel, tile_kernel
from simdom.engine.lanes import Words
from simdom.engine.table import Table
from simdom.game.bonuses import is_capicua, is_chuchazo
from simdom.game.codes import Codes
from simdom.game.ending import NOBODY
from simdom.game.moves import exposed, high_suit, seen_from
from simdom.measures.facts import (
    COUNT,
    LEAD_IN_POINTS,
    POINTS,
    SHARE,
    TRUTH,
    Domain,
    Fact,
    Facts,
    Values,
    labelled,
)
from simdom.tiles import SEATS, TILES, TileSet

POSITIONS = ("opener", "next", "partner", "previous")
ENDINGS = ("out", "block", "tied")


class DealFacts(Facts):
    def __init__(self, table: Table, sheet: Record) -> None:
        super().__init__(DEAL_FACTS, table.size)
        self._table, self._sheet = table, sheet
        self.tile_set: TileSet = table.setting.tile_set
        self.hand_size: int = table.setting.rules.hand_size

    def board(self, rows: str) -> Words:
        return getattr(self._table.board, rows)[..., : self._table.size]

    def sheet(self, rows: str) -> Words:
        return getattr(self._sheet, rows)[..., : self._table.size]

    @cached_property
    def dealt(self) -> Words:
        """The hands that stood, by position."""
        return _by_position(self._sheet, self._table.board, self._table.size)

    @property
    def first_dealt(self) -> Words:
        """By seat, before any redeal."""
        return np.where(self.sheet("redeals") > 0, self.sheet("first_hands"), self.sheet("hands"))

    @property
    def left(self) -> Words:
        """The unplayed tiles, by position."""
        return self._table.hands[:, : self._table.size]

    @cached_property
    def last_tile_is(self) -> Words:
        """Rows for a capicúa and for a chuchazo, whether or not it was its player's last."""
        return _kinds_of_last_tile(self._table.setting.codes, self._table.board, self._table.size)

    def share(self, seats: Values | int) -> Values:
        """For the team of a seat in each deal, which is also the team of that number."""
        winners = self.sheet("winner")
        return _shares(winners, np.full(self.size, seats) if isinstance(seats, int) else seats)

    def lead_suit_held(self) -> Values:
        return _lead_suit_held(self._sheet, self._table.board, self.size)

    def lead_of(self, seats: Values | int, by_team: Words) -> Values:
        return (by_team[0] - by_team[1]) * (1 - 2 * (seats & 1))

    def doubles(self, hands: Values) -> Values:
        return _tiles(hands & self.tile_set.doubles)

    def pips(self, hands: Values) -> Values:
        return np.sum(
            [_tiles(hands & tiles) << bit for bit, tiles in enumerate(self.tile_set.pip_bits)], axis=0
        )

    def lengths(self, hands: Values) -> Values:
        """A row for each suit."""
        return np.array([np.bitwise_count(hands & suit) for suit in self.tile_set.suits])

    def most_doubles_share(self, by_seat: Words) -> Values:
        doubles = self.doubles(by_seat)
        most0, most1 = doubles[0::2].max(axis=0), doubles[1::2].max(axis=0)
        return np.where(most0 == most1, 0.5, self.share(most1 > most0))


def _tiles(masks: Values) -> Values:
    return np.bitwise_count(masks).astype(np.int32)


def _fact(scale: Domain, meaning: str, work_out: Callable[[DealFacts], Any]) -> Fact:
    return Fact("deals", scale, meaning, work_out)


def _of_hand(position: int, work_out: Callable[[DealFacts, Values], Values], deal: DealFacts) -> Values:
    return work_out(deal, deal.dealt[position])


# Each of these is a fact for each position, as in `opener_pips` and `partner_pips`.
OF_EACH_HAND: dict[str, tuple[str, Callable[[DealFacts, Values], Values]]] = {
    "hand": ("the hand as dealt, as a mask with a bit for each tile's number", lambda deal, hands: hands),
    "pips": ("the pips painted on that hand", DealFacts.pips),
    "doubles": ("its doubles", DealFacts.doubles),
    "longest_suit": (
        "its tiles of the suit that it has most of",
        lambda deal, hands: deal.lengths(hands).max(axis=0),
    ),
    "suits": ("how many suits it has a tile of", lambda deal, hands: (deal.lengths(hands) > 0).sum(axis=0)),
}

# fmt: off
DEAL_FACTS = {
    "deal": _fact(COUNT, "its number in the match, from 1", lambda deal: deal.board("deal")),
    "redeals": _fact(COUNT, "how often it was shuffled again", lambda deal: deal.sheet("redeals")),
    "opener_seat": _fact(COUNT, "the seat that laid the lead", lambda deal: deal.board("opener")),
    "partner_opened": _fact(
        TRUTH, "the due player's partner laid it instead",
        lambda deal: deal.board("opener") != deal.sheet("due"),
    ),
    "opener_ahead": _fact(
        LEAD_IN_POINTS, "the opening team's score less the others', before the deal",
        lambda deal: deal.lead_of(deal["opener_seat"], deal.board("scores")),
    ),
    "team0_ahead": _fact(
        LEAD_IN_POINTS, "the same for team 0", lambda deal: deal.lead_of(0, deal.board("scores"))
    ),
    "last_player_ahead": _fact(
        LEAD_IN_POINTS, "the same for the team that laid the last tile",
        lambda deal: deal.lead_of(deal["last_player"], deal.board("scores")),
    ),

    **{
        f"{whose}_{name}": _fact(COUNT, meaning, partial(_of_hand, position, work_out))
        for name, (meaning, work_out) in OF_EACH_HAND.items()
        for position, whose in enumerate(POSITIONS)
    },
    "opening_tile_holder": _fact(
        labelled(*POSITIONS),
        "who held the opening tile, usually [6-6]: 0 for the opener, 1 for the next",
        lambda deal: (deal.dealt & deal.sheet("opening_tile") != 0).argmax(axis=0),
    ),
    "most_doubles": _fact(
        COUNT, "the most doubles in one hand", lambda deal: deal.doubles(deal.dealt).max(axis=0)
    ),
    "most_doubles_dealt": _fact(
        COUNT, "the same before any redeal", lambda deal: deal.doubles(deal.first_dealt).max(axis=0)
    ),

    "lead": _fact(
        labelled(*map(str, TILES)), "the number of the tile led", lambda deal: _tiles(deal.board("lead") - 1)
    ),
    "lead_is_double": _fact(
        TRUTH, "a double was led", lambda deal: deal.board("lead") & deal.tile_set.doubles
    ),
    "lead_pips": _fact(COUNT, "the pips on the lead", lambda deal: deal.pips(deal.board("lead"))),
    "lead_suit_held": _fact(
        COUNT, "the opener's tiles of the better-held of the lead's suits, the lead included",
        DealFacts.lead_suit_held,
    ),

    "turns": _fact(COUNT, "turns up to the last tile", lambda deal: deal.board("last_turn") + 1),
    "passes": _fact(
        COUNT, "those of them that were passes",
        lambda deal: deal["turns"] - SEATS * deal.hand_size + _tiles(deal.left).sum(axis=0),
    ),
    "last_player": _fact(
        COUNT, "the seat that laid the last tile",
        lambda deal: (deal.board("opener") + deal.board("last_turn")) % SEATS,
    ),
    "ending": _fact(
        labelled(*ENDINGS), "0 for going out, 1 for an untied block, 2 for a tied one",
        lambda deal: deal.sheet("blocked") + deal.sheet("tied"),
    ),
    "blocked": _fact(TRUTH, "it ended in a block", lambda deal: deal.sheet("blocked")),
    "tied": _fact(TRUTH, "the block's count was equal, however settled", lambda deal: deal.sheet("tied")),
    "capicua": _fact(
        TRUTH, "it ended in a capicúa, as capicua_ends defines it, paid or not",
        lambda deal: deal.last_tile_is[0] & ~deal["blocked"],
    ),
    "chuchazo": _fact(
        TRUTH, "likewise, in a chuchazo", lambda deal: deal.last_tile_is[1] & ~deal["blocked"]
    ),

    "opener_share": _fact(
        SHARE, "1 if the opening team won, ½ if nobody did, 0 if it lost",
        lambda deal: deal.share(deal.board("opener")),
    ),
    "team0_share": _fact(SHARE, "the same for team 0", lambda deal: deal.share(0)),
    "last_player_share": _fact(
        SHARE, "the same for the team that laid the last tile", lambda deal: deal.share(deal["last_player"])
    ),
    "most_doubles_share": _fact(
        SHARE, "the same for the team of the hand with most doubles; ½ if both teams have one",
        lambda deal: deal.most_doubles_share(deal.sheet("hands")),
    ),
    "most_doubles_dealt_share": _fact(
        SHARE, "the same, going by the hands before any redeal",
        lambda deal: deal.most_doubles_share(deal.first_dealt),
    ),
    "points": _fact(POINTS, "both teams' points together", lambda deal: deal.sheet("points").sum(axis=0)),
    "bonus": _fact(POINTS, "the bonuses among them", lambda deal: deal.sheet("bonus").sum(axis=0)),
    "opener_net": _fact(
        LEAD_IN_POINTS, "the opening team's points less the others'",
        lambda deal: deal.lead_of(deal["opener_seat"], deal.sheet("points")),
    ),
    "team0_net": _fact(
        LEAD_IN_POINTS, "the same for team 0", lambda deal: deal.lead_of(0, deal.sheet("points"))
    ),
}
# fmt: on


@tile_kernel
def _by_position(sheet: Record, board: Record, n: int) -> Words:
    hands = np.empty((SEATS, n), sheet.hands.dtype)
    for i in range(n):
        by_seat = sheet.hands[0, i], sheet.hands[1, i], sheet.hands[2, i], sheet.hands[3, i]
        hands[0, i], hands[1, i], hands[2, i], hands[3, i] = seen_from(by_seat, board.opener[i])
    return hands


@tile_kernel
def _kinds_of_last_tile(rules: Codes, board: Record, n: int) -> Values:
    kinds = np.empty((2, n), np.bool_)
    for i in range(n):
        tile, kept = board.last_tile[i], board.right[i]
        covered = exposed(tile, board.left[i])
        kinds[0, i], kinds[1, i] = (
            is_capicua(rules, tile, covered, kept),
            is_chuchazo(rules, tile, covered, kept),
        )
    return kinds


@tile_kernel
def _lead_suit_held(sheet: Record, board: Record, n: int) -> Values:
    held = np.empty(n, np.int64)
    for i in range(n):
        by_seat = sheet.hands[0, i], sheet.hands[1, i], sheet.hands[2, i], sheet.hands[3, i]
        hand, high = seen_from(by_seat, board.opener[i])[0], high_suit(board.lead[i])
        held[i] = max(count(hand & high), count(hand & exposed(board.lead[i], high)))
    return held


@kernel
def _shares(winners: Words, seats: Values) -> Values:
    shares = np.empty(len(winners))
    for i in range(len(winners)):
        shares[i] = (winners[i] == seats[i] & 1) + 0.5 * (winners[i] == NOBODY)
    return shares
