"""A record of moves alone. Who laid what follows from the turns; who holds the rest may stay unknown."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple

from simdom.deals.dealing import USUAL, Dealing, dealing_for, not_of_the_set, seems_mistyped, smallest_set
from simdom.deals.read.tokens import Token, TokenKind, why_not_a_tile
from simdom.deals.read.written_deal import Fault, WrittenDeal, WrittenHand, sentences
from simdom.deals.referee.moves import laid_already
from simdom.errors import Phrase
from simdom.game.codes import encode
from simdom.game.ending import pips_left
from simdom.game.moves import Hands
from simdom.game.position import Position
from simdom.tiles import SEATS, SUITS, TILE_SETS, Mask, mask_of, tiles_of

_MOST_LAYOUTS = 2_000


class Unseen(NamedTuple):
    """What the record shows of who holds the tiles that were never laid, if they were dealt in one way."""

    dealing: Dealing
    laid: tuple[Mask, ...]  # by seat
    lacks: tuple[Mask, ...]  # the suits on which each seat passed

    @property
    def tiles(self) -> Mask:
        """In a hand or asleep."""
        return self.dealing.tiles & ~sum(self.laid)

    @property
    def sizes(self) -> tuple[int, ...]:
        """How many each seat still holds."""
        return tuple(self.dealing.hand_size - own.bit_count() for own in self.laid)

    def goes_out(self, seat: int) -> bool:
        """Whether that seat, and no other, has laid exactly a hand."""
        sizes = self.sizes
        is_alone = all(size > 0 for other, size in enumerate(sizes) if other != seat)
        return sizes[seat] == 0 and is_alone and not sum(self.laid) & ~self.dealing.tiles

    def layouts(self, summary: Callable[[Hands], Hashable] = tuple) -> Iterator[Hands]:
        """Ways to share out the tiles: one for each `summary`, which must add up tile by tile."""
        sizes, seen = self.sizes, set()

        def share(hands: Hands, free: Mask) -> Iterator[Hands]:
            state = free, tuple(map(int.bit_count, hands)), summary(hands)
            if state in seen or not self._can_complete(hands, free):
                return
            seen.add(state)
            if state[1] == sizes:
                yield hands
                return
            tile = free & -free
            for seat in range(SEATS):
                if hands[seat].bit_count() < sizes[seat] and not tile & self.lacks[seat]:
                    a, b, c, d = (hand | tile * (own == seat) for own, hand in enumerate(hands))
                    yield from share((a, b, c, d), free ^ tile)
            yield from share(hands, free ^ tile)  # it is asleep

        return share((0, 0, 0, 0), self.tiles)

    def _can_complete(self, hands: Hands, free: Mask) -> bool:
        """Hall's condition: every group of seats may hold as many of the free tiles as it still needs."""
        groups = [(0, 0)]
        for hand, size, lacks in zip(hands, self.sizes, self.lacks, strict=True):
            groups += [(need + size - hand.bit_count(), tiles | free & ~lacks) for need, tiles in groups]
        return all(need <= tiles.bit_count() for need, tiles in groups)

    def settles_score(self, last: Position) -> bool:
        """Whether a finished deal has one winner and one score, however the tiles lie."""
        codes, ending = encode(last.rules), last.ending()
        is_blocked = ending.blocked
        if last.rules.scoring == "wins" and not is_blocked:
            return True

        def pips(hands: Hands) -> Hashable:
            """After going out, only the teams' totals count."""
            a, b, c, d = hands
            return tuple(pips_left(codes, hand) for hand in (hands if is_blocked else (a | c, b | d)))

        for count, hands in enumerate(self.layouts(pips)):
            other = last._replace(hands=hands).ending()
            if count > _MOST_LAYOUTS or (other.winner, other.points) != (ending.winner, ending.points):
                return False
        return True

    def certain_hands(self, held: Hands) -> list[bool]:
        """For each seat, whether it holds in every layout what it holds in this one."""

        def can_do_without(seat: int, tile: Mask) -> bool:
            lacks = tuple(own | tile * (other == seat) for other, own in enumerate(self.lacks))
            return self._replace(lacks=lacks)._can_complete((0, 0, 0, 0), self.tiles)

        return [
            not any(can_do_without(seat, 1 << tile.number) for tile in tiles_of(hand))
            for seat, hand in enumerate(held)
        ]


