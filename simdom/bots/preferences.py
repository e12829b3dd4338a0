"""Pieces of advice. Each takes the candidate moves and keeps those that follow it, unless none does."""

from typing import NamedTuple, TypeAlias

from simdom.bots.own_hand import expected_pip_lead, last_of_a_suit
from simdom.compiled import count, inlined, pick, word
from simdom.game.moves import has, has_suit
from simdom.tiles import ALL_TILES, DOUBLES, PIP_BITS, SUIT_COUNT, SUITS, Mask

# The tiles for the left end, and those for the right. Every lead counts as for the left.
Moves: TypeAlias = tuple[Mask, Mask]


class Vantage(NamedTuple):
    """What the mover sees. The fields after `unplayed` are only kept up for a bot that needs the record."""

    hand_size: int
    hand: Mask
    strong_suit: Mask  # only for a bot that has `own_strong_suit` among its advice
    left: Mask
    right: Mask
    unplayed: Mask  # not on the line
    partners_lead: Mask
    partner_played: Mask
    partner_lacks: Mask
    opponents_lack: Mask


@inlined
def prefer(moves: Moves, on_left: Mask, on_right: Mask) -> Moves:
    left, right = word(moves[0] & on_left), word(moves[1] & on_right)
    return pick(left | right != 0, left, moves[0]), pick(left | right != 0, right, moves[1])


@inlined
def _showing(seat: Vantage, suits: Mask) -> Moves:
    """For each end, the tiles that would make it show one of these suits."""
    inside = word(ALL_TILES)
    for pip in range(SUIT_COUNT):
        inside = pick(has_suit(suits, SUITS[pip]), inside, inside & ~SUITS[pip])
    return pick(has_suit(suits, seat.left), inside, suits), pick(has_suit(suits, seat.right), inside, suits)


@inlined
def _keeping_partners_suit(seat: Vantage) -> Moves:
    """The moves after which either end shows it. If it is a lead's two suits, their one link is laid."""
    suits = seat.partners_lead
    left_does, right_does = has_suit(suits, seat.left), has_suit(suits, seat.right)
    on_left, on_right = pick(left_does, suits & DOUBLES, suits), pick(right_does, suits & DOUBLES, suits)
    return pick(right_does, ALL_TILES, on_left), pick(left_does, ALL_TILES, on_right)


@inlined
def anything(seat: Vantage, moves: Moves) -> Moves:
    return moves


@inlined
def heaviest(seat: Vantage, moves: Moves) -> Moves:
    best = word(moves[0] | moves[1])
    for bit in range(len(PIP_BITS) - 1, -1, -1):
        best = pick(has(best, PIP_BITS[bit]), best & PIP_BITS[bit], best)
    return moves[0] & best, moves[1] & best


@inlined
def doubles(seat: Vantage, moves: Moves) -> Moves:
    return prefer(moves, DOUBLES, DOUBLES)


@inlined
def own_strong_suit(seat: Vantage, moves: Moves) -> Moves:
    """Lead it, and afterwards turn an end to it."""
    suit = seat.strong_suit
    return prefer(
        moves, pick(seat.left == suit, suit & DOUBLES, suit), pick(seat.right == suit, suit & DOUBLES, suit)
    )


@inlined
def keep_a_way_on(seat: Vantage, moves: Moves) -> Moves:
    """Do not spend the last tile of a suit: that is what keeps control of it."""
    spare = ~last_of_a_suit(seat.hand)
    return prefer(moves, spare, spare)


@inlined
def lone_suit(seat: Vantage, moves: Moves) -> Moves:
    """A tile that is the only one of a suit. As a lead it goes against all advice."""
    return prefer(moves, last_of_a_suit(seat.hand), last_of_a_suit(seat.hand))


@inlined
def partners_suit(seat: Vantage, moves: Moves) -> Moves:
    """Leave open the suit that the partner first showed."""
    on_left, on_right = _keeping_partners_suit(seat)
    return prefer(moves, on_left, on_right)


@inlined
def against_partners_suit(seat: Vantage, moves: Moves) -> Moves:
    on_left, on_right = _keeping_partners_suit(seat)
    return prefer(moves, ~on_left, ~on_right)


@inlined
def not_partners_passes(seat: Vantage, moves: Moves) -> Moves:
    on_left, on_right = _showing(seat, seat.partner_lacks)
    return prefer(moves, ~on_left, ~on_right)


@inlined
def opponents_passes(seat: Vantage, moves: Moves) -> Moves:
    on_left, on_right = _showing(seat, seat.opponents_lack)
    return prefer(moves, on_left, on_right)


@inlined
def close_when_lighter(seat: Vantage, moves: Moves) -> Moves:
    """A suit's last tile closes the line if both ends then show it. Play it only if that should win."""
    of_right, of_left = word(seat.unplayed & seat.right), word(seat.unplayed & seat.left)
    on_left, on_right = pick(count(of_right) == 1, of_right, 0), pick(count(of_left) == 1, of_left, 0)
    rest = seat.hand & ~(on_left & moves[0] | on_right & moves[1])
    partners_tiles = seat.hand_size - count(seat.partner_played)
    wins = expected_pip_lead(rest, seat.unplayed ^ seat.hand, partners_tiles, seat.hand_size) > 0
    return prefer(moves, pick(wins, on_left, ~on_left), pick(wins, on_right, ~on_right))
