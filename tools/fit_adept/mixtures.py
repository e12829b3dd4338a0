"""Random house rules to fit on. No preset is singled out, but plain rules are the likeliest."""

from typing import Any

import numpy as np

from simdom.bots.adept.stakes import MIDDLING_BONUSES, MOST_DOUBLINGS, usual_points
from simdom.rules import CHOICES, Rules

_TILES = {("double_six", 7): 72, ("double_six", 6): 8, ("double_six", 5): 2, ("double_nine", 10): 12}
_TILES |= {("double_nine", size): 1 for size in (7, 8, 9)}


def random_rules(random: np.random.Generator) -> Rules:
    def one_of(odds: dict[Any, float]) -> Any:
        chances = np.array(list(odds.values()))
        return list(odds)[random.choice(len(odds), p=chances / chances.sum())]

    tile_set, hand_size = one_of(_TILES)
    fields = {
        "first_opener": one_of({"draw": 4, "double_six": 1}),
        "block_winner": one_of({"team": 10, "individual": 4.5, "duel": 4.5, "none": 1}),
        "tie": one_of({"none": 6, "opener": 1, "blocker": 2, "against_blocker": 1}),
        "scoring": one_of({"losers": 4, "all": 4, "wins": 2}),
        "block_points": one_of({"winner": 16, "both": 2, "losers": 1, "all": 1}),
        "rounding": one_of({"none": 16, "tenth": 1.5, "down_to_ten": 2, "nearest_ten": 0.5}),
        "double_blank": one_of({0: 4, int(random.integers(1, 101)): 1}),
        "capicua_factor": one_of({1: 27, 2: 2, 3: 0.5, 4: 0.5}),
        **{
            name: str(random.choice(CHOICES[name]))
            for name in ("capicua_ends", "chuchazo_ends", "opening_pass")
        },
    }
    points = usual_points(tile_set, fields["scoring"], fields["rounding"])
    how_many = one_of({0: 28, 0.15: 36, 0.35: 36})

    def amount(name: str) -> int:
        return round(points * MIDDLING_BONUSES[name] * 2 ** random.uniform(-2, MOST_DOUBLINGS))

    for name in (name for name in MIDDLING_BONUSES if random.random() < how_many):
        fields[name] = [amount(name) for _ in range(3)] if name == "deal_bonuses" else amount(name)
    return Rules(tile_set=tile_set, hand_size=hand_size, **fields)
