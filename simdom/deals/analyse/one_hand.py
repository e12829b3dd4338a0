"""Advice for one hand, when the others are unknown: what to play, and whether to ask for a redeal."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import asdict

from simdom.bots.search.hidden_hands import count_layouts, imagine
from simdom.deals.analyse import sampled_values as sampling
from simdom.deals.dealing import Dealing, dealing_for, how_to_get, not_of_the_set
from simdom.deals.read.json_deal import read_tiles, read_turns
from simdom.deals.read.tokens import TokenKind, why_not_a_tile
from simdom.deals.read.written_deal import Fault, WrittenDeal, WrittenTurn
from simdom.deals.referee.board import Board, line_of, steps
from simdom.deals.referee.ends import with_ends
from simdom.deals.referee.moves import needs_end, why_not_laid
from simdom.deals.results.analysis import AdviceResult, RedealAdvice, SampledResult
from simdom.errors import SimdomError
from simdom.game.codes import encode
from simdom.game.moves import Hands
from simdom.game.opening import may_redeal
from simdom.game.position import Position
from simdom.tiles import LARGEST_HAND, SEATS, Mask, Move, mask_of, spell_hand, tiles_of

_MOST_TURNS = SEATS * SEATS * LARGEST_HAND
_WRITE_EVERY_PASS = "Write every pass, so that this hand is the next to play."


class _MovesSoFar(NamedTuple):
    """One way to take the moves so far. The opener is seat 0."""

    board: Board
    lacks: tuple[Mask, ...]


def advise(hand: object, moves: object, asked: SampledResult) -> AdviceResult:
    """The moves run from the lead, with every pass, and the hand's owner is the next to play."""
    rules, seed = asked.rules, asked.seed
    turns = _read_turns(moves)
    seat = len(turns) % SEATS
    laid = [mask_of(t.token.tile for t in turns[s::SEATS] if t.token.tile) for s in range(SEATS)]
    own, dealing = _read_hand(hand, laid, seat), Dealing.of(rules)
    _check_fit(own, laid, seat, dealing)
    hands = _fill(own, laid, seat, dealing)
    history = _follow(hands, turns, seat)

    # Any layout that fits will do for the others, but it must fit: pass bonuses so far depend on it.
    trial = sampling.at_the_table(Position.start(rules, hands, 0), history, seed)
    if not count_layouts(trial, sampling.ONE_LANE)[0]:
        raise SimdomError("moves: no way of dealing the unseen tiles fits all these passes. Check them.")
    imagined = imagine(trial, sampling.ONE_LANE, 1).hidden[:SEATS, 0]
    a, b, c, d = (int(held) | own for held, own in zip(imagined, laid, strict=True))
    start = position = Position.start(rules, (a, b, c, d), 0)
    for move in history:
        position = position.play(move)
    if position.is_over and _is_surely_blocked(position, dealing.tiles & ~sum(laid)):
        raise SimdomError("moves: after these the deal is over, so there is nothing to choose.")

    turn = sampling.at_the_table(start, history, seed)
    sampled = sampling.SampledMoves(0, 0, {})
    if position.legal:
        sampled = sampling.sampled_values(turn, position, asked)
    redeal = None
    if not history:
        kept, allowed = (
            sampling.keeping_share(turn, asked),
            bool(may_redeal(encode(rules), hands[seat])),
        )
        redeal = RedealAdvice(allowed=allowed, share=kept.value, share_low=kept.low, share_high=kept.high)
    return AdviceResult(
        **asdict(asked),
        hand=spell_hand(position.hands[seat]),
        history=[str(move or "pass") for move in history],
        line=line_of(history),
        layouts=sampled.layouts,
        samples=sampled.samples,
        moves=sorted(sampled.moves.values(), key=lambda worth: -worth.points),
        redeal=redeal,
    )


def _is_surely_blocked(position: Position, unlaid: Mask) -> bool:
    """An imagined layout may be blocked only because it has the tiles that fit asleep."""
    others_passed = position.history[1 - SEATS :] == (None,) * (SEATS - 1)
    return others_passed or not unlaid & (position.left | position.right)