def needs_hands(cause: str, line: int | None) -> Fault:
    fix = Phrase("Write the four hands above the moves, a line each: A: [0-5] [1-3] ...")
    return Fault(sentences(cause, fix), line)


def ways_to_deal(written: WrittenDeal) -> list[Unseen]:
    """How the tiles may have been dealt, the likeliest first. The turns' ends must be worked out already.

    With tiles asleep only going out shows that a deal is over, and it gives the size of a hand too.
    """
    if not any(turn.token.kind is TokenKind.PASS or turn.seat is not None for turn in written.turns[1:]):
        cause = Phrase(
            "these tiles belong to no deal: with no hands and no passes, nothing shows who laid them."
        )
        raise needs_hands(cause, written.line)
    tiles = mask_of(turn.token.tile for turn in written.turns if turn.token.tile)
    laid, lacks, last = _follow(written, TILE_SETS[smallest_set(tiles)].hand_sizes[-1])
    ways = [] if tiles & ~USUAL.tiles else [Unseen(USUAL, laid, lacks)]
    dealing = dealing_for(tiles, laid[last].bit_count())
    if dealing and dealing != USUAL and (unseen := Unseen(dealing, laid, lacks)).goes_out(last):
        ways += [unseen] * (written.turns[-1].token.kind is TokenKind.TILE)
    if not ways and seems_mistyped(tiles):
        stray = tiles_of(tiles & ~USUAL.tiles)[0]
        line = next(turn.line for turn in written.turns if turn.token.tile == stray)
        raise Fault(not_of_the_set(stray, USUAL.tile_set), line)
    if not ways:
        cause = Phrase(
            "no hands are written and nobody goes out, and with tiles asleep a block needs the hands."
        )
        raise needs_hands(cause, written.line)
    return ways


def hands_for(written: WrittenDeal, unseen: Unseen) -> list[WrittenHand]:
    """Any that fit the turns."""
    held = next(unseen.layouts(), None)
    if held is None:
        cause = Phrase(
            "no hands are written, and none would fit all these passes. Is a pass missing or misplaced?"
        )
        raise Fault(cause, written.line)
    return [
        WrittenHand([Token(TokenKind.TILE, str(tile), tile) for tile in tiles_of(own | rest)], written.line)
        for own, rest in zip(unseen.laid, held, strict=True)
    ]


def _follow(written: WrittenDeal, largest_hand: int) -> tuple[tuple[Mask, ...], tuple[Mask, ...], int]:
    """What each seat laid, the suits on which it passed before the last tile, and who laid that."""
    laid, lacks, ends = [0] * SEATS, [0] * SEATS, list[int]()
    seat, last_to_lay = written.opener or 0, 0
    for index, turn in enumerate(written.turns):
        seat, tile = seat if turn.seat is None else turn.seat, turn.token.tile
        if tile:
            for passer in _between(last_to_lay, seat):
                for end in ends:
                    lacks[passer] |= SUITS[end]
            if sum(laid) >> tile.number & 1:
                raise needs_hands(laid_already(tile), turn.line).at(written.turns, index)
            if laid[seat].bit_count() == largest_hand:
                cause = Phrase("{tile} is one tile too many for {name}.", tile=tile, name=written.names[seat])
                fix = Phrase("Is a pass missing? With no hands written, every pass must be.")
                raise Fault(sentences(cause, fix), turn.line).at(written.turns, index)
            laid[seat] |= 1 << tile.number
            last_to_lay = seat
            if not ends:
                ends = [*tile]
            elif turn.end in ends and turn.end in tile:
                ends[ends.index(turn.end)] = tile.pips - turn.end
        elif turn.token.kind not in (TokenKind.PASS, TokenKind.BLOCK):
            raise Fault(why_not_a_tile(turn.token), turn.line).at(written.turns, index)
        seat = (seat + 1) % SEATS
    return tuple(laid), tuple(lacks), last_to_lay


def _between(first: int, second: int) -> Sequence[int]:
    """The seats that pass when `second` lays the next tile after `first`."""
    return [(first + step) % SEATS for step in range(1, (second - first - 1) % SEATS + 1)]
