import random
from math import comb
from pathlib import Path

import numpy as np
import pytest

import simdom
from tests.deals.played import DEALINGS, random_deal, turns_of

EXAMPLE = Path(__file__).parents[2] / "examples" / "example-out.txt"
DEAL = simdom.read_deals(EXAMPLE)[0]


def test_the_books_move_blocks_the_deal_and_is_the_turning_point(simdom_command):
    """After [4-6] the book's other line, example-block.txt, scores 46. After [3-6] this one loses 10."""
    table = (
        simdom.analyse(DEAL, samples=2000, seed=1).table().query("round == 5 and seat == 2").set_index("move")
    )
    assert table.exact[["[4-6] on 6", "[3-6] on 6"]].tolist() == [46, -10]
    assert table.played.idxmax() == "[3-6] on 6"
    assert "56 points, came with C's [3-6] on 6 in round 5" in " ".join(
        simdom_command("analyse", EXAMPLE, "--samples", 200).out.split()
    )


def test_what_a_player_could_know_does_not_depend_on_the_other_hands():
    written = DEAL.to_dict() | {"moves": DEAL.to_dict()["moves"][:4]}
    a, b, c, d = written["hands"]
    other = written | {"hands": [[*a[:-1], d[-1]], b, c, [*d[:-1], a[-1]]]}
    tables = [
        simdom.analyse(deal, samples=500, seed=1).table().query("seat == 1") for deal in (written, other)
    ]
    assert tables[0].drop(columns="exact").equals(tables[1].drop(columns="exact"))
    assert not tables[0].exact.equals(tables[1].exact)


def test_one_hand_gets_the_values_that_the_whole_deal_gives_that_player():
    moves = [str(move or "pass") for move in DEAL.moves[:17]]
    advice = simdom.analyse_hand(DEAL.hands[2], moves, samples=3000, seed=1).table().set_index("move")
    whole = simdom.analyse(DEAL, samples=3000, seed=1).table().query("turn == 17").set_index("move")
    assert advice.points.to_dict() == whole.points.to_dict()


def test_sampled_intervals_cover_the_value_over_every_layout():
    hand, moves = DEAL.hands[0], [str(move or "pass") for move in DEAL.moves[:11]]
    everything = simdom.analyse_hand(hand, moves, samples=10**6, seed=0).table().set_index("move")
    assert (everything.points_low == everything.points_high).all()
    tables = [
        simdom.analyse_hand(hand, moves, samples=3000, seed=seed)
        .table()
        .set_index("move")
        .loc[everything.index]
        for seed in range(60)
    ]
    assert (
        0.9
        <= np.mean(
            [(own.points_low <= everything.points) & (everything.points <= own.points_high) for own in tables]
        )
        <= 0.99
    )


@pytest.mark.parametrize("rules", [DEALINGS[0], DEALINGS[1], DEALINGS[3]], ids=repr)
def test_with_tiles_asleep_the_advantage_is_the_solvers_value_at_every_turn(rules):
    chance = random.Random(1)
    for stop in (1, 6, 9, None):
        hands, deal = random_deal(rules, chance)
        written = {"hands": hands, "opener": deal.opener, "moves": turns_of(deal)[:stop]}
        (found,) = simdom.analyse(written, rules, samples=100, seed=1).to_dict()["deals"]
        starts = [written | {"moves": written["moves"][:turn]} for turn in range(len(written["moves"]) + 1)]
        assert found["advantage"] == [simdom.solve(start, rules).value for start in starts]


@pytest.mark.parametrize("rules", [DEALINGS[0], DEALINGS[3]], ids=repr)
def test_one_hand_is_advised_at_every_turn_though_the_tiles_that_fit_may_be_asleep(rules):
    chance = random.Random(2)
    for hands, deal in (random_deal(rules, chance) for _ in range(4)):
        turns = turns_of(deal)
        for turn, (seat, move) in enumerate(deal.log):
            advice = simdom.analyse_hand(hands[seat], turns[:turn], rules, samples=100, seed=1).to_dict()
            assert bool(advice["moves"]) == bool(move)


def test_advice_for_ten_tiles_of_double_nine(simdom_command, tmp_path):
    hand = "9-9 9-8 9-7 9-1 9-0 8-8 7-2 5-5 4-3 1-0"
    options = "--rules", "cuba", "--samples", 200, "--json", "--out", tmp_path / "advice"
    advice = simdom_command("analyse", "--hand", hand, *options).json
    assert advice["layouts"] == pytest.approx(comb(45, 10) * comb(35, 10) * comb(25, 10))
    assert len(advice["moves"]) == 10
    assert simdom_command("report", tmp_path / "advice").code == 0
    assert "or use --rules cuba" in simdom_command("analyse", "--hand", hand).err


def test_a_hand_of_doubles_should_ask_for_a_redeal(simdom_command):
    asked = (
        "analyse",
        "--samples",
        3000,
        "--seed",
        1,
        "--set",
        "redeal_doubles=5",
        "--set",
        "redeal=on_request",
    )
    assert "Ask for a redeal" in simdom_command(*asked, "--hand", "0-0 2-2 3-3 4-4 5-5 1-6 4-6").out
    document = simdom_command(*asked, "--hand", "6-6 6-5 6-4 6-3 6-2 6-1 6-0", "--json").json
    assert document["redeal"]["allowed"] is False
    assert (
        document["redeal"]["share"]
        == next(row for row in document["moves"] if row["move"] == "[6-6]")["share"]
        > 0.8
    )


@pytest.mark.parametrize(
    ("hand", "moves", "said"),
    [
        ("6-6 6-2", "", "it has 2 tiles, not 7"),
        ("6-6 6-6 0-0 0-1 0-2 0-3 0-4", "", r"\[6-6\] is given twice"),
        ("6-6 6-7 0-0 0-1 0-2 0-3 0-4", "", "not a tile"),
        ("1-1 1-2 0-0 0-1 0-2 0-3 0-4", "6-6 5-5", r"move 2: \[5-5\] fits neither end"),
        ("1-1 1-2 0-0 0-1 0-2 0-3 0-4", "0-0", "laid by another player"),
        ("1-1 1-2 0-0 0-1 0-2 0-3 0-4", "5-6 6-4 4-5 5-5 5-3 3-6 6-5", "laid twice"),
        ("1-1 1-2 0-0 0-1 0-2 0-3 0-4", "3-5 5-6 3-6", r"move 3: \[3-6\] fits both ends"),
        ("1-1 1-2 0-0 0-1 0-2 0-3 0-4", "6-6 pass pass pass pass", "no way of dealing"),
        ("1-1 1-2 0-0 0-1 0-2 0-3 0-4", "pass", "lead cannot be a pass"),
    ],
)
def test_a_faulty_hand_or_move_is_named(hand, moves, said):
    with pytest.raises(simdom.SimdomError, match=said):
        simdom.analyse_hand(hand, moves, samples=100)
