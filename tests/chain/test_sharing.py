"""Variants whose bots would lay the same tiles share one playing of them, and no figure changes."""

import random

import pytest

import simdom
from simdom import Rules
from simdom.chain import playing
from simdom.runs.execute import chain_chunk

CHAIN = {"method": "chain", "deals": 1000, "seed": 3, "jobs": 1}
CHANGES = {
    **{"target": 60, "max_deals": 4, "draw_if_losers_reach": 50, "min_entry": 15, "tie_carry": "double"},
    **{
        "tie": "opener",
        "block_winner": "individual",
        "scoring": "all",
        "double_blank": 25,
        "rounding": "nearest_ten",
    },
    **{
        "capicua_bonus": 30,
        "lost_block_factor": 2,
        "deal_bonuses": (40,),
        "pass_bonus": 5,
        "opening_pass": "flat",
    },
    **{"next_opener": "double_six", "after_no_winner": "same", "first_opener": "draw", "lead": "double"},
    **{"redeal": "on_request", "redeal_doubles": 4},
}


@pytest.fixture
def deals_played(monkeypatch):
    played, play = [], playing.play_deal
    monkeypatch.setattr(
        playing, "play_deal", lambda dealer, sheet: (played.append(dealer.table.size), play(dealer, sheet))
    )
    return played


@pytest.mark.parametrize(
    ("bots", "vary", "playings"),
    [
        ("adept", {"target": [100, 125, 150], "lost_block_bonus": [0, 10]}, 1),
        ("adept", {"target": [100, 125], "capicua_bonus": [0, 25]}, 2),
        (
            "tuned,heavy",
            {"target": [100, 125], "capicua_bonus": [0, 25], "pass_bonus": [0, 5]},
            1,
        ),
        ("tuned", {"target": [100, 125], "lead": ["any", "double"]}, 2),
    ],
)
def test_a_deal_is_played_once_for_all_the_variants_that_its_bots_cannot_tell_apart(
    deals_played, bots, vary, playings
):
    simdom.sweep("dominican", vary, bots, **CHAIN)
    assert sum(deals_played) == playings * CHAIN["deals"]


@pytest.mark.parametrize("bots", ["adept", "tuned,partner"])
def test_sharing_changes_no_figure(bots, deals_played, monkeypatch):
    draw, bases = (
        random.Random(1),
        [Rules(), Rules.preset("cuba").replace(opening_pass_bonus=10, first_pass_bonus=20)],
    )
    variants = [
        base.replace(**{name: CHANGES[name] for name in names})
        for base in bases
        for names in ((), *([name] for name in CHANGES), *(draw.sample([*CHANGES], 3) for _ in range(4)))
    ]
    asked = CHAIN | {"measures": "blocked by opener_doubles"}
    shared, playings = simdom.compare(variants, bots, **asked), len(deals_played)
    monkeypatch.setattr(
        chain_chunk, "_playing_alike", lambda variants, _: [[own] for own in range(len(variants))]
    )
    apart = simdom.compare(variants, bots, **asked)
    assert playings < 0.8 * (len(deals_played) - playings)
    assert shared.table().equals(apart.table())
    assert [own.to_dict() for own in shared.runs.values()] == [own.to_dict() for own in apart.runs.values()]
