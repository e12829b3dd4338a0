"""What a move is judged by: small whole numbers, all of which its player can see.

A block of rows is by end (the one that the move *made*, the one it *kept*, the one it *covered*), or by
player (next, partner, previous).
"""

from simdom.bots.evaluation.choices import COVERED, DECISION_ROWS, KEPT, MADE, take_next_move
from simdom.bots.own_hand import expected_pip_lead, suits_in
from simdom.compiled import Record, count, disjoint_kernel, each, inlined, pick, quotient, tile_kernel, word
from simdom.compiled.blocks import lane_at
from simdom.engine.lanes import Layout, Words
from simdom.game.moves import has, has_suit, weigh_one
from simdom.tiles import DOUBLES, SUIT_COUNT, Mask

_ENDS = _OTHERS = 3
_OPEN_ENDS = 2
_NEXT, _PARTNER, _PREVIOUS = range(_OTHERS)

_BASIC = {
    **dict.fromkeys(("pips", "double", "ends_equal", "own_tiles", "closing_gain"), 1),
    **dict.fromkeys(("held", "none_held", "unseen_of"), _ENDS),
    **dict.fromkeys(("double_held", "shown_by_next", "shown_by_partner"), _OPEN_ENDS),
}
# These take longer to work out, and only a network with weights for them pays for it.
_DEEP = {
    **dict.fromkeys(("pip_lead", "own_doubles", "own_suits", "next_passes"), 1),
    "tiles_of": _OTHERS,
    "shown_by_previous": _OPEN_ENDS,
    **dict.fromkeys(("double_unseen", "shown_by_me", "partners_suit"), _ENDS),
    **dict.fromkeys(("fits_made", "fits_kept", "fits_covered", "fits_either", "shown_covered"), _OTHERS),
    **dict.fromkeys(("played_made", "played_kept", "played_covered"), _OTHERS),
}
FEATURES = tuple(
    f"{name}{row}" if rows > 1 else name for name, rows in (_BASIC | _DEEP).items() for row in range(rows)
)
BASIC_FEATURES = sum(_BASIC.values())
LARGEST_FEATURE = 16

BLOCK = 256
# Scratch rows for a block of decisions, few enough to stay in the nearest cache.
WORK = (
    Layout(
        **DECISION_ROWS,
        own_shown=1,
        partners_lead=1,
        played=_OTHERS,
        shown=_OTHERS,
        lacks=_OTHERS,
        lead_before=1,  # the expected lead in pips before the move
        tile=1,  # the move being described
        ends=_ENDS,
    )
    .and_narrow(**_BASIC, **_DEEP)
    .for_lanes(BLOCK)
)


@inlined
def _as_in_double_six(pips: int) -> int:
    """The networks were fitted on double-six, whose tiles are two thirds as heavy as double-nine's."""
    return pips if SUIT_COUNT == 7 else word(pips * 43) >> 6


@disjoint_kernel
def gather_basic(board: Record, hand: Words, position: int, hand_size: int, lanes: Words, to: Record) -> None:
    following, partner = (position + 1) & 3, (position + 2) & 3
    for k in range(len(lanes)):
        i = lane_at(lanes, k)
        to.on_left[k], to.on_right[k] = board.on_left[i], board.on_right[i]
        to.left[k], to.right[k] = board.left[i], board.right[i]
        to.hand[k], to.unseen[k] = hand[i], board.unplayed[i] ^ hand[i]
        to.shown[_NEXT, k], to.shown[_PARTNER, k] = board.shown[following, i], board.shown[partner, i]
        to.played[_PARTNER, k] = board.played[partner, i]
    for k in each(len(lanes)):
        partners_tiles = hand_size - count(to.played[_PARTNER, k])
        to.lead_before[k] = expected_pip_lead(to.hand[k], to.unseen[k], partners_tiles, hand_size)


@disjoint_kernel
def gather_deep(board: Record, position: int, hand_size: int, lanes: Words, to: Record) -> None:
    following, partner, previous = (position + 1) & 3, (position + 2) & 3, (position + 3) & 3
    for k in range(len(lanes)):
        i = lane_at(lanes, k)
        to.lacks[_NEXT, k], to.shown[_PREVIOUS, k] = board.lacks[following, i], board.shown[previous, i]
        to.own_shown[k], to.partners_lead[k] = board.shown[position, i], board.led[partner, i]
        to.lacks[_PARTNER, k], to.lacks[_PREVIOUS, k] = board.lacks[partner, i], board.lacks[previous, i]
        to.played[_NEXT, k], to.played[_PREVIOUS, k] = board.played[following, i], board.played[previous, i]
    for player in range(_OTHERS):
        for k in range(len(lanes)):
            to.tiles_of[player, k] = hand_size - count(to.played[player, k])


