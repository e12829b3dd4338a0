"""Check a written deal with the engine's rules, and work out the ends and passes that it leaves unsaid.

No rule field changes what may be laid, so a deal is refereed once and can then be scored under any rules.
"""

from collections.abc import Sequence

from simdom.deals.dealing import not_of_the_set, smallest_set
from simdom.deals.notes import note
from simdom.deals.read.tokens import TokenKind, why_not_a_tile
from simdom.deals.read.written_deal import Fault, WrittenDeal, sentences
from simdom.deals.referee.board import Board, Step, steps
from simdom.deals.referee.hands import HandLabels, check_hands, slip_in
from simdom.errors import Phrase, joined
from simdom.game.codes import encode
from simdom.game.moves import Hands
from simdom.game.opening import holder_of, opening_tile
from simdom.game.position import Position
from simdom.rules import Rules
from simdom.tiles import SEATS, TILE_SETS, Move, Tile, mask_of

IS_ONE_MISSING = Phrase("Is a move missing?")


def referee(written: WrittenDeal) -> tuple[Hands, Position]:
    """The hands as dealt, and the position after the last written turn."""
    hands, holders = check_hands(written)
    lead = written.turns[0] if written.turns else None
    opener = written.opener
    if opener is None and lead:
        opener = holders.get(lead.token.tile) if lead.seat is None else lead.seat
    if opener is None:
        opener = first_to_open(hands, Rules())
    try:
        return hands, _Referee(written, holders).follow(Board(hands, opener), 0)
    except _Misfit as misfit:
        raise slip_in(hands, HandLabels.of(written)) or misfit from None


def first_to_open(hands: Hands, rules: Rules) -> int:
    """The holder of the opening tile."""
    return int(holder_of(opening_tile(encode(rules), sum(hands)), hands))


class _Misfit(Fault):
    """A fault in play, which rules out one reading of the moves."""


