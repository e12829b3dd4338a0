"""What a move is judged by, all of which its player can see.

A move takes the descriptions of three suits: the end that it makes, the one that it keeps and the one that it
covers. It adds how it leaves the hand, the race to go out, and the count in a block.
"""

from collections.abc import Iterator
from typing import NamedTuple

from simdom.bots.adept.feature_bytes import (
    EACH,
    SURE,
    Lanes,
    as_byte,
    byte_of,
    packed,
    pips_byte,
    tiles_byte,
    truth_byte,
)
from simdom.bots.adept.suit_features import CHANCES_OF_NONE, describe_line, leading_to, suit_words
from simdom.bots.adept.work import END_WORDS, NEXT, OTHERS, PARTNER, PREVIOUS, SUIT_WORDS
from simdom.bots.evaluation.choices import COVERED, KEPT, MADE, take_next_move
from simdom.compiled import Record, inlined, pick, stage
from simdom.compiled.vectors import Rows, Vector, in_vectors
from simdom.engine.lanes import Words
from simdom.game.codes import Codes
from simdom.game.ending import BLOCK_WINNER, compared, pips_left
from simdom.game.moves import exposed, has, high_suit
from simdom.tiles import DOUBLE_BLANK, DOUBLES, SUIT_COUNT, SUITS

_OF_THE_MOVE = 3 * END_WORDS
_SPREAD_PER_TILE = 2.2


class _Move(NamedTuple):
    tile: Lanes
    rest: Lanes  # of the hand
    unseen: Lanes
    made: Lanes
    kept: Lanes


@inlined
def _move(rows: Rows) -> _Move:
    return _Move(
        rows["tile"], rows["hand"] ^ rows["tile"], rows["unseen"], rows["ends", MADE], rows["ends", KEPT]
    )


@inlined
def _suits_touching(tiles: Lanes) -> Lanes:
    suits = 0
    for pip in range(SUIT_COUNT):
        suits |= pick(has(tiles, SUITS[pip]), SUITS[pip], 0)
    return suits


@in_vectors
def _describe_ends(rows: Rows, _rules: Codes) -> None:
    for row, features in enumerate(suit_words(rows, rows["ends", MADE])):
        rows["features", MADE * END_WORDS + row] = features
    is_as_first = rows["ends", KEPT] == rows["first_kept"]
    for row in range(SUIT_WORDS):
        kept, covered = rows["line", row], rows["line", SUIT_WORDS + row]
        rows["features", KEPT * END_WORDS + row] = is_as_first.pick(kept, covered)
        rows["features", COVERED * END_WORDS + row] = is_as_first.pick(covered, kept)
    rest, lacked = _move(rows).rest, rows["lacks", NEXT] | rows["lacks", PREVIOUS]
    for end in (MADE, KEPT, COVERED):
        suit = rows["ends", end]
        held: Lanes = rest & suit
        rows["features", end * END_WORDS + SUIT_WORDS] = packed(
            tiles_byte(held),
            truth_byte(held == 0),
            truth_byte(has(held, DOUBLES)),
            leading_to(held, lacked, suit),
        )


@inlined
def _of_the_hand(rules: Codes, rows: Rows, move: _Move) -> Iterator[Vector]:
    tile, rest, unseen, made, kept = move
    joined = _suits_touching(rest & ~DOUBLES)
    suits, link = joined | _suits_touching(rest & DOUBLES), pick(made == kept, 0, made & kept)
    yield packed(
        pips_byte(pips_left(rules, tile), 4),
        truth_byte(has(tile, DOUBLES)),
        truth_byte(made == kept),
        truth_byte(rows["left"] == 0),
    )
    yield packed(
        tiles_byte(rest),
        truth_byte(rest.bit_count() == 1),
        tiles_byte(rest & DOUBLES),
        tiles_byte(suits & DOUBLES),
    )
    yield packed(
        truth_byte(has(rest, DOUBLE_BLANK)),
        truth_byte(has(unseen, DOUBLE_BLANK)),
        (unseen & suits).bit_count() * 2,
        tiles_byte(rest & DOUBLES & ~joined),
    )
    yield rows["prizes"] | packed(0, 0, truth_byte(has(unseen, link)), truth_byte(has(rest, link)))


