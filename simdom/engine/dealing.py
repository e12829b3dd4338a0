"""From the shuffle to the opener's turn: redeals, ceding, and the choice of leads."""

import numpy as np

from simdom.compiled import Record, count, disjoint_kernel, each, inlined, pick, tile_kernel, word
from simdom.compiled.blocks import BLOCK_LANES, from_lane
from simdom.engine.lanes import Words, flagged, new_rows, scatter
from simdom.engine.randomness import Dice, Purpose, below, draw
from simdom.engine.seating import Seating
from simdom.engine.table import ASLEEP, Table
from simdom.game.codes import Codes
from simdom.game.moves import Hands, seen_from
from simdom.game.opening import (
    first_due,
    has_too_long_a_suit,
    has_too_many_doubles,
    may_cede,
    opener_and_leads,
    opening_tile,
    seat_of,
)
from simdom.tiles import ALL_TILES, SEATS, TILE_COUNT, WORD_BITS, Mask

# Each random word places a tile for every 16 of its bits, so no outcome's chance is off by more than 2 in
# 10 million for each word. Either set then takes 14 words.
_BITS_PER_TILE, _SHUFFLE_WORDS = 16, 14
_SHUFFLE_BLOCKS = -(-_SHUFFLE_WORDS // 4)
_SHUFFLE = int(Purpose.SHUFFLE)


class Dealer:
    """Prepares each deal at one table. Hands are by seat until `seat_opener` turns them."""

    def __init__(self, table: Table, seating: Seating) -> None:
        self.table, self.seating = table, seating
        self._random = new_rows(4, table.setting.word)
        self._shuffling = new_rows(4 * _SHUFFLE_BLOCKS, table.setting.word, BLOCK_LANES)

    def shuffle(self, table: Table) -> None:
        setting = table.setting
        _shuffle(
            setting.dice, table.board, self._shuffling, setting.rules.hand_size, table.hidden, table.size
        )

    def redeal(self, redeals: Words) -> None:
        """Shuffle again wherever the rules and the players call for it, and count how often."""
        table, again = self.table, self.table.spare
        redeals[: table.size] = 0
        lanes = self._thrown_in(table)
        while len(lanes):
            redeals[lanes] += 1
            again.copy_public(table, lanes, 0)
            again.board.stream[: again.size] = redeals[lanes]
            self.shuffle(again)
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
        table, setting = self.table, self.table.setting
        if setting.rules.first_opener == "draw":
            table.draw(Purpose.FIRST_OPENER, 0, self._random)
        first_match = setting.first_match % SEATS
        _find_due(setting.codes, first_match, self._random[0], table.board, table.hands, sheet, table.size)
        if setting.rules.cede != "never":
            self._offer_to_cede(sheet)
        _turn_to_opener(setting.codes, sheet, table.board, table.hands, table.size)
        table.forget_record()
        table.draw(Purpose.CHOICE, 0, table.choices)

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


@inlined
def _give(tile: Mask, place: int, dealt: Mask, room: int) -> tuple[Mask, int]:
    return pick(place < room, dealt | tile, dealt), pick(place < room, room - 1, room)


@inlined
def _places(bits: int, first: int, dealt: Mask, size: int) -> Mask:
    """Deal the tiles that one random word places, from number `first`, to a group of `size` places."""
    room = word(size - count(dealt))
    for later in range(WORD_BITS // _BITS_PER_TILE):
        place, bits = below(bits, TILE_COUNT - first - later)
        dealt, room = _give(1 << first + later, place, dealt, room)
    return dealt


@tile_kernel
def _shuffle(dice: Dice, board: Record, random: Words, hand_size: int, hidden: Words, lanes: int) -> None:
    for start in range(0, lanes, BLOCK_LANES):
        n = min(lanes - start, BLOCK_LANES)
        for block in range(_SHUFFLE_BLOCKS):
            draw(dice, _SHUFFLE + block, from_lane(board, start), random[4 * block :], n)
        _deal_tiles(random, hand_size, from_lane(hidden, start), n)


@disjoint_kernel
def _deal_tiles(random: Words, hand_size: int, hidden: Words, n: int) -> None:
    """Each tile goes to a random free place. While dealing, row k holds the tiles of seats 0 to k."""
    are_all_dealt = SEATS * hand_size == TILE_COUNT
    for i in range(n):
        hidden[0, i] = hidden[1, i] = hidden[2, i] = 0
        hidden[3, i] = pick(are_all_dealt, ALL_TILES, 0)
    for index in range(_SHUFFLE_WORDS):
        first = index * (WORD_BITS // _BITS_PER_TILE)
        for i in range(n):
            bits = random[index, i]
            hidden[0, i] = _places(bits, first, hidden[0, i], hand_size)
            hidden[1, i] = _places(bits, first, hidden[1, i], 2 * hand_size)
            hidden[2, i] = _places(bits, first, hidden[2, i], 3 * hand_size)
        for i in range(0 if are_all_dealt else n):
            hidden[3, i] = _places(random[index, i], first, hidden[3, i], SEATS * hand_size)
    for i in range(n):
        hidden[ASLEEP, i] = hidden[3, i] ^ ALL_TILES
    for seat in range(SEATS - 1, 0, -1):
        own, earlier = hidden[seat], hidden[seat - 1]
        for i in range(n):
            own[i] ^= earlier[i]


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


@disjoint_kernel
def _find_due(
    rules: Codes, first_match: int, random: Words, board: Record, hands: Words, sheet: Record, n: int
) -> None:
    for i in range(n):
        first = first_due(rules, first_match + board.slot[i], random[i] & 3)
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


@tile_kernel
def _turn_to_opener(rules: Codes, sheet: Record, board: Record, hands: Words, n: int) -> None:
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
