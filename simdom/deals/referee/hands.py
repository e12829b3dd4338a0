"""Check the four hands of a written deal: among themselves, and against the rules."""

from collections.abc import Sequence
from typing import NamedTuple

from simdom.deals import dealing
from simdom.deals.dealing import USUAL, Dealing
from simdom.deals.read.tokens import folded, why_not_a_tile
from simdom.deals.read.written_deal import Fault, WrittenDeal, sentences
from simdom.errors import Phrase, quote
from simdom.game.moves import Hands
from simdom.tiles import SEATS, Mask, Tile, spell_hand, tiles_of


class HandLabels(NamedTuple):
    """Whose each hand is and where it is written, for its faults."""

    names: Sequence[str]
    lines: Sequence[int | None]

    @classmethod
    def of(cls, written: WrittenDeal) -> "HandLabels":
        return cls(written.names, [hand.line for hand in written.hands])

    def fault(self, seat: int, *cause: str) -> Fault:
        return Fault(sentences(*cause), self.lines[seat], Phrase("player {name}", name=self.names[seat]))


def check_hands(written: WrittenDeal) -> tuple[Hands, dict[Tile | None, int]]:
    """The hands, and who holds each tile. They are ones that some rules could have dealt."""
    if len(written.hands) != SEATS:
        cause = Phrase("a deal needs 4 hands, and this one has {hands}.", hands=len(written.hands))
        raise Fault(sentences(cause, Phrase("Write each player's tiles, in playing order.")), written.line)
    labels, spellings = HandLabels.of(written), list(map(folded, written.names))
    masks, holders, twice = [0] * SEATS, dict[Tile | None, int](), []
    for seat, (name, hand) in enumerate(zip(written.names, written.hands, strict=True)):
        if spellings[seat] in spellings[:seat]:
            cause = Phrase("two players are called {name}. Add a surname to one.", name=quote(name))
            raise Fault(cause, hand.line)
        for token in hand.tokens:
            if token.tile is None:
                raise labels.fault(seat, why_not_a_tile(token))
            if token.tile in holders:
                twice.append((token.tile, holders[token.tile], seat))
            holders[token.tile] = seat
            masks[seat] |= 1 << token.tile.number
    a, b, c, d = masks
    sizes, dealt = [len(hand.tokens) for hand in written.hands], a | b | c | d
    size = _size_meant(sizes)
    missing = spell_hand(USUAL.tiles & ~dealt) if USUAL.could_give(dealt, size) else ""
    for seat, own in enumerate(sizes):
        if own != size:
            hint = _nobody_holds(dealt) if missing else Phrase("Check it against the other hands.")
            cause = Phrase("the hand has {own} tiles, not {size}.", own=own, size=size)
            raise labels.fault(seat, cause, hint)
    if twice:
        tile, first, second = twice[0]
        both = {"a": written.names[first], "b": written.names[second]}
        cause = Phrase("{tile} is dealt twice (to {a} and to {b})", tile=tile, **both)
        cause += Phrase(", and {missing} not at all.", missing=missing) if missing else "."
        raise labels.fault(second, cause, Phrase("Correct one of them."))
    if dealing.dealing_for(dealt, size) is None:
        raise _stray(masks, labels, Phrase("Correct it: no larger set is dealt {size} each.", size=size))
    return (a, b, c, d), holders


def _size_meant(sizes: list[int]) -> int:
    """The commonest that a hand may have. A tile is more often left out than added."""
    return max(dealing.HAND_SIZES, key=lambda size: (sizes.count(size), size == USUAL.hand_size, size))


def _nobody_holds(dealt: Mask) -> str:
    return Phrase("Nobody holds {missing}.", missing=spell_hand(USUAL.tiles & ~dealt))


def slip_in(hands: Hands, labels: HandLabels, fix: str = Phrase("Correct it.")) -> Fault | None:
    """The fault of hands that are all of double-six, but for a tile or two that must be mistyped."""
    is_slip = dealing.seems_mistyped(sum(hands)) and hands[0].bit_count() == USUAL.hand_size
    return _stray(hands, labels, _nobody_holds(sum(hands)), fix) if is_slip else None


def _stray(hands: Sequence[Mask], labels: HandLabels, *fix: str) -> Fault:
    seat, tile = next((seat, tile) for seat in range(SEATS) for tile in tiles_of(hands[seat] & ~USUAL.tiles))
    return labels.fault(seat, dealing.not_of_the_set(tile, USUAL.tile_set), *fix)


def misfit(hands: Hands, labels: HandLabels, given: Dealing) -> Fault:
    """Why rules that deal as `given` are not for these hands, and what would be."""
    own = dealing.dealing_for(sum(hands), hands[0].bit_count())
    assert own, "the hands were checked"
    fix = dealing.how_to_get(own, given)
    slip = slip_in(hands, labels, Phrase("Correct it or, if it is meant, {fix}.", fix=fix))
    cause = Phrase("the hands are {own}, but these rules deal {given}.", own=own, given=given)
    plainly = Fault(sentences(cause, Phrase("To fit them, {fix}.", fix=fix)), labels.lines[0])
    return slip if slip and given == USUAL else plainly
