"""The shuffle: each tile in turn goes to a random one of the places that are still free."""

from simdom.compiled import Record, each, inlined, pick, stage, unallocating_kernel
from simdom.compiled.blocks import BLOCK_LANES, from_lane
from simdom.engine.lanes import Words, new_rows
from simdom.engine.randomness import Dice, Purpose, below, draw
from simdom.engine.table import ASLEEP, Setting, Table
from simdom.tiles import ALL_TILES, SEATS, TILE_COUNT, WORD_BITS, Mask

# Each random word places a tile for every 16 of its bits, so no outcome's chance is off by more than 2 in
# 10 million for each word. Either set then takes 14 words.
_BITS_PER_TILE, _WORDS = 16, 14
_DRAWS = -(-_WORDS // 4)
_SHUFFLE = int(Purpose.SHUFFLE)

# The first so many seats: the tiles that they have been dealt, and how many more they have room for.
Group = tuple[Mask, int]


def shuffle(table: Table) -> None:
    """Deal the hands, by seat, and the tiles asleep."""
    setting, room = table.setting, table.workspace(_room)
    _shuffle_blocks(setting.dice, table.board, *room, setting.rules.hand_size, table.hidden, table.size)


def _room(setting: Setting) -> tuple[Words, Words]:
    return new_rows(4 * _DRAWS, setting.word, BLOCK_LANES), new_rows(SEATS, setting.word, BLOCK_LANES)


@unallocating_kernel
def _shuffle_blocks(
    dice: Dice, board: Record, random: Words, rooms: Words, hand_size: int, hidden: Words, lanes: int
) -> None:
    for start in range(0, lanes, BLOCK_LANES):
        n = min(lanes - start, BLOCK_LANES)
        for index in range(_DRAWS):
            draw(dice, _SHUFFLE + index, from_lane(board, start), random[4 * index :], n)
        _deal_tiles(random, rooms, hand_size, from_lane(hidden, start), n)


@inlined
def _place(bits: int, first: int, group: Group) -> Group:
    """Give a group its part of the tiles that one random word places, from number `first`."""
    dealt, room = group
    for later in range(WORD_BITS // _BITS_PER_TILE):
        place, bits = below(bits, TILE_COUNT - first - later)
        dealt, room = (
            pick(place < room, dealt | 1 << first + later, dealt),
            pick(place < room, room - 1, room),
        )
    return dealt, room


@inlined
def _place_two(random: Words, index: int, group: Group, i: int) -> Group:
    tiles = WORD_BITS // _BITS_PER_TILE
    return _place(random[index + 1, i], (index + 1) * tiles, _place(random[index, i], index * tiles, group))


@stage
def _deal_tiles(random: Words, rooms: Words, hand_size: int, hidden: Words, n: int) -> None:
    """While dealing, row k is for the group of seats 0 to k."""
    are_all_dealt = SEATS * hand_size == TILE_COUNT
    for seat in range(SEATS):
        for i in range(n):
            hidden[seat, i] = pick(are_all_dealt & (seat == SEATS - 1), ALL_TILES, 0)
            rooms[seat, i] = (seat + 1) * hand_size
    for index in range(0, _WORDS, 2):
        for i in each(n):
            first = _place_two(random, index, (hidden[0, i], rooms[0, i]), i)
            second = _place_two(random, index, (hidden[1, i], rooms[1, i]), i)
            third = _place_two(random, index, (hidden[2, i], rooms[2, i]), i)
            (hidden[0, i], rooms[0, i]), (hidden[1, i], rooms[1, i]) = first, second
            hidden[2, i], rooms[2, i] = third
        for i in each(0 if are_all_dealt else n):
            hidden[3, i], rooms[3, i] = _place_two(random, index, (hidden[3, i], rooms[3, i]), i)
    for i in range(n):
        hidden[ASLEEP, i] = hidden[3, i] ^ ALL_TILES
    for seat in range(SEATS - 1, 0, -1):
        own, earlier = hidden[seat], hidden[seat - 1]
        for i in range(n):
            own[i] ^= earlier[i]
