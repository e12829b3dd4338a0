"""What every built-in bot and fast bot owes. A new module in simdom/bots/ladder is found here by itself."""

import numpy as np
import pytest

import simdom
from simdom.bots import ladder
from simdom.bots.fast.move_arrays import ARRAYS
from simdom.bots.lineup import resolve_bot
from simdom.engine.dealing import Dealer
from simdom.engine.policy import OpeningQuestion, Turn
from simdom.engine.scoring import SHEET
from simdom.engine.seating import Seating
from simdom.engine.shuffle import shuffle
from simdom.engine.table import ASLEEP, Needs, Setting, Table
from simdom.engine.turns import take_turn
from simdom.runs.execute import schedule
from simdom.tiles import Tile, mask_of
from tests import referee

NAMES = ladder.BUILT_IN
SPECS = [name + (":samples=12" if "samples" in ladder.recipe(name).options else "") for name in NAMES]
SPECS += [
    "partner:mistakes=0.2:lead=lone:support=never",
    "rollout:samples=5:mistakes=0.3:lead=suit:support=always",
]
# The remainder lets every array sway the choice, and leaves some ties.
SPECS += [
    simdom.fast_bot(
        lambda moves: sum(getattr(moves, name) for name in ARRAYS) % 3, then="tuned", mistakes=0.1
    )
]
BUSY = simdom.Rules.preset("dominican").replace(
    first_opener="draw",
    target=60,
    cede="any_deal",
    lead="double",
    redeal_doubles=4,
    redeal="on_request",
    first_pass_bonus=5,
)
TILES = {
    "all dealt": {},
    "four asleep": {"hand_size": 6, "redeal_suit": 5, "tie_carry": "pips", "min_entry": 9},
    # With ten each, the solver would take minutes.
    "double-nine": {"tile_set": "double_nine", "hand_size": 8, "pass_bonus_limit": True, "max_deals": 2},
}
CASES = [(spec, tiles) for spec in SPECS for tiles in TILES]


def opinion(bot, question, rules):
    def answer(seat, hand):
        one = [np.array([value]) for value in (mask_of(Tile(*tile) for tile in hand), seat, 0, 2)]
        return getattr(bot, question)(
            OpeningQuestion(Setting(rules, 0), *one, np.zeros((2, 1), np.int32), one[2])
        )[0]

    return answer


def test_each_bot_has_a_rung_of_its_own():
    assert len({ladder.recipe(name).rung for name in NAMES}) == len(NAMES)
    assert (ladder.ladder()[0], ladder.ladder()[-1]) == ("random", "omniscient")


@pytest.mark.parametrize(("spec", "tiles"), CASES)
def test_it_plays_legally_and_the_same_for_any_jobs(spec, tiles, monkeypatch):
    rules = BUSY.replace(**TILES[tiles])
    run = simdom.simulate(rules, spec, matches=8, seed=1, keep="moves", jobs=1)
    questions = (opinion(resolve_bot(spec), name, rules) for name in ("wants_open", "wants_redeal"))
    referee.check_tables(rules, run.matches, run.deals, run.moves, *questions)
    monkeypatch.setattr(schedule.Pace, "size", 3)
    assert simdom.simulate(rules, spec, matches=8, seed=1, keep="moves", jobs=2).moves.equals(run.moves)


@pytest.mark.parametrize(("spec", "tiles"), CASES)
def test_only_the_omniscient_bot_reacts_to_hidden_tiles(spec, tiles):
    """Tiles change places between two other hands or, where some are asleep, between those and a hand."""
    table, lanes = Table(Setting(BUSY.replace(**TILES[tiles]), 3), Needs.HISTORY), 24
    table.size, table.board.slot[:lanes], table.board.deal[:lanes] = lanes, np.arange(lanes), 1
    bot = resolve_bot(spec)
    seating = Seating([bot] * 4)
    dealer, reacted = Dealer(table, seating), False
    shuffle(table)
    dealer.seat_opener(SHEET.new(table.setting.word))
    for number in range(20):
        offered, hands = table.candidates.copy(), table.hidden.copy()
        a, b = (number + 1) % 4, (number + 2 + number // 4 % 2) % 4
        b = b if tiles == "all dealt" else ASLEEP
        swapped = (hands[a] & -hands[a] | hands[b] & -hands[b]) * ((hands[a] != 0) & (hands[b] != 0))
        table.hidden[[a, b]] ^= swapped
        seating.narrow(Turn(table, number))
        misled = table.candidates.copy()
        table.candidates[:], table.hidden[:] = offered, hands
        seating.narrow(Turn(table, number))
        reacted |= (misled != table.candidates).any()
        take_turn(table, number)
    assert reacted == bot.sees_all_hands == (spec == "omniscient")


@pytest.mark.parametrize("name", NAMES)
def test_all_but_the_two_simplest_have_views_before_the_lead(name):
    dealt = simdom.simulate(bots="random", deals=30_000, seed=1, keep="deals").deals
    hands = dealt.hand0[dealt.doubles0 >= 4].to_numpy(np.int32), dealt.hand0.to_numpy(np.int32)
    for held, question in zip(hands, ("wants_redeal", "wants_open"), strict=True):
        ones = np.ones_like(held)
        asked = OpeningQuestion(
            Setting(simdom.Rules(), 0), held, ones, ones, ones, np.array([ones, ones]), ones
        )
        answers = set(getattr(resolve_bot(name), question)(asked).tolist())
        assert answers == ({True} if name in ("random", "heavy") else {True, False})
