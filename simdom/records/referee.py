"""Check a written deal with the engine's rules, and work out the ends and passes that it leaves unsaid.

No rule field changes what may be laid, so a deal is refereed once and can then be scored under any rules.
"""

from collections.abc import Sequence

from simdom.game.moves import Hands
from simdom.game.opening import HOLDER, seat_of
from simdom.game.position import Position
from simdom.records.notation import Kind, why_not_a_tile
from simdom.records.written import Fault, Written
from simdom.rules import Rules
from simdom.tiles import ALL_TILES, HAND_SIZE, SEATS, Move, Tile, spell_hand

_ANY_RULES = Rules()


def referee(written: Written) -> tuple[Hands, Position]:
    """The hands as dealt, and the position after the last written turn."""
    hands, holders = _check_hands(written)
    lead = written.turns[0] if written.turns else None
    opener = written.opener
    if opener is None and lead:
        opener = holders.get(lead.token.tile) if lead.seat is None else lead.seat
    if opener is None:
        opener = int(seat_of(HOLDER, hands))
    return hands, _Referee(written, holders).follow(Position.start(_ANY_RULES, hands, opener), 0)


def _check_hands(written: Written) -> tuple[Hands, dict[Tile | None, int]]:
    if len(written.hands) != SEATS:
        cause = f"a deal needs {SEATS} hands, and this one has {len(written.hands)}."
        raise Fault(f"{cause} Write each player's {HAND_SIZE} tiles, in playing order.", written.line)
    masks, holders, twice = [0] * SEATS, dict[Tile | None, int](), []
    for seat, hand in enumerate(written.hands):
        for token in hand.tokens:
            if token.tile is None:
                raise Fault(why_not_a_tile(token), hand.line, f"player {written.names[seat]}")
            if token.tile in holders:
                twice.append((token.tile, holders[token.tile], seat))
            holders[token.tile] = seat
            masks[seat] |= 1 << token.tile.number
    a, b, c, d = masks
    missing = spell_hand(ALL_TILES & ~(a | b | c | d)) if len(holders) < SEATS * HAND_SIZE else ""
    for name, hand in zip(written.names, written.hands, strict=True):
        if len(hand.tokens) != HAND_SIZE:
            hint = f"Nobody holds {missing}." if missing else "Check it against the other hands."
            cause = f"the hand has {len(hand.tokens)} tiles, not {HAND_SIZE}. {hint}"
            raise Fault(cause, hand.line, f"player {name}")
    if twice:
        tile, first, second = twice[0]
        names = written.names
        cause = f"{tile} is dealt twice (to {names[first]} and to {names[second]}), and {missing} not at all."
        raise Fault(f"{cause} Correct one of them.", written.hands[second].line, f"player {names[second]}")
    return (a, b, c, d), holders


class _Misfit(Fault):
    """A fault in play. Of two readings that fail, the one that got further is the one to report."""

    progress = (0, 0)


