import os

import numpy as np
import pandas as pd
import pytest

import simdom
from simdom import Move, Tile
from simdom.tiles import TILES, tiles_of


def first_legal(view, rng):
    return view.legal[0]


def test_the_view_is_what_the_tables_say_that_seat_knew():
    views = []
    rules = simdom.Rules.preset("fid").replace(target=60)
    spy = simdom.bot(lambda view, rng: views.append(view) or view.legal[-1])
    run = simdom.simulate(rules, spy, matches=1, seed=5, keep="moves", jobs=1)
    expected, scores = [], (0, 0)
    for deal in run.deals.itertuples():
        hands = [list(tiles_of(getattr(deal, f"hand{seat}"))) for seat in range(4)]
        history, ends, moves = [], None, run.moves[run.moves.deal == deal.deal]
        for seat, code, end in zip(moves.seat, moves.tile.cat.codes, moves.end, strict=True):
            hand, open_ends = hands[seat], sorted(set(ends)) if ends else [None]
            legal = tuple(Move(tile, pip) for tile in hand for pip in open_ends if pip is None or pip in tile)
            if len(legal) > 1:
                counts = tuple(map(len, hands))
                expected.append(
                    (seat, tuple(hand), sorted(ends or ()), legal, tuple(history), counts, scores)
                )
            move = Move(TILES[code], None if pd.isna(end) else end) if code >= 0 else None
            history.append((seat, move))
            if move:
                assert move == legal[-1]
                hand.remove(move.tile)
                if ends:
                    ends[ends.index(end)] = move.tile.pips - end
                ends = ends or list(move.tile)
        scores = (deal.score0, deal.score1)
    seen = [(v.seat, v.hand, sorted(v.ends or ()), v.legal, v.history, v.counts, v.scores) for v in views]
    assert len(run.deals) > 1
    assert seen == expected
    assert {view.rules for view in views} == {rules}


def test_each_decision_has_its_own_random_numbers():
    draws = []
    simdom.simulate(
        bots=lambda view, rng: draws.append(rng.random()) or view.legal[0], matches=30, seed=1, jobs=1
    )
    assert len(set(draws)) == len(draws) > 1000


def test_the_bot_is_asked_about_redeals():
    rules = simdom.Rules(redeal_doubles=4, redeal="on_request")
    choosy = simdom.bot(first_legal, wants_redeal=lambda view: sum(tile.is_double for tile in view.hand) > 4)
    deals = simdom.simulate(rules, choosy, deals=1500, seed=1, keep="deals", jobs=1).deals
    assert deals[["doubles0", "doubles1", "doubles2", "doubles3"]].max(axis=None) == 4
    assert deals.redeals.any()


def test_a_bot_in_a_file_reaches_worker_processes(tmp_path):
    (tmp_path / "mine.py").write_text("FIRST = 0\ndef play(view, rng):\n    return view.legal[FIRST]\n")
    from_file = simdom.simulate(bots=f"{tmp_path / 'mine.py'}:play", matches=1500, seed=1, jobs=2)
    assert from_file.summary().equals(
        simdom.simulate(bots=first_legal, matches=1500, seed=1, jobs=1).summary()
    )
    with pytest.raises(simdom.SimdomError, match='Did you mean "play"'):
        simdom.simulate(bots=f"{tmp_path / 'mine.py'}:plya")


@pytest.mark.parametrize("wrong", [None, 3, "6-6", Tile(6, 6), Move(Tile(6, 6), 5), [1, 2]])
def test_an_illegal_move_names_the_bot_the_position_and_the_replay(wrong):
    views = []

    def cheat(view, rng):
        views.append(view)
        return wrong

    with pytest.raises(simdom.SimdomError) as caught:
        simdom.simulate("mexico", cheat, matches=5, seed=9, jobs=1)
    message = str(caught.value)
    for part in (
        '"cheat"',
        "view.legal",
        f"match 0, deal 1, turn {len(views[0].history)}: seat {views[0].seat}",
        "simdom replay --seed 9 --match",
        "tie=opener",
    ):
        assert part in message


def test_a_bots_own_error_comes_back_from_a_worker():
    parent = os.getpid()

    def fragile(view, rng):
        return view.legal[0] if os.getpid() == parent else {}["missing"]

    with pytest.raises(
        simdom.SimdomError, match=r"(?s)raised KeyError: 'missing' \(.*line \d+.*simdom replay"
    ):
        simdom.simulate(bots=fragile, matches=50_000, seed=1, jobs=2)


@pytest.mark.parametrize("bots", [3, [], ["heavy", None], "heavy,", {"heavy"}])
def test_what_is_not_a_bot_is_refused(bots):
    with pytest.raises(simdom.SimdomError, match="bots"):
        simdom.simulate(bots=bots, matches=1)


def test_a_move_may_be_made_of_numpy_numbers():
    def with_numpy(view, rng):
        tile, end = view.legal[-1]
        return simdom.Move(tile, end and np.int64(end))

    plain, other = (
        simdom.simulate(bots=simdom.bot(own), deals=20, seed=1, jobs=1).summary()
        for own in (lambda view, rng: view.legal[-1], with_numpy)
    )
    assert other.equals(plain)
