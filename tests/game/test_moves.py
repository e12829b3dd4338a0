from simdom.game.moves import weigh, weigh_one
from simdom.tiles import DOUBLE_NINE_SET


def test_a_tile_weighs_its_two_halves_either_way():
    for tile in DOUBLE_NINE_SET.tiles:
        assert weigh_one(1 << tile.number) == weigh(1 << tile.number) == sum(tile)
