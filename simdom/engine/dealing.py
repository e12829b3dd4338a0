"""From the shuffle to the opener's turn: redeals, ceding, and the choice of leads."""

import numpy as np

from simdom.compiled import Record, each, inlined, pick, stage, tile_kernel, unallocating_kernel, word
from simdom.compiled.blocks import SPAN_LANES, from_lane
from simdom.engine.lanes import Words, flagged, scatter
from simdom.engine.randomness import Dice, Purpose, draw
from simdom.engine.seating import Seating
from simdom.engine.shuffle import shuffle
from simdom.engine.table import Table
from simdom.game.codes import Codes
from simdom.game.moves import Hands, seen_from
from simdom.game.opening import (
    FIRST_OPENER,
    first_due,
    has_too_long_a_suit,
    has_too_many_doubles,
    may_cede,
    opener_and_leads,
    opening_tile,
    seat_of,
)
from simdom.tiles import ALL_TILES, SEATS, TILE_COUNT

_FOR_THE_FIRST_OPENER, _FOR_CHOICES = int(Purpose.FIRST_OPENER), int(Purpose.CHOICE)


class Dealer:
    """Prepares each deal at one table. Hands are by seat until `seat_opener` turns them."""

    def __init__(self, table: Table, seating: Seating) -> None:
        self.table, self.seating = table, seating

    def redeal(self, redeals: Words) -> None:
        """Shuffle again wherever the rules and the players call for it, and count how often."""
        table, again = self.table, self.table.spare
        redeals[: table.size] = 0
        lanes = self._thrown_in(table)
        while len(lanes):
            redeals[lanes] += 1
            again.copy_public(table, lanes, 0)
            again.board.stream[: again.size] = redeals[lanes]
            shuffle(again)
            scatter(again.hidden, lanes, table.hidden)
            lanes = lanes[self._thrown_in(again)]

    def _thrown_in(self, table: Table) -> Words:
        _flag_redeals(table.setting.codes, table.hands, table.flags, table.size)
        lanes = flagged(table.flags, table.size)
        if table.setting.rules.redeal == "forced":
            return lanes
        seats, holders = np.nonzero(table.flags[lanes] >> np.arange(SEATS)[:, None] & 1)
        asks = self.seating.ask(lambda bot, asked: bot.wants_redeal(asked), table, lanes[holders], seats)
        asked = np.zeros(len(lanes), bool)
        asked[holders[asks]] = True
        return lanes[asked]

    def seat_opener(self, sheet: Record) -> None:
        """Settle who opens, note the hands on `sheet`, turn the lanes, and offer the leads."""
        may_be_ceded = self.table.setting.rules.cede != "never"
        self._open(sheet, finds_due=True, turns=not may_be_ceded)
        if may_be_ceded:
            self._offer_to_cede(sheet)
            self._open(sheet, finds_due=False, turns=True)

    def _open(self, sheet: Record, finds_due: bool, turns: bool) -> None:
        table, setting = self.table, self.table.setting
        state = table.board, table.hands, table.choices, table.record, sheet
        _open_blocks(setting.codes, setting.dice, *state, finds_due, turns, table.size)

    def _offer_to_cede(self, sheet: Record) -> None:
        def want_to_open(lanes: Words, seats: Words) -> np.ndarray:
            return self.seating.ask(lambda policy, asked: policy.wants_open(asked), self.table, lanes, seats)

        board, n = self.table.board, self.table.size
        allowed = may_cede(self.table.setting.codes, board.deal[:n], board.due[:n])
        lanes = np.flatnonzero(allowed).astype(np.int32)
        lanes = lanes[~want_to_open(lanes, sheet.due[lanes])]
        sheet.ceded[lanes] = want_to_open(lanes, sheet.due[lanes] ^ 2)


@inlined
def hands_in(rows: Words, i: int) -> Hands:
    return rows[0, i], rows[1, i], rows[2, i], rows[3, i]


@tile_kernel
def _flag_redeals(rules: Codes, hands: Words, flags: Words, n: int) -> None:
    """A bit for each seat that may ask for a redeal."""
    for i in range(n):
        flags[i] = 0
    for seat in range(SEATS):
        for i in range(n):
            flags[i] |= pick(has_too_many_doubles(rules, hands[seat, i]), 1 << seat, 0)
        for i in range(n if rules.redeal_suit else 0):
            flags[i] |= pick(has_too_long_a_suit(rules, hands[seat, i]), 1 << seat, 0)


@unallocating_kernel
def _open_blocks(
    rules: Codes, dice: Dice, all_board: Record, all_hands: Words, all_choices: Words, all_record: Words,
    all_sheet: Record, finds_due: bool, turns: bool, lanes: int,
) -> None:  # fmt: skip
    for start in range(0, lanes, SPAN_LANES):
        board, hands = from_lane(all_board, start), from_lane(all_hands, start)
        sheet, random = from_lane(all_sheet, start), from_lane(all_choices, start)
        record, n = from_lane(all_record, start), min(lanes - start, SPAN_LANES)
        if finds_due:
            if rules.first_opener == FIRST_OPENER.draw:
                draw(dice, _FOR_THE_FIRST_OPENER, board, random, n)
            _find_due(rules, dice.match_low, random[0], board, hands, sheet, n)
        if turns:
            _turn_to_opener(rules, sheet, board, hands, record, n)
            draw(dice, _FOR_CHOICES, board, random, n)


@stage
def _find_due(
    rules: Codes, first_match: int, random: Words, board: Record, hands: Words, sheet: Record, n: int
) -> None:
    for i in range(n):
        first = first_due(rules, word(first_match) + board.slot[i], word(random[i]) & 3)
        board.due[i] = pick(board.deal[i] == 1, first, board.due[i])
    if_all_are_dealt = opening_tile(rules, ALL_TILES)
    for i in range(n):
        sheet.opening_tile[i] = if_all_are_dealt
    for i in range(n if SEATS * rules.hand_size < TILE_COUNT else 0):
        sheet.opening_tile[i] = opening_tile(rules, hands[0, i] | hands[1, i] | hands[2, i] | hands[3, i])
    for i in each(n):
        dealt = hands_in(hands, i)
        sheet.hands[0, i], sheet.hands[1, i], sheet.hands[2, i], sheet.hands[3, i] = dealt
        sheet.due[i], sheet.ceded[i] = seat_of(board.due[i], dealt, sheet.opening_tile[i]), 0


@stage
def _turn_to_opener(rules: Codes, sheet: Record, board: Record, hands: Words, record: Words, n: int) -> None:
    for i in range(n):
        dealt = sheet.hands[0, i], sheet.hands[1, i], sheet.hands[2, i], sheet.hands[3, i]
        opener, leads = opener_and_leads(
            rules, dealt, sheet.opening_tile[i], board.due[i], sheet.ceded[i] != 0
        )
        hands[0, i], hands[1, i], hands[2, i], hands[3, i] = seen_from(dealt, opener)
        board.opener[i], board.on_left[i], board.due[i] = opener, leads, sheet.due[i]
    for i in range(n):
        board.left[i] = board.right[i] = board.on_right[i] = board.earned[0, i] = board.earned[1, i] = 0
        board.unplayed[i] = ALL_TILES
    for row in range(len(record)):
        for i in range(n):
            record[row, i] = 0
