import random

import numpy as np
import pytest

from simdom.bots.strong_suit import find_strongest_suits
from simdom.compiled import tile_kernel
from simdom.tiles import TILE_SETS, Tile, mask_of


@tile_kernel
def strongest(hands, suits, n):
    find_strongest_suits(hands, suits, n)


@pytest.mark.parametrize("tile_set", TILE_SETS.values(), ids=TILE_SETS)
def test_the_longest_then_with_its_double_then_the_higher(tile_set):
    draw, pips, most = random.Random(1), range(tile_set.top + 1), tile_set.hand_sizes[-1]
    hands = [draw.sample(tile_set.tiles, draw.randint(0, most)) for _ in range(5000)]
    hands += [[tile for tile in tile_set.tiles if pip in tile] for pip in pips]
    masks = np.array([*map(mask_of, hands), *[0] * 16], f"int{tile_set.word_bits}")
    suits = np.zeros_like(masks)
    strongest(masks, suits, len(hands))
    for hand, suit in zip(hands, suits.tolist(), strict=False):
        ranks = [(sum(pip in tile for tile in hand), Tile(pip, pip) in hand, pip) for pip in pips]
        assert suit == tile_set.suits[max(ranks)[2]]