class _Referee:
    def __init__(self, written: Written, holders: dict[Tile | None, int]) -> None:
        self._turns, self._names, self._holders = written.turns, written.names, holders

    def follow(self, position: Position, start: int) -> Position:
        """Play the written turns from number `start` on."""
        for index in range(start, len(self._turns)):
            turn = self._turns[index]
            if position.is_over:
                self._check_after_end(position, index)
                break
            if turn.token.kind is Kind.BLOCK:
                raise self._false_block(position, index)
            if turn.token.kind is Kind.PASS:
                position = self._pass(self._reach(position, turn.seat, index), index)
                continue
            position = self._reach(position, self._player_of(position, index), index)
            moves = self._ways_to_lay(position, index)
            if len(moves) > 1:
                return self._either(position, moves, index)
            position = position.play(moves[0])
        return position

    def _player_of(self, position: Position, index: int) -> int:
        turn = self._turns[index]
        tile = turn.token.tile
        if tile is None:
            raise self._fault(position, index, why_not_a_tile(turn.token))
        holder = self._holders[tile]
        if not position.hands[holder] >> tile.number & 1:
            raise self._fault(position, index, f"{tile} has been laid already. Is it written twice?")
        seat = turn.seat if position.history else position.opener
        if seat not in (None, holder):
            cause = (
                f"{tile} is in {self._names[holder]}'s hand, not this player's. Check the tile and the turn."
            )
            raise self._fault(position, index, cause)
        return holder

    def _reach(self, position: Position, seat: int | None, index: int) -> Position:
        """Make the unwritten passes that come before `seat`'s turn."""
        while seat is not None and position.seat != seat:
            if position.legal:
                cause = (
                    f"the next turn written is {self._names[seat]}'s {self._turns[index].token.text}, but it is "
                    f"this player's turn, who {_can_play(position)}. Is a move missing?"
                )
                raise self._fault(position, index, cause, position.seat)
            position = position.play(None)
        return position

    def _pass(self, position: Position, index: int) -> Position:
        if position.legal:
            cause = f"passes, but {_can_play(position)}. A player who can play must."
            raise self._fault(position, index, cause)
        return position.play(None)

    def _false_block(self, position: Position, index: int) -> _Misfit:
        able = position
        while not able.legal:
            able = able.play(None)
        cause = f"the deal is not blocked: {self._names[able.seat]} {_can_play(able)}. Is a move missing?"
        return self._fault(position, index, cause)

    def _ways_to_lay(self, position: Position, index: int) -> list[Move]:
        turn = self._turns[index]
        tile = turn.token.tile
        moves = [move for move in position.legal if move.tile == tile]
        if not moves:
            raise self._fault(position, index, fits_neither(tile, position.ends))
        if turn.end is None:
            return moves
        if chosen := [move for move in moves if move.end == turn.end]:
            return chosen
        raise self._fault(position, index, wrong_end(moves, turn.end))

    def _either(self, position: Position, moves: list[Move], index: int) -> Position:
        """Try a tile at both ends. The next tile always settles it, so this never branches far."""
        readings, faults = [], []
        for move in moves:
            try:
                readings.append(self.follow(position.play(move), index + 1))
            except _Misfit as fault:
                faults.append(fault)
        if not readings:
            furthest = max(faults, key=lambda fault: fault.progress)
            if faults[0].progress != faults[1].progress:
                raise furthest
            furthest.cause += f" (This reads {moves[0]}; on {moves[1].end} it fails at the same turn.)"
            raise furthest
        # Two readings that both end the deal leave the same hands and equal ends, so they score alike.
        if len(readings) == 1 or all(reading.is_over for reading in readings):
            return readings[0]
        fault = self._fault(position, index, needs_end(moves))
        raise Fault(fault.cause, fault.line, *fault.where)

    def _check_after_end(self, position: Position, start: int) -> None:
        """After a block a record may show the passes and say "block". After going out, nothing."""
        ending = position.ending()
        name = self._names[ending.last_player]
        for index in range(start, len(self._turns)):
            token = self._turns[index].token
            if token.kind not in (Kind.TILE, Kind.PASS, Kind.BLOCK):
                raise self._fault(position, index, why_not_a_tile(token))
            if token.kind is Kind.TILE or not ending.blocked or index > start + SEATS:
                how = f"{name} blocked it" if ending.blocked else f"{name} went out"
                cause = (
                    f"{token.text} comes after the end of the deal: {how}. Remove it, or check earlier moves."
                )
                raise self._fault(position, index, cause)
            position = position.play(None)

    def _fault(self, position: Position, index: int, cause: str, seat: int | None = None) -> _Misfit:
        turn = self._turns[index]
        if seat is None:
            seat = position.seat if turn.seat is None else turn.seat
        number = turn.round or round_of(position.opener, len(position.history))
        fault = _Misfit(cause, turn.line, f"round {number}", f"player {self._names[seat]}")
        fault.progress = index, len(position.history)
        return fault


def round_of(opener: int, turn: int) -> int:
    """Rounds are the rows of a table whose first column is seat A's."""
    return (opener + turn) // SEATS + 1


def _can_play(position: Position) -> str:
    tiles = " or ".join(dict.fromkeys(str(move.tile) for move in position.legal))
    if position.ends is None:
        return "has the lead"
    return f"can play {tiles} (the ends are {min(position.ends)} and {max(position.ends)})"


def fits_neither(tile: Tile | None, ends: tuple[int, int] | None) -> str:
    low, high = sorted(ends or ())
    return f"{tile} fits neither end ({low} and {high}). Is it mistyped, or is an earlier move missing?"


def wrong_end(moves: Sequence[Move], end: int) -> str:
    if moves[0].end is None:
        return f"{moves[0].tile} is the lead, which is laid against nothing. Leave its end out."
    return f"{moves[0].tile} cannot be laid on {end} here. It can be {' or '.join(map(str, moves))}."


def needs_end(moves: Sequence[Move]) -> str:
    first, second = moves
    return (
        f"{first.tile} fits both ends, and nothing after it shows which. "
        f'Give its end: "{first}" or "{second}".'
    )
