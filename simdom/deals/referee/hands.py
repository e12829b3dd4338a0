"""Check the four hands of a written deal: among themselves, and against the rules."""

from collections.abc import Sequence

from simdom.deals.dealing import (
    HAND_SIZES,
    USUAL,
    Dealing,
    dealing_for,
    how_to_get,
    not_of_the_set,
    seems_mistyped,
)
from simdom.deals.read.tokens import folded, why_not_a_tile
from simdom.deals.read.written_deal import Fault, WrittenDeal
from simdom.errors import Phrase, quote
from simdom.game.moves import Hands
from simdom.tiles import SEATS, Mask, Tile, spell_hand, tiles_of

Lines = Sequence[int | None]


def check_hands(written: WrittenDeal) -> tuple[Hands, dict[Tile | None, int]]:
    """The hands, and who holds each tile. They are ones that some rules could have dealt."""
    names, lines = written.names, [hand.line for hand in written.hands]
    if len(written.hands) != SEATS:
        cause = Phrase(
            "a deal needs {seats} hands, and this one has {hands}.", seats=SEATS, hands=len(written.hands)
        )
        raise Fault(Phrase("{cause} Write each player's tiles, in playing order.", cause=cause), written.line)
    _check_names(names, lines)
    masks, holders, twice = [0] * SEATS, dict[Tile | None, int](), []
    for seat, hand in enumerate(written.hands):
        for token in hand.tokens:
            if token.tile is None:
                raise Fault(why_not_a_tile(token), hand.line, Phrase("player {player}", player=names[seat]))
            if token.tile in holders:
                twice.append((token.tile, holders[token.tile], seat))
            holders[token.tile] = seat
            masks[seat] |= 1 << token.tile.number
    a, b, c, d = masks
    sizes, dealt = [len(hand.tokens) for hand in written.hands], a | b | c | d
    size = _size_meant(sizes)
    missing = _missing(dealt) if USUAL.could_give(dealt, size) else ""
    for name, own, line in zip(names, sizes, lines, strict=True):
        if own != size:
            hint = (
                Phrase("Nobody holds {missing}.", missing=missing)
                if missing
                else Phrase("Check it against the other hands.")
            )
            raise Fault(
                Phrase("the hand has {own} tiles, not {size}. {hint}", own=own, size=size, hint=hint),
                line,
                Phrase("player {name}", name=name),
            )
    if twice:
        tile, first, second = twice[0]
        cause = Phrase(
            "{tile} is dealt twice (to {player} and to {other_player})",
            tile=tile,
            player=names[first],
            other_player=names[second],
        )
        cause += Phrase(", and {missing} not at all.", missing=missing) if missing else "."
        raise Fault(
            Phrase("{cause} Correct one of them.", cause=cause),
            lines[second],
            Phrase("player {player}", player=names[second]),
        )
    if dealing_for(dealt, size) is None:
        raise _stray(
            (a, b, c, d), names, lines, Phrase("Correct it: no larger set is dealt {size} each.", size=size)
        )
    return (a, b, c, d), holders


def _check_names(names: Sequence[str], lines: Lines) -> None:
    spellings = list(map(folded, names))
    for seat, name in enumerate(spellings):
        if name in spellings[:seat]:
            cause = Phrase("two players are called {name}. Add a surname to one.", name=quote(names[seat]))
            raise Fault(cause, lines[seat])


def _size_meant(sizes: list[int]) -> int:
    """The commonest that a hand may have. A tile is more often left out than added."""
    return max(HAND_SIZES, key=lambda size: (sizes.count(size), size == USUAL.hand_size, size))


def _missing(dealt: Mask) -> str:
    return spell_hand(USUAL.tiles & ~dealt)


def slip_in(
    hands: Hands, names: Sequence[str], lines: Lines, fix: str = Phrase("Correct it.")
) -> Fault | None:
    """The fault of hands that are all of double-six, but for a tile or two that must be mistyped."""
    is_slip = seems_mistyped(sum(hands)) and hands[0].bit_count() == USUAL.hand_size
    return (
        _stray(
            hands,
            names,
            lines,
            Phrase("Nobody holds {missing}. {fix}", missing=_missing(sum(hands)), fix=fix),
        )
        if is_slip
        else None
    )


def _stray(hands: Hands, names: Sequence[str], lines: Lines, fix: str) -> Fault:
    seat, tile = next((seat, tile) for seat in range(SEATS) for tile in tiles_of(hands[seat] & ~USUAL.tiles))
    return Fault(
        Phrase("{not_of_the_set} {fix}", not_of_the_set=not_of_the_set(tile, USUAL.tile_set), fix=fix),
        lines[seat],
        Phrase("player {player}", player=names[seat]),
    )


def misfit(hands: Hands, names: Sequence[str], lines: Lines, given: Dealing) -> Fault:
    """Why rules that deal as `given` are not for these hands, and what would be."""
    own = dealing_for(sum(hands), hands[0].bit_count())
    assert own, "the hands were checked"
    fix = how_to_get(own, given)
    slip = (
        slip_in(hands, names, lines, Phrase("Correct it or, if it is meant, {fix}.", fix=fix))
        if given == USUAL
        else None
    )
    return slip or Fault(
        Phrase(
            "the hands are {own}, but these rules deal {given}. To fit them, {fix}.",
            own=own,
            given=given,
            fix=fix,
        ),
        lines[0],
    )