def _read_turns(moves: object) -> list[WrittenTurn]:
    turns = read_turns(moves, WrittenDeal())
    if any(turn.side is not None for turn in turns):
        turns = with_ends(turns)
    if len(turns) > _MOST_TURNS:
        raise SimdomError(f"moves: no deal has {len(turns):,} turns.")
    seen: set[object] = set()
    for number, token in enumerate((turn.token for turn in turns), 1):
        if token.kind not in (TokenKind.TILE, TokenKind.PASS):
            raise Fault(why_not_a_tile(token), None, f"move {number}")
        if token.tile in seen or not (token.tile or seen):
            cause = f"{token.tile} is laid twice." if seen else "the lead cannot be a pass."
            raise Fault(cause, None, f"move {number}")
        seen |= {token.tile} - {None}
    return turns


def _read_hand(hand: object, laid: list[Mask], seat: int) -> Mask:
    """As dealt. It may be given with or without the tiles that its owner has laid."""
    held = 0
    for token in read_tiles(hand):
        if token.tile is None or held >> token.tile.number & 1:
            cause = f"{token.tile} is given twice." if token.tile else why_not_a_tile(token)
            raise Fault(cause, None, "hand")
        held |= 1 << token.tile.number
    if theirs := held & sum(laid) & ~laid[seat]:
        raise Fault(f"{spell_hand(theirs)} was laid by another player. {_WRITE_EVERY_PASS}", None, "hand")
    return held | laid[seat]


def _check_fit(own: Mask, laid: list[Mask], seat: int, dealing: Dealing) -> None:
    tiles, size = own | sum(laid), own.bit_count()
    if dealing.could_give(tiles, size):
        return
    if size != dealing.hand_size:
        counted = ", counting those that it has laid" if laid[seat] else ""
        where, cause = "hand", f"it has {size} tiles{counted}, not {dealing.hand_size}."
        cause += f" {_WRITE_EVERY_PASS}" * any(laid)
    else:
        stray = tiles_of(tiles & ~dealing.tiles)[0]
        where, cause = "hand" if stray in tiles_of(own) else "moves", not_of_the_set(stray, dealing.tile_set)
    fitting = dealing_for(tiles, size)
    fix = f" For {fitting}, {how_to_get(fitting, dealing)}." if fitting else ""
    raise Fault(cause + fix, None, where)


def _fill(own: Mask, laid: list[Mask], seat: int, dealing: Dealing) -> Hands:
    """The other hands hold what they laid, and any of the unseen tiles."""
    if max(map(int.bit_count, laid)) >= dealing.hand_size:
        raise SimdomError("moves: a player has gone out, so there is nothing to choose.")
    hands, unseen = [*laid], list(tiles_of(dealing.tiles & ~(own | sum(laid))))
    hands[seat] = own
    for other in range(SEATS):
        hands[other] |= mask_of(unseen.pop() for _ in range(dealing.hand_size - hands[other].bit_count()))
    a, b, c, d = hands
    return a, b, c, d


def _follow(hands: Hands, turns: Sequence[WrittenTurn], seat: int) -> list[Move | None]:
    readings, unclear = [_MovesSoFar(Board(hands, 0), (0,) * SEATS)], None
    for number, turn in enumerate(turns, 1):
        found = [_take(reading, turn, seat) for reading in readings]
        readings = [reading for ways in found if not isinstance(ways, str) for reading in ways]
        if not readings:
            raise Fault(str(found[0]), None, f"move {number}")
        if len(readings) == 1:
            unclear = None
        elif unclear is None:
            both = [move for reading in readings if (move := reading.board.history[-1])]
            unclear = Fault(needs_end(*both), None, f"move {number}")
    if unclear:
        raise unclear
    return readings[0].board.history


def _take(reading: _MovesSoFar, turn: WrittenTurn, seat: int) -> list[_MovesSoFar] | str:
    """The readings after this turn, or why there are none."""
    (board, lacks), tile = reading, turn.token.tile
    if tile is None:
        if board.seat == seat and board.can_play:
            return "this hand passes here, but it could play. Check the moves and the passes."
        now = tuple(own | (board.left | board.right) * (s == board.seat) for s, own in enumerate(lacks))
        return [_MovesSoFar(board.copy().take(None), now)]
    if lacks[board.seat] >> tile.number & 1:
        return f"{tile} is laid by a player who passed on one of its suits. Is a pass missing or misplaced?"
    ways = [way for way in steps(tile, board.left, board.right) if turn.end in (None, way.move.end)]
    return [_MovesSoFar(board.copy().take(way), lacks) for way in ways] or why_not_laid(tile, turn.end, board)
