"""What a move is judged by, all of which its player can see.

A move takes the descriptions of three suits: the end that it makes, the one that it keeps and the one that it
covers. It adds how it leaves the hand, the race to go out, and the count in a block.
"""

import numpy as np

from simdom.bots.adept.feature_bytes import (
    EACH,
    ONE,
    SURE,
    ZERO,
    as_byte,
    packed,
    pips_byte,
    real,
    tiles_byte,
    truth_byte,
    whole,
)
from simdom.bots.adept.suit_features import CHANCES_OF_NONE, leading_to
from simdom.bots.adept.work import END_WORDS, NEXT, PARTNER, PREVIOUS, SUIT_WORDS
from simdom.bots.evaluation.choices import KEPT, MADE, take_next_move
from simdom.compiled import Record, count, disjoint_kernel, each, inlined, pick, word
from simdom.compiled.vectors import Rows, in_vectors
from simdom.engine.lanes import Words
from simdom.game.codes import Codes
from simdom.game.ending import BLOCK_WINNER, compared, pips_left
from simdom.game.moves import exposed, has, high_suit
from simdom.tiles import DOUBLE_BLANK, DOUBLES, SUIT_COUNT, SUITS, Mask

_OF_THE_MOVE = 3 * END_WORDS
_HALF, _SPREAD_PER_TILE = real(0.5), real(2.2)


@inlined
def _suits_touching(tiles: Mask) -> Mask:
    suits = word(0)
    for pip in range(SUIT_COUNT):
        suits |= pick(has(tiles, SUITS[pip]), SUITS[pip], 0)
    return suits


@in_vectors
def _look_up_ends(rows: Rows) -> None:
    """Copy in the description of the suit that each end shows, which is told by its double."""
    doubles = [int(suit & DOUBLES) for suit in SUITS]
    for end in range(3):  # one end's tests at a time, which are as many as fit the registers
        suit = rows["ends", end]
        for row in range(SUIT_WORDS):
            found = rows["of_suit", row * len(doubles)]
            for pip in range(1, len(doubles)):
                found = suit.if_has(doubles[pip], rows["of_suit", row * len(doubles) + pip], found)
            rows["features", end * END_WORDS + row] = found


@inlined
def _describe_end(work: Record, end: int, n: int) -> None:
    first = end * END_WORDS
    for i in each(n):
        held = word((work.hand[i] ^ work.tile[i]) & work.ends[end, i])
        pressing = leading_to(held, work.lacks[NEXT, i] | work.lacks[PREVIOUS, i], work.ends[end, i])
        work.features[first + SUIT_WORDS, i] = packed(
            tiles_byte(held), truth_byte(held == 0), truth_byte(has(held, DOUBLES)), pressing
        )


@inlined
def _describe_hand(rules: Codes, work: Record, i: int) -> None:
    tile, made, kept, unseen = work.tile[i], work.ends[MADE, i], work.ends[KEPT, i], work.unseen[i]
    rest = word(work.hand[i] ^ tile)
    suits, joined = _suits_touching(rest), _suits_touching(rest & ~DOUBLES)
    link = pick(made == kept, 0, made & kept)
    work.features[_OF_THE_MOVE, i] = packed(
        pips_byte(pips_left(rules, tile), 4),
        truth_byte(has(tile, DOUBLES)),
        truth_byte(made == kept),
        truth_byte(work.left[i] == 0),
    )
    work.features[_OF_THE_MOVE + 1, i] = packed(
        tiles_byte(rest),
        truth_byte(count(rest) == 1),
        tiles_byte(rest & DOUBLES),
        tiles_byte(suits & DOUBLES),
    )
    work.features[_OF_THE_MOVE + 2, i] = packed(
        truth_byte(has(rest, DOUBLE_BLANK)),
        truth_byte(has(unseen, DOUBLE_BLANK)),
        count(unseen & suits) * 2,
        tiles_byte(rest & DOUBLES & ~joined),
    )
    work.features[_OF_THE_MOVE + 3, i] = work.prizes[i] | packed(
        0, 0, truth_byte(has(unseen, link)), truth_byte(has(rest, link))
    )


@inlined
def _describe_finish(work: Record, i: int) -> None:
    """How the hand may go out: on a double, or on a tile that could fit both ends."""
    rest, unseen = word(work.hand[i] ^ work.tile[i]), work.unseen[i]
    is_last, has_double, high = count(rest) == 1, has(rest, DOUBLES), high_suit(rest)
    alive = word(unseen | (work.ends[MADE, i] | work.ends[KEPT, i]) & DOUBLES)  # an open end counts as a tile
    rarer_end = min(tiles_byte(alive & high), tiles_byte(alive & exposed(rest, high)))
    work.features[_OF_THE_MOVE + 9, i] = packed(
        truth_byte(is_last & has_double),
        pick(is_last & (not has_double), 2 * min(rarer_end, SURE), 0),
        truth_byte(count(rest) == 2),
        count(unseen & _suits_touching(rest & DOUBLES)) * 2,
    )


