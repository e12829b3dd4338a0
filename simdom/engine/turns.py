"""One turn, in every lane at once."""

import numpy as np

from simdom.compiled import Record, count, disjoint_kernel, inlined, lowest, pick, stage, word
from simdom.engine.history import log_turn, update_clues, update_record
from simdom.engine.lanes import Words
from simdom.engine.randomness import below, toss
from simdom.engine.table import ASLEEP, Needs, Table
from simdom.game.bonuses import pass_bonus
from simdom.game.codes import Codes
from simdom.game.moves import has, high_suit, lay, legal
from simdom.tiles import Mask

# What a turn involves besides laying a tile, as bits.
_PAYS_FOR_PASSES, _KEEPS_RECORD, _KEEPS_CLUES, _PICKS_A_TILE = (1 << bit for bit in range(4))
# A pick seldom lies further along than this among the tiles for one end.
_FEW = 3


def chores_at(table: Table, is_decided: bool = False) -> int:
    """A turn `is_decided` if no end has more than one candidate."""
    return (
        _PAYS_FOR_PASSES * table.setting.pays_for_passes
        | _KEEPS_RECORD * (table.needs >= Needs.RECORD)
        | _KEEPS_CLUES * (table.needs >= Needs.CLUES)
        | _PICKS_A_TILE * (not is_decided)
    )


def take_turn(table: Table, turn: int) -> int:
    """Lay one of each lane's candidates, or pass, and return how many lanes play on."""
    board, n = table.board, table.size
    playing = play_turn(board, table.hidden, table.choices, table.setting.codes, chores_at(table), turn, n)
    if table.needs >= Needs.HISTORY:
        log_turn(board, table.history[turn], turn, n)
    return playing


@disjoint_kernel
def play_turn(
    board: Record, hidden: Words, choices: Words, rules: Codes, chores: int, turn: int, n: int
) -> int:
    """Each stage is a loop of its own, since one long chain of results would keep the processor waiting.

    A seat's bounds in a deal multiply to at most 8!, or 11! in 64 bits, so one word serves for its picks.
    """
    if turn == 0:
        _pick_lead(board, choices[0], n)
    elif chores & _PICKS_A_TILE:
        _pick_move(board, choices[turn & 3], n)
    else:
        _pick_end(board, choices[turn & 3], n)
    playing = _lay_picked(board, hidden, turn, n)
    if chores & _PAYS_FOR_PASSES:
        _pay_for_passes(rules, board, hidden, turn, n)
    if chores & _KEEPS_RECORD:
        update_record(board, turn, n)
    if chores & _KEEPS_CLUES:
        update_clues(board, turn, n)
    return np.intp(playing)  # type: ignore[return-value]


@stage
def _pick_lead(board: Record, random: Words, n: int) -> None:
    furthest = word(0)
    for i in range(n):
        board.on_right[i], random[i] = below(random[i], count(board.on_left[i]))
        furthest = max(furthest, board.on_right[i])
    _keep_nth(board, furthest, n)
    for i in range(n):
        board.lead[i] = board.on_left[i]
        board.left[i] = board.right[i] = high_suit(board.on_left[i])


@stage
def _pick_move(board: Record, random: Words, n: int) -> None:
    """Leave one tile in `on_left`, and turn the line so that it goes there."""
    tiles, index = board.on_left, board.on_right
    furthest = word(0)
    for i in range(n):
        on_left, on_right, left, right = board.on_left[i], board.on_right[i], board.left[i], board.right[i]
        moves = word(count(on_right) + count(on_left))
        drawn, random[i] = below(random[i], pick(moves == 0, 1, moves))
        is_right = drawn < count(on_right)
        tiles[i], index[i] = pick(is_right, on_right, on_left), pick(is_right, drawn, drawn - count(on_right))
        board.left[i], board.right[i] = pick(is_right, right, left), pick(is_right, left, right)
        furthest = max(furthest, index[i])
    _keep_nth(board, furthest, n)


@stage
def _keep_nth(board: Record, furthest: int, n: int) -> None:
    """Of the tiles in `on_left`, the one whose index is in `on_right`. No index is above `furthest`."""
    tiles, index = board.on_left, board.on_right
    for _ in range(_FEW, furthest, _FEW):
        for i in range(n):
            tiles[i], index[i] = _skip_a_few(tiles[i], index[i]), index[i] - _FEW
    for i in range(n):
        tiles[i] = lowest(_skip_a_few(tiles[i], index[i]))


@inlined
def _skip_a_few(tiles: Mask, wanted: int) -> Mask:
    for skipped in range(_FEW):
        tiles = pick(skipped < wanted, tiles & (tiles - 1), tiles)
    return tiles


@stage
def _pick_end(board: Record, random: Words, n: int) -> None:
    """Just as `_pick_move` would with one candidate an end at most, and with no bits to count."""
    for i in range(n):
        on_left, on_right, left, right = board.on_left[i], board.on_right[i], board.left[i], board.right[i]
        drawn, rest = toss(random[i])
        is_right = (on_right != 0) & ((on_left == 0) | (drawn == 0))
        random[i] = pick((on_left != 0) & (on_right != 0), rest, random[i])
        board.on_left[i] = pick(is_right, on_right, on_left)
        board.left[i], board.right[i] = pick(is_right, right, left), pick(is_right, left, right)


@stage
def _lay_picked(board: Record, hidden: Words, turn: int, n: int) -> int:
    """And offer the next position its moves. A pass lays the empty tile."""
    hand, next_hand, asleep = hidden[turn & 3], hidden[(turn + 1) & 3], hidden[ASLEEP]
    playing = word(0)
    for i in range(n):
        tile = board.on_left[i]
        left, right = lay(tile, False, board.left[i], board.right[i])
        rest = word(hand[i] ^ tile)
        unplayed = pick(rest == 0, 0, board.unplayed[i] ^ tile)
        hand[i], board.left[i], board.unplayed[i] = rest, left, unplayed
        board.last_tile[i] = pick(tile == 0, board.last_tile[i], tile)
        board.last_turn[i] = pick(tile == 0, board.last_turn[i], turn)
        board.on_left[i], board.on_right[i] = legal(next_hand[i] & unplayed, left, right)
        playing = word(playing + pick(has(unplayed & ~asleep[i], left | right), 1, 0))
    return playing


@stage
def _pay_for_passes(rules: Codes, board: Record, hands: Words, turn: int, n: int) -> None:
    own, following = hands[turn & 3], hands[(turn + 1) & 3]
    partners, previous = hands[(turn + 2) & 3], hands[(turn + 3) & 3]
    earned = board.earned[turn & 1]
    for i in range(n):
        in_order = own[i], following[i], partners[i], previous[i]
        ends, paid = board.left[i] | board.right[i], board.first_pass_paid[i]
        score = pick(has(board.opener[i] + turn, 1), board.scores[1, i], board.scores[0, i]) + earned[i]
        points, now_paid = pass_bonus(rules, in_order, board.last_tile[i], ends, turn == 0, paid, score)
        laid = board.last_turn[i] == word(turn)
        earned[i] += pick(laid, points, 0)
        board.first_pass_paid[i] = pick(laid, now_paid, paid)
