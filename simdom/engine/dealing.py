"""From the shuffle to the opener's turn: redeals, ceding, and the choice of leads."""

import numpy as np

from simdom.compiled import Record, count, inlined, kernel, pick, word
from simdom.engine.lanes import Words, flagged, new_rows, scatter
from simdom.engine.randomness import Purpose, below
from simdom.engine.seating import Seating
from simdom.engine.table import Table
from simdom.game.codes import Codes
from simdom.game.moves import Hands, seen_from
from simdom.game.opening import first_due, may_cede, may_redeal, opener_and_leads, seat_of
from simdom.tiles import ALL_TILES, HAND_SIZE, SEATS, TILE_COUNT, Mask

# Two tiles are placed with each random word, so no outcome's chance is off by more than 2 in 10 million
# for each word.
_SHUFFLE_WORDS = TILE_COUNT // 2
_SHUFFLE_BLOCKS = -(-_SHUFFLE_WORDS // 4)


class Dealer:
    """Prepares each deal at one table. Hands are by seat until `seat_opener` turns them."""

    def __init__(self, table: Table, seating: Seating) -> None:
        self.table, self.seating = table, seating
        self._random = new_rows(4 * _SHUFFLE_BLOCKS)

    def shuffle(self, table: Table) -> None:
        for block in range(_SHUFFLE_BLOCKS):
            table.draw(Purpose.SHUFFLE, block, self._random[4 * block :])
        _deal_tiles(self._random, table.hands, table.size)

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
            scatter(again.hands, lanes, table.hands)
            lanes = lanes[self._thrown_in(again)]

    def _thrown_in(self, table: Table) -> Words:
        _flag_redeals(table.setting.codes, table.hands, table.flags, table.size)
        lanes = flagged(table.flags, table.size)
        if table.setting.rules.redeal == "forced":
            return lanes
        seats = table.flags[lanes] - 1
        return lanes[self.seating.ask(lambda policy, asked: policy.wants_redeal(asked), table, lanes, seats)]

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

        allowed = may_cede(self.table.setting.codes, self.table.board.deal[: self.table.size])
        lanes = np.flatnonzero(allowed).astype(np.int32)
        lanes = lanes[~want_to_open(lanes, sheet.due[lanes])]
        sheet.ceded[lanes] = want_to_open(lanes, sheet.due[lanes] ^ 2)


@inlined
def hands_in(rows: Words, i: int) -> Hands:
    return rows[0, i], rows[1, i], rows[2, i], rows[3, i]


@inlined
def _give(tile: Mask, place: int, dealt: Mask, room: int) -> tuple[Mask, int]:
    return pick(place < room, dealt | tile, dealt), pick(place < room, room - 1, room)


@kernel
def _deal_tiles(random: Words, hands: Words, n: int) -> None:
    """Each tile goes to a random free place. While dealing, row k holds the tiles of seats 0 to k."""
    for i in range(n):
        hands[0, i] = hands[1, i] = hands[2, i] = 0
    for pair in range(_SHUFFLE_WORDS):
        for i in range(n):
            bits, one, two, three = random[pair, i], hands[0, i], hands[1, i], hands[2, i]
            room1, room2 = word(HAND_SIZE - count(one)), word(2 * HAND_SIZE - count(two))
            room3 = word(3 * HAND_SIZE - count(three))
            for second in range(2):
                number = 2 * pair + second
                place, bits = below(bits, TILE_COUNT - number)
                one, room1 = _give(1 << number, place, one, room1)
                two, room2 = _give(1 << number, place, two, room2)
                three, room3 = _give(1 << number, place, three, room3)
            hands[0, i], hands[1, i], hands[2, i] = one, two, three
    for i in range(n):
        one, two, three = hands[0, i], hands[1, i], hands[2, i]
        hands[1, i], hands[2, i], hands[3, i] = one ^ two, two ^ three, three ^ ALL_TILES


@kernel
def _flag_redeals(rules: Codes, hands: Words, flags: Words, n: int) -> None:
    """1 more than the seat that may ask for a redeal, or 0. Two hands cannot both hold four doubles."""
    for i in range(n):
        flag = word(0)
        for seat in range(SEATS):
            flag = pick(may_redeal(rules, hands[seat, i]), seat + 1, flag)
        flags[i] = flag


@kernel
def _find_due(
    rules: Codes, first_match: int, random: Words, board: Record, hands: Words, sheet: Record, n: int
) -> None:
    for i in range(n):
        first = first_due(rules, first_match + board.slot[i], random[i] & 3)
        board.due[i] = pick(board.deal[i] == 1, first, board.due[i])
    for i in range(n):
        dealt = hands_in(hands, i)
        sheet.hands[0, i], sheet.hands[1, i], sheet.hands[2, i], sheet.hands[3, i] = dealt
        sheet.due[i], sheet.ceded[i] = seat_of(board.due[i], dealt), 0


@kernel
def _turn_to_opener(rules: Codes, sheet: Record, board: Record, hands: Words, n: int) -> None:
    for i in range(n):
        dealt = sheet.hands[0, i], sheet.hands[1, i], sheet.hands[2, i], sheet.hands[3, i]
        opener, leads = opener_and_leads(rules, dealt, board.due[i], sheet.ceded[i] != 0)
        hands[0, i], hands[1, i], hands[2, i], hands[3, i] = seen_from(dealt, opener)
        board.opener[i], board.on_left[i], board.due[i] = opener, leads, sheet.due[i]
    for i in range(n):
        board.left[i] = board.right[i] = board.on_right[i] = board.earned[0, i] = board.earned[1, i] = 0
        board.unplayed[i] = ALL_TILES