@inlined
def _passes(work: Record, player: int, i: int) -> float:
    """The chance that a player can play on neither end."""
    made = work.features[MADE * END_WORDS + CHANCES_OF_NONE, i]
    kept = work.features[KEPT * END_WORDS + CHANCES_OF_NONE, i]
    other = pick(work.ends[MADE, i] == work.ends[KEPT, i], SURE, kept >> 8 * player & 0xFF)
    return real(word((made >> 8 * player & 0xFF) * other)) * real(1 / SURE**2)


@inlined
def _goes_out(work: Record, player: int, passes: float, i: int) -> int:
    return pick(work.tiles[player, i] == ONE, as_byte(ONE - passes, SURE), 0)


@inlined
def _block_lead(rules: Codes, work: Record, own: int, i: int) -> float:
    """By how many pips the mover's team can expect to win a block, as the rules count one."""
    nexts, partners = word(whole(work.pips[NEXT, i])), word(whole(work.pips[PARTNER, i]))
    return real(word(compared(rules, nexts, whole(work.pips[PREVIOUS, i])) - compared(rules, own, partners)))


@inlined
def _describe_prospects(rules: Codes, work: Record, i: int) -> None:
    rest, ends = word(work.hand[i] ^ work.tile[i]), word(work.ends[MADE, i] | work.ends[KEPT, i])
    nexts, partners = whole(work.tiles[NEXT, i]), whole(work.tiles[PARTNER, i])
    previous = whole(work.tiles[PREVIOUS, i])
    # In turns: by how many the first of our side to go out is ahead of the first of theirs.
    race = word(
        min(word(4 * nexts - 3), word(4 * previous - 1)) - min(word(4 * count(rest)), word(4 * partners - 2))
    )
    work.features[_OF_THE_MOVE + 4, i] = packed(
        nexts * EACH, partners * EACH, previous * EACH, as_byte(race + 20, 3)
    )

    next_passes, partner_passes = _passes(work, NEXT, i), _passes(work, PARTNER, i)
    previous_passes = _passes(work, PREVIOUS, i)
    all_pass = next_passes * partner_passes * previous_passes if has(work.unseen[i], ends) else ONE
    work.features[_OF_THE_MOVE + 5, i] = packed(
        as_byte(next_passes, SURE),
        as_byte(partner_passes, SURE),
        as_byte(previous_passes, SURE),
        as_byte(all_pass, SURE),
    )
    work.features[_OF_THE_MOVE + 6, i] = packed(
        _goes_out(work, NEXT, next_passes, i),
        _goes_out(work, PARTNER, partner_passes, i),
        _goes_out(work, PREVIOUS, previous_passes, i),
        truth_byte(has(rest, ends)),
    )

    own = pips_left(rules, rest)
    lead = _block_lead(rules, work, own, i)
    spread = real(word(nexts + partners + previous)) * _SPREAD_PER_TILE * real(SUIT_COUNT * SUIT_COUNT / 9)
    edge = ZERO if rules.block_winner == BLOCK_WINNER.none else lead / np.sqrt(lead * lead + spread)
    blocks = ZERO if has(rest, ends) else all_pass
    work.features[_OF_THE_MOVE + 7, i] = packed(
        pips_byte(own, 1),
        pips_byte(work.pips[NEXT, i], 1),
        pips_byte(work.pips[PARTNER, i], 1),
        pips_byte(work.pips[PREVIOUS, i], 1),
    )
    work.features[_OF_THE_MOVE + 8, i] = packed(
        as_byte(lead + real(64), 1),
        as_byte((ONE + edge) * _HALF, SURE),
        as_byte(blocks * (ONE + edge), SURE),
        as_byte(blocks * (ONE - edge), SURE),
    )


@disjoint_kernel
def describe_next_move(rules: Codes, work: Record, moves: Words, n: int) -> None:
    """Take the next candidate in each of the first `n` lanes. In `moves`, a tile for the right is negated."""
    take_next_move(work, moves, n)
    _look_up_ends(work, (), n)
    for end in range(3):
        _describe_end(work, end, n)
    for i in each(n):
        _describe_hand(rules, work, i)
    for i in each(n):
        _describe_finish(work, i)
    for i in each(n):
        _describe_prospects(rules, work, i)
