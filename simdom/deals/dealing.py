"""Which set was dealt, and how many tiles each: what a record shows of it, and what the rules say."""

from typing import NamedTuple

from simdom.errors import Phrase
from simdom.rules import PRESETS, Rules
from simdom.tiles import TILE_SETS, Mask, Tile

HAND_SIZES = sorted({size for tiles in TILE_SETS.values() for size in tiles.hand_sizes})
_MOST_SLIPS = 2


class Flags(Phrase):
    """Advice that is of use only on a command line."""


class Dealing(NamedTuple):
    """Its fields are those of the rules."""

    tile_set: str
    hand_size: int

    @classmethod
    def of(cls, rules: Rules) -> "Dealing":
        return cls(rules.tile_set, rules.hand_size)

    @property
    def tiles(self) -> Mask:
        return TILE_SETS[self.tile_set].all_tiles

    @property
    def asleep(self) -> int:
        return TILE_SETS[self.tile_set].asleep(self.hand_size)

    def could_give(self, tiles: Mask, hand_size: int) -> bool:
        return hand_size == self.hand_size and not tiles & ~self.tiles

    def __str__(self) -> str:
        return Phrase("{size} tiles each of {set}", size=self.hand_size, set=set_name(self.tile_set))


USUAL = Dealing.of(Rules())


def set_name(tile_set: str) -> str:
    return {"double_six": Phrase("double-six"), "double_nine": Phrase("double-nine")}[tile_set]


def smallest_set(tiles: Mask) -> str:
    return next(name for name, own in TILE_SETS.items() if not tiles & ~own.all_tiles)


def dealing_for(tiles: Mask, hand_size: int) -> Dealing | None:
    """From the smallest set that has these tiles and is dealt so many each."""
    dealings = (Dealing(name, hand_size) for name, own in TILE_SETS.items() if hand_size in own.hand_sizes)
    return next((dealing for dealing in dealings if dealing.could_give(tiles, hand_size)), None)


def how_to_get(wanted: Dealing, given: Dealing) -> str:
    """As in `add --set hand_size=6, or use --rules pernambuco`."""
    changes = [
        f"--set {key}={value}" for key, value in wanted._asdict().items() if value != getattr(given, key)
    ]
    preset = next((name for name in PRESETS if Dealing.of(Rules.preset(name)) == wanted), None)
    by_preset = Phrase(", or use --rules {preset}", preset=preset) if preset else ""
    return Flags("{flags}", flags=Phrase("add {changes}", changes=" ".join(changes)) + by_preset)


def seems_mistyped(tiles: Mask) -> bool:
    """Half of double-nine's tiles are not double-six's, so a deal with only one or two has them by a slip."""
    return 0 < (tiles & ~USUAL.tiles).bit_count() <= _MOST_SLIPS


def not_of_the_set(tile: Tile, tile_set: str) -> str:
    words = {"tile": tile, "set": set_name(tile_set), "top": TILE_SETS[tile_set].top}
    return Phrase("{tile} is not a tile of {set}: each half is from 0 to {top}.", **words)
