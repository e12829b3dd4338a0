"""Pieces of advice. Each keeps the candidate moves that follow it, unless none does."""

from simdom.bots.hands import expected_pip_lead, last_of_a_suit, strongest_suit
from simdom.compiled import Record, count, each, inlined, kernel, pick, word
from simdom.engine.lanes import Words
from simdom.game.moves import has, has_suit
from simdom.tiles import ALL_TILES, DOUBLES, HAND_SIZE, PIP_BITS, SUIT_COUNT, SUITS, Mask


@inlined
def prefer(board: Record, i: int, on_left: Mask, on_right: Mask) -> None:
    left, right = board.on_left[i], board.on_right[i]
    some = has(left, on_left) | has(right, on_right)
    board.on_left[i] = pick(some, left & on_left, left)
    board.on_right[i] = pick(some, right & on_right, right)


@inlined
def showing(board: Record, i: int, suits: Mask) -> tuple[Mask, Mask]:
    """For each end, the tiles that would make it show one of these suits. For a lead, any of their tiles."""
    inside = word(ALL_TILES)
    for pip in range(SUIT_COUNT):
        inside = pick(has_suit(suits, SUITS[pip]), inside, inside & ~SUITS[pip])
    on_left = pick(has_suit(suits, board.left[i]), inside, suits)
    return on_left, pick(has_suit(suits, board.right[i]), inside, suits)


@inlined
def _showing_one(board: Record, i: int, suit: Mask) -> tuple[Mask, Mask]:
    """`showing`, for a single suit."""
    return pick(board.left[i] == suit, suit & DOUBLES, suit), pick(
        board.right[i] == suit, suit & DOUBLES, suit
    )


@inlined
def _keeping_open(board: Record, i: int, suits: Mask) -> tuple[Mask, Mask]:
    """The moves after which either end shows one of these suits."""
    on_left, on_right = showing(board, i, suits)
    left_does, right_does = has_suit(suits, board.left[i]), has_suit(suits, board.right[i])
    return pick(right_does, ALL_TILES, on_left), pick(left_does, ALL_TILES, on_right)


@kernel
def heaviest(board: Record, hand: Words, turn: int, n: int) -> None:
    for i in range(n):
        best = word(board.on_left[i] | board.on_right[i])
        for bit in range(len(PIP_BITS) - 1, -1, -1):
            best = pick(has(best, PIP_BITS[bit]), best & PIP_BITS[bit], best)
        board.on_left[i] &= best
        board.on_right[i] &= best


@kernel
def doubles(board: Record, hand: Words, turn: int, n: int) -> None:
    for i in each(n):
        prefer(board, i, DOUBLES, DOUBLES)


@kernel
def own_strong_suit(board: Record, hand: Words, turn: int, n: int) -> None:
    """Lead it, and afterwards turn an end to it."""
    for i in each(n):
        prefer(board, i, *_showing_one(board, i, strongest_suit(hand[i])))


@kernel
def keep_a_way_on(board: Record, hand: Words, turn: int, n: int) -> None:
    """Do not spend the last tile of a suit: that is what keeps control of it."""
    for i in each(n):
        spare = ~last_of_a_suit(hand[i])
        prefer(board, i, spare, spare)


@kernel
def lone_suit(board: Record, hand: Words, turn: int, n: int) -> None:
    """A tile that is the only one of a suit. As a lead it goes against all advice."""
    for i in each(n):
        prefer(board, i, last_of_a_suit(hand[i]), last_of_a_suit(hand[i]))


@kernel
def partners_suit(board: Record, hand: Words, turn: int, n: int) -> None:
    """Leave open the suit that the partner first showed."""
    led = board.led[(turn + 2) & 3]
    for i in each(n):
        prefer(board, i, *_keeping_open(board, i, led[i]))


@kernel
def against_partners_suit(board: Record, hand: Words, turn: int, n: int) -> None:
    led = board.led[(turn + 2) & 3]
    for i in each(n):
        on_left, on_right = _keeping_open(board, i, led[i])
        prefer(board, i, ~on_left, ~on_right)


@kernel
def not_partners_passes(board: Record, hand: Words, turn: int, n: int) -> None:
    lacks = board.lacks[(turn + 2) & 3]
    for i in each(n):
        on_left, on_right = showing(board, i, lacks[i])
        prefer(board, i, ~on_left, ~on_right)


@kernel
def opponents_passes(board: Record, hand: Words, turn: int, n: int) -> None:
    following, previous = board.lacks[(turn + 1) & 3], board.lacks[(turn + 3) & 3]
    for i in each(n):
        prefer(board, i, *showing(board, i, following[i] | previous[i]))


@kernel
def close_when_lighter(board: Record, hand: Words, turn: int, n: int) -> None:
    """A suit's last tile closes the line if both ends then show it. Play it only if that should win."""
    partners = board.played[(turn + 2) & 3]
    for i in each(n):
        of_right, of_left = word(board.unplayed[i] & board.right[i]), word(board.unplayed[i] & board.left[i])
        on_left, on_right = pick(count(of_right) == 1, of_right, 0), pick(count(of_left) == 1, of_left, 0)
        rest = word(hand[i] & ~(on_left & board.on_left[i] | on_right & board.on_right[i]))
        wins = expected_pip_lead(rest, board.unplayed[i] & ~hand[i], HAND_SIZE - count(partners[i])) > 0
        prefer(board, i, pick(wins, on_left, ~on_left), pick(wins, on_right, ~on_right))