class _Referee:
    def __init__(self, written: WrittenDeal, holders: dict[Tile | None, int]) -> None:
        self._turns, self._names, self._holders = written.turns, written.names, holders
        self._notes = written.notes

    def follow(self, board: Board, start: int) -> Position:
        """Play the written turns from number `start` on."""
        for index in range(start, len(self._turns)):
            turn = self._turns[index]
            # Whoever can play when nobody is out shows, cheaply, that the deal goes on.
            if not (board.can_play and all(board.hands)) and board.position().is_over:
                self._check_after_end(board.copy(), index)
                break
            if turn.token.tile:
                self._reach(board, self._player_of(board, turn.token.tile, index), index)
                ways = self._ways_to_lay(board, turn.token.tile, index)
                if len(ways) > 1:
                    return self._either(board, ways, index)
                board.take(ways[0])
            elif turn.token.kind is TokenKind.PASS:
                self._pass(board, index)
            elif turn.token.kind is TokenKind.BLOCK:
                raise self._false_block(board, index)
            else:
                raise self._fault(board, index, why_not_a_tile(turn.token))
        return board.position()

    def _player_of(self, board: Board, tile: Tile, index: int) -> int:
        holder = self._holders.get(tile)
        if holder is None:
            raise self._fault(board, index, self._why_not_held(tile))
        if not board.hands[holder] >> tile.number & 1:
            raise self._fault(board, index, laid_already(tile))
        seat = self._turns[index].seat if board.history else board.opener
        if seat not in (None, holder):
            name = self._names[holder]
            cause = Phrase("{tile} is in {name}'s hand, not this player's.", tile=tile, name=name)
            raise self._fault(board, index, cause, Phrase("Check tile and turn."), seat=seat)
        return holder

    def _why_not_held(self, tile: Tile) -> str:
        tile_set = smallest_set(mask_of(filter(None, self._holders)))
        if tile not in TILE_SETS[tile_set].tiles:
            return not_of_the_set(tile, tile_set)
        return Phrase(
            "{tile} is in nobody's hand, so it is asleep. Is it mistyped, here or in a hand?", tile=tile
        )

    def _reach(self, board: Board, seat: int | None, index: int) -> None:
        """Make the unwritten passes that come before `seat`'s turn."""
        while seat is not None and board.seat != seat:
            if board.can_play:
                move = Phrase("{name}'s {move}", name=self._names[seat], move=self._turns[index].token.text)
                can = _can_play(board)
                cause = Phrase("has the turn and {can}, but {move} is written next.", can=can, move=move)
                raise self._fault(board, index, cause, IS_ONE_MISSING, seat=board.seat)
            board.take(None)

    def _pass(self, board: Board, index: int) -> None:
        self._reach(board, self._turns[index].seat, index)
        if board.can_play:
            cause = Phrase("passes, but {can}. A player who can play must.", can=_can_play(board))
            raise self._fault(board, index, cause)
        board.take(None)

    def _false_block(self, board: Board, index: int) -> _Misfit:
        able = board.copy()
        while not able.can_play:
            able.take(None)
        name = self._names[able.seat]
        cause = Phrase("the deal is not blocked: {name} {can}.", name=name, can=_can_play(able))
        return self._fault(board, index, cause, IS_ONE_MISSING)

    def _ways_to_lay(self, board: Board, tile: Tile, index: int) -> Sequence[Step]:
        ways, end = steps(tile, board.left, board.right), self._turns[index].end
        chosen = ways if end is None else [way for way in ways if way.move.end == end]
        if not chosen:
            raise self._fault(board, index, why_not_laid(tile, end, board))
        return chosen

    def _either(self, board: Board, ways: Sequence[Step], index: int) -> Position:
        """Try a tile at both ends. The next tile always settles it, so this never branches far."""
        readings, faults = [], []
        for way in ways:
            try:
                readings.append(self.follow(board.copy().take(way), index + 1))
            except _Misfit as misfit:
                faults.append(misfit.with_traceback(None))
        if not readings:
            furthest = max(faults, key=lambda fault: fault.progress)
            if faults[0].progress == faults[1].progress and faults[0].cause != faults[1].cause:
                both = {"move": ways[0].move, "end": ways[1].move.end}
                furthest.cause += Phrase(" This reads {move}; laid on {end}, it fails here too.", **both)
            raise furthest
        # Two readings that both end the deal stop at this tile. Each leaves the same hands, and ends that
        # are equal to each other, so they score alike.
        if len(readings) == 1 or all(reading.is_over for reading in readings):
            return readings[0]
        for reading, way, other in zip(readings, ways, reversed(ways), strict=True):
            if reading.is_over:
                ends = {"tile": str(way.move.tile), "end": way.move.end, "other": other.move.end}
                self._notes.append(note("read_as_finished", self._turns[index].line, **ends))
                return reading
        unclear = self._fault(board, index, needs_end(ways[0].move, ways[1].move))
        fault = Fault(unclear.cause, unclear.line, *unclear.where)  # no other reading can mend it
        fault.progress = unclear.progress
        raise fault.at(self._turns, index)

    def _check_after_end(self, board: Board, start: int) -> None:
        """After a block a record may show the passes and say "block". After going out, nothing."""
        is_blocked, last, passes = all(board.hands), self._names[board.seat - 1], 0
        for index in range(start, len(self._turns)):
            token = self._turns[index].token
            if token.kind not in (TokenKind.TILE, TokenKind.PASS, TokenKind.BLOCK):
                raise self._fault(board, index, why_not_a_tile(token))
            passes += token.kind is TokenKind.PASS
            if token.kind is TokenKind.TILE or not is_blocked or passes > SEATS + 1:
                blocked, out = Phrase("{last} blocked it", last=last), Phrase("{last} went out", last=last)
                how = blocked if is_blocked else out
                cause = Phrase("{text} comes after the end of the deal: {how}.", text=token.text, how=how)
                raise self._fault(board, index, cause, Phrase("Remove it, or check the earlier moves."))
            board.take(None)

    def _fault(self, board: Board, index: int, *cause: str, seat: int | None = None) -> _Misfit:
        turn = self._turns[index]
        if seat is None:
            seat = board.seat if turn.seat is None else turn.seat
        number = turn.round or round_of(board.opener, len(board.history))
        where = Phrase("round {number}", number=number), Phrase("player {name}", name=self._names[seat])
        fault = _Misfit(sentences(*cause), turn.line, *where)
        fault.progress = index, len(board.history)
        return fault.at(self._turns, index)


def round_of(opener: int, turn: int) -> int:
    """Rounds are the rows of a table whose first column is seat A's."""
    return (opener + turn) // SEATS + 1


def _ends(board: Board) -> str:
    return joined(map(str, sorted(board.position().ends or ())), Phrase(" and "))


def _can_play(board: Board) -> str:
    if not board.history:
        return Phrase("can lead any tile")
    tiles = joined(dict.fromkeys(str(move.tile) for move in board.position().legal), Phrase(" or "))
    return Phrase("can play {tiles} (the ends are {ends})", tiles=tiles, ends=_ends(board))


def laid_already(tile: Tile) -> str:
    return Phrase("{tile} has been laid already. Is it written twice?", tile=tile)


def why_not_laid(tile: Tile, end: int | None, board: Board) -> str:
    ways = steps(tile, board.left, board.right)
    if not ways:
        cause = Phrase("{tile} fits neither end ({ends}).", tile=tile, ends=_ends(board))
        return sentences(cause, Phrase("Is it mistyped, or is an earlier move missing?"))
    if not board.history:
        return Phrase("{tile} is the lead, which is laid against nothing. Leave its end out.", tile=tile)
    moves = joined((str(way.move) for way in ways), Phrase(" or "))
    return Phrase("{tile} cannot be laid on {end} here. It can be {moves}.", tile=tile, end=end, moves=moves)


def needs_end(first: Move, second: Move) -> str:
    cause = Phrase("{tile} fits both ends, and nothing shows which it took.", tile=first.tile)
    return sentences(cause, Phrase('Write "{first}" or "{second}".', first=first, second=second))
