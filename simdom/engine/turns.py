"""One turn, in every lane at once."""

from simdom.compiled import Record, count, disjoint_kernel, lowest, pick, tile_kernel, word
from simdom.engine.history import log_turn, update_clues, update_record
from simdom.engine.lanes import Words
from simdom.engine.randomness import below
from simdom.engine.table import ASLEEP, Needs, Table
from simdom.game.bonuses import pass_bonus
from simdom.game.codes import Codes
from simdom.game.moves import has, high_suit, lay, legal, nth_tile


def take_turn(table: Table, turn: int) -> int:
    """Lay one of each lane's candidates, or pass, and return how many lanes play on."""
    board, n = table.board, table.size
    if turn == 0:
        _face_lead(board, table.choices[0], n)
    playing = step(board, table.hidden, table.choices, turn, n)
    if table.setting.pays_for_passes:
        pay_for_passes(table.setting.codes, board, table.hands, turn, n)
    if table.needs >= Needs.RECORD:
        update_record(board, turn, n)
    if table.needs >= Needs.CLUES:
        update_clues(board, turn, n)
    if table.needs >= Needs.HISTORY:
        log_turn(board, table.history[turn], turn, n)
    return playing


@tile_kernel
def _face_lead(board: Record, choices: Words, n: int) -> None:
    for i in range(n):
        index, choices[i] = below(choices[i], count(board.on_left[i]))
        board.on_left[i] = nth_tile(board.on_left[i], index)
        board.left[i] = board.right[i] = high_suit(board.on_left[i])


@disjoint_kernel
def step(board: Record, hidden: Words, choices: Words, turn: int, n: int) -> int:
    """The move loop: pick, lay, and offer the next position its moves. A pass lays the empty tile.

    As three loops it is a quarter faster than as one, whose long chain of results keeps the CPU waiting.
    A seat's bounds in a deal multiply to at most 8!, or 11! in 64 bits, so one word serves for its picks.
    """
    hand, next_hand, asleep = hidden[turn & 3], hidden[(turn + 1) & 3], hidden[ASLEEP]
    random = choices[turn & 3]
    tiles, index = board.on_left, board.on_right  # the candidates' rows are reused as they are narrowed
    skips = word(0)
    for i in range(n):
        on_left, on_right, left, right = board.on_left[i], board.on_right[i], board.left[i], board.right[i]
        moves = word(count(on_right) + count(on_left))
        drawn, random[i] = below(random[i], pick(moves == 0, 1, moves))
        is_right = drawn < count(on_right)
        tiles[i], index[i] = pick(is_right, on_right, on_left), pick(is_right, drawn, drawn - count(on_right))
        board.left[i], board.right[i] = pick(is_right, right, left), pick(is_right, left, right)
        skips = word(skips | index[i])
    for i in range(n if skips else 0):  # most bots leave each end one tile at most
        tiles[i] = nth_tile(tiles[i], index[i])
    playing = word(0)
    for i in range(n):
        tile = lowest(tiles[i])
        left, right = lay(tile, False, board.left[i], board.right[i])
        rest = word(hand[i] ^ tile)
        unplayed = pick(rest == 0, 0, board.unplayed[i] ^ tile)
        hand[i], board.left[i], board.unplayed[i] = rest, left, unplayed
        board.last_tile[i] = pick(tile == 0, board.last_tile[i], tile)
        board.last_turn[i] = pick(tile == 0, board.last_turn[i], turn)
        board.on_left[i], board.on_right[i] = legal(next_hand[i] & unplayed, left, right)
        playing = word(playing + pick(has(unplayed & ~asleep[i], left | right), 1, 0))
    return playing


@disjoint_kernel
def pay_for_passes(rules: Codes, board: Record, hands: Words, turn: int, n: int) -> None:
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