@inlined
def _of_the_finish(move: _Move) -> Vector:
    """How the hand may go out: on a double, or on a tile that could fit both ends."""
    _, rest, unseen, made, kept = move
    is_last, high = rest.bit_count() == 1, high_suit(rest)
    alive = unseen | (made | kept) & DOUBLES  # an open end counts as a tile
    rarer_end = tiles_byte(alive & high).at_most(tiles_byte(alive & exposed(rest, high)))
    return packed(
        truth_byte(is_last & has(rest, DOUBLES)),
        (is_last & (rest & DOUBLES == 0)).pick(2 * rarer_end.at_most(SURE), 0),
        truth_byte(rest.bit_count() == 2),
        (unseen & _suits_touching(rest & DOUBLES)).bit_count() * 2,
    )


def _passes(rows: Rows, move: _Move, player: int) -> Vector:
    """The chance that a player can play on neither end."""
    made, kept = (
        byte_of(rows["features", end * END_WORDS + CHANCES_OF_NONE], player) for end in (MADE, KEPT)
    )
    return (made * (move.made == move.kept).pick(SURE, kept)).real() * (1 / SURE**2)


@inlined
def _block_lead(rules: Codes, rows: Rows, own: Lanes) -> Lanes:
    """By how many pips the mover's team can expect to win a block, as the rules count one."""
    pips: list[Lanes] = [rows["pips", player].whole() for player in range(OTHERS)]
    return compared(rules, pips[NEXT], pips[PREVIOUS]) - compared(rules, own, pips[PARTNER])


@inlined
def _of_the_prospects(rules: Codes, rows: Rows, move: _Move) -> Iterator[Vector]:
    rest, ends = move.rest, move.made | move.kept
    nexts, partners, previous = tiles = [rows["tiles", player] for player in range(OTHERS)]
    # In turns: by how many the first of our side to go out is ahead of the first of theirs.
    race = (4 * nexts - 3).at_most(4 * previous - 1) - (4 * rest.bit_count()).at_most(4 * partners - 2)
    yield packed(nexts * EACH, partners * EACH, previous * EACH, as_byte(race + 20, 3))

    passes = [_passes(rows, move, player) for player in range(OTHERS)]
    all_pass = (move.unseen & ends != 0).pick(passes[NEXT] * passes[PARTNER] * passes[PREVIOUS], 1.0)
    yield packed(*(as_byte(own, SURE) for own in (*passes, all_pass)))
    goes_out = [
        (held == 1).pick(as_byte(1.0 - own, SURE), 0) for held, own in zip(tiles, passes, strict=True)
    ]
    yield packed(goes_out[NEXT], goes_out[PARTNER], goes_out[PREVIOUS], truth_byte(has(rest, ends)))

    own = pips_left(rules, rest)
    yield packed(*(pips_byte(pips, 1) for pips in (own, *(rows["pips", player] for player in range(OTHERS)))))
    lead = _block_lead(rules, rows, own).real()
    spread = (nexts + partners + previous).real() * _SPREAD_PER_TILE * (SUIT_COUNT * SUIT_COUNT / 9)
    edge = (rules.block_winner == BLOCK_WINNER.none).pick(0.0, lead / (lead * lead + spread).root())
    blocks = (rest & ends != 0).pick(0.0, all_pass)
    yield packed(
        as_byte(lead + 64.0, 1),
        as_byte((1.0 + edge) * 0.5, SURE),
        as_byte(blocks * (1.0 + edge), SURE),
        as_byte(blocks * (1.0 - edge), SURE),
    )


@in_vectors
def _describe_move(rows: Rows, rules: Codes) -> None:
    move = _move(rows)
    words = (*_of_the_hand(rules, rows, move), *_of_the_prospects(rules, rows, move), _of_the_finish(move))
    for row, features in enumerate(words, _OF_THE_MOVE):
        rows["features", row] = features


@stage
def describe_next_move(rules: Codes, work: Record, moves: Words, is_first: bool, n: int) -> None:
    """Take the next candidate in each of the first `n` lanes. In `moves`, a tile for the right is negated."""
    take_next_move(work, moves, n)
    if is_first or work.left[0] == 0:  # each lead makes a line of its own
        for i in range(n):
            work.first_kept[i] = work.ends[KEPT, i]
        describe_line(work, rules, n)
    _describe_ends(work, rules, n)
    _describe_move(work, rules, n)