@inlined
def _clipped(value: int) -> int:
    return pick(
        value > LARGEST_FEATURE, LARGEST_FEATURE, pick(value < -LARGEST_FEATURE, -LARGEST_FEATURE, value)
    )


@inlined
def _pip_lead(of: Record, i: int) -> int:
    """The team's expected lead in pips after the move, in units of about three pips."""
    return _clipped(word(_as_in_double_six(of.lead_before[i] + weigh_one(of.tile[i])) * 43) >> 7)


@disjoint_kernel
def describe_next(of: Record, moves: Words, n: int) -> None:
    """Take the next candidate in each of the first `n` lanes. In `moves`, a tile for the right is negated."""
    take_next_move(of, moves, n)
    for i in each(n):
        tile, made, kept, unseen = of.tile[i], of.ends[MADE, i], of.ends[KEPT, i], of.unseen[i]
        rest = word(of.hand[i] ^ tile)
        of.pips[i], of.double[i], of.ends_equal[i] = (
            _as_in_double_six(weigh_one(tile)),
            has(tile, DOUBLES),
            made == kept,
        )
        of.own_tiles[i] = count(rest)
        of.closing_gain[i] = pick(has(rest | unseen, made | kept), 0, _pip_lead(of, i))
        for end in range(_ENDS):
            suit = of.ends[end, i]
            of.held[end, i], of.none_held[end, i] = count(rest & suit), not has(rest, suit)
            of.unseen_of[end, i] = count(unseen & suit)
        for end in range(_OPEN_ENDS):
            suit = of.ends[end, i]
            of.double_held[end, i] = has_suit(rest, suit)
            of.shown_by_next[end, i] = has_suit(of.shown[_NEXT, i], suit)
            of.shown_by_partner[end, i] = has_suit(of.shown[_PARTNER, i], suit)


@inlined
def _fits(of: Record, player: int, ends: Mask, i: int) -> int:
    """How many tiles a player can be expected to hold for these ends, in eighths."""
    possible = word(of.unseen[i] & ~of.lacks[player, i])
    return _clipped(quotient(8 * of.tiles_of[player, i] * count(possible & ends), count(possible)))


@inlined
def _describe_player(of: Record, player: int, i: int) -> None:
    made, kept, covered = of.ends[MADE, i], of.ends[KEPT, i], of.ends[COVERED, i]
    played = of.played[player, i]
    of.fits_made[player, i], of.fits_kept[player, i] = _fits(of, player, made, i), _fits(of, player, kept, i)
    of.fits_covered[player, i] = _fits(of, player, covered, i)
    of.fits_either[player, i] = _fits(of, player, made | kept, i)
    of.shown_covered[player, i] = has_suit(of.shown[player, i], covered)
    of.played_made[player, i], of.played_kept[player, i] = count(played & made), count(played & kept)
    of.played_covered[player, i] = count(played & covered)


@tile_kernel
def describe_deeply(of: Record, n: int) -> None:
    """The rest of the features of the move that `describe_next` took."""
    for i in each(n):
        rest = word(of.hand[i] ^ of.tile[i])
        of.pip_lead[i], of.own_doubles[i] = _pip_lead(of, i), count(rest & DOUBLES)
        of.own_suits[i] = suits_in(rest)
        of.next_passes[i] = not has(of.unseen[i] & ~of.lacks[_NEXT, i], of.ends[MADE, i] | of.ends[KEPT, i])
        for end in range(_OPEN_ENDS):
            of.shown_by_previous[end, i] = has_suit(of.shown[_PREVIOUS, i], of.ends[end, i])
        for end in range(_ENDS):
            suit = of.ends[end, i]
            of.double_unseen[end, i] = has_suit(of.unseen[i], suit)
            of.shown_by_me[end, i] = has_suit(of.own_shown[i], suit)
            of.partners_suit[end, i] = has_suit(of.partners_lead[i], suit)
    for i in each(n):
        _describe_player(of, _NEXT, i)
    for i in each(n):
        _describe_player(of, _PARTNER, i)
    for i in each(n):
        _describe_player(of, _PREVIOUS, i)
