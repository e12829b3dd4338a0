import numba
import numpy as np
import pytest

import simdom
from simdom.bots.adept.feature_bytes import SURE
from simdom.bots.adept.move_scores import _room, score_moves
from simdom.bots.adept.network import LARGEST_OUTPUT, fitted, mixed
from simdom.bots.adept.stakes import stakes_of
from simdom.bots.adept.work import FEATURE_WORDS
from simdom.bots.evaluation.network import NAT
from simdom.bots.lineup import resolve_bot
from simdom.compiled import byte_layer
from simdom.engine.dealing import Dealer
from simdom.engine.policy import OpeningQuestion, Turn
from simdom.engine.scoring import SHEET
from simdom.engine.seating import Seating
from simdom.engine.shuffle import shuffle
from simdom.engine.table import Setting, Table
from simdom.engine.turns import take_turn
from simdom.tiles import MOST_MOVES, SUITS

LANES = 200
LAVISH = {
    "pass_bonus": 1000,
    "double_bonus": 1000,
    "double_blank": 100,
    "deal_bonuses": [1000],
    "first_pass_bonus": 1000,
}


def decisions(rules):
    """Each turn of some deals, with the scored choices and their features, and the scratch rows."""
    bot = resolve_bot("adept")
    table = Table(Setting(rules, 5), bot.needs)
    table.size, table.board.slot[:LANES], table.board.deal[:LANES] = LANES, np.arange(LANES), 1
    dealer = Dealer(table, Seating([bot] * 4))
    shuffle(table)
    dealer.seat_opener(SHEET.new(table.setting.word))
    for number in range(4 * rules.hand_size - 4):
        features = np.zeros((MOST_MOVES, FEATURE_WORDS, LANES), np.int32)
        yield (
            number,
            score_moves(Turn(table, number), bot.outlook(rules), features),
            features,
            table.workspace(_room)[1],
        )
        take_turn(table, number)


@pytest.mark.parametrize("hidden", range(4), ids=["this processor", "no VNNI", "no AVX-512", "any"])
def test_a_layer_in_bytes_is_exact_with_and_without_the_instruction(hidden, monkeypatch):
    lacking, has = ("avx512vnni", "avx512bw", "avx2")[:hidden], byte_layer.has_feature
    monkeypatch.setattr(
        byte_layer, "has_feature", lambda context, own: own not in lacking and has(context, own)
    )
    random = np.random.default_rng(1)
    weights, inputs = (
        random.integers(-127, 128, (4, 28), np.int8),
        random.integers(0, 128, (32, 28), np.uint8),
    )
    biases, scales = random.integers(-9000, 9000, 4), random.integers(50, 200, 4)
    layer, found = (
        np.column_stack([weights.view("<i4"), biases, scales]).astype(np.int32),
        np.zeros((1, 32), np.int32),
    )
    four_units = byte_layer.four_units
    numba.njit(lambda layer, rows, out: four_units(layer, 0, rows, 0, out))(
        layer, inputs.view("<i4").T.copy(), found
    )
    sums = (inputs.astype(int) @ weights.T + biases).astype(np.int16).astype(int)
    assert found.view(np.uint8).reshape(32, 4).tolist() == np.clip(sums * scales >> 14, 0, 127).tolist()


def test_beliefs_share_out_every_unseen_tile_and_respect_passes():
    passes = 0
    for number, choices, _, work in decisions(simdom.Rules(first_opener="draw")):
        n = choices.having[0]
        unseen = np.bitwise_count(work.unseen[:n] & np.array(SUITS[:7])[:, None])
        players = 8 * np.arange(3)[:, None, None]
        sixteenths, none = (rows[:7, :n] >> players & 0xFF for rows in (work.expected, work.none))
        doubles = np.array([1 << pip * (pip + 3) // 2 for pip in range(7)])
        lacks = work.lacks[:, None, :n] & doubles[:, None] != 0
        # Each of the three is rounded down.
        assert (sixteenths.sum(axis=0) / 16 <= unseen + 0.1).all()
        assert ((sixteenths + 1).sum(axis=0) / 16 > unseen - 0.1).all()
        assert (sixteenths[lacks] == 0).all()
        assert (none[lacks] == SURE).all()
        if not number:
            assert (sixteenths[0] + 0.5) / 16 == pytest.approx(unseen / 3, abs=0.01 + 0.5 / 16)
        passes += lacks.sum()
    assert passes > 100


@pytest.mark.parametrize(
    "rules", [simdom.Rules(), simdom.Rules(hand_size=5, **LAVISH), simdom.Rules.preset("cuba")]
)
def test_the_network_in_bytes_follows_the_one_that_was_fitted(rules):
    stakes, weights, agreed = stakes_of(rules).numbers, fitted(), []
    first = mixed(weights["first"], mixed(weights["blend"], stakes))
    first_biases, second, second_biases, outputs = (
        mixed(weights[name], stakes) for name in ("first_biases", "second", "second_biases", "outputs")
    )
    for _, choices, features, _ in decisions(rules):
        n = choices.having[1]
        inputs = np.ascontiguousarray(features[:2, :, :n].transpose(0, 2, 1)).view(np.uint8)
        assert (inputs <= 127).all()
        units = np.clip((inputs - weights["usual"]) @ first.T + first_biases, 0, LARGEST_OUTPUT)
        right = np.clip(units @ second.T + second_biases, 0, LARGEST_OUTPUT) @ outputs
        found = choices.scores[:2, :n] / NAT
        agreed += list(
            (np.sign(found[0] - found[1]) == np.sign(right[0] - right[1]))[abs(right[0] - right[1]) > 1]
        )
    assert len(agreed) > 500
    assert np.mean(agreed) > 0.97


def question_for(rules, hands):
    ones = np.ones_like(hands)
    return OpeningQuestion(Setting(rules, 0), hands, ones, ones, ones, np.array([ones, ones]), ones)


def tiles(rules, bot, **changed):
    run = simdom.simulate(
        simdom.Rules.preset(rules).replace(**changed), bot, deals=300, seed=2, keep="moves", jobs=1
    )
    return run.moves.to_csv()


def test_it_plays_to_the_scoring_that_it_assumes_and_never_to_the_match():
    usual = tiles("standard", "adept")
    assert tiles("standard", "adept", target=20, streak=True, max_deals=1) == usual
    assert tiles("standard", "adept", lost_block_factor=4, lost_block_bonus=100) == usual
    assert tiles("dominican", "adept") != usual
    assert tiles("dominican", "adept:assumes=standard") == usual
    assert tiles("standard", "adept:assumes=Dominican") == tiles("dominican", "adept")
    assert tiles("cuba", "adept:assumes=standard") == tiles("cuba", "adept", block_winner="team")


def test_an_assumed_preset_is_named_and_checked():
    assert resolve_bot("adept:assumes=doble nueve") is resolve_bot("adept:assumes=cuba")
    with pytest.raises(simdom.SimdomError, match=r"adept:assumes.*mexico"):
        resolve_bot("adept:assumes=mexic")


@pytest.mark.parametrize(
    ("rules", "other"),
    [
        ("standard", "tuned"),
        ("cuba", "tuned"),
        ("sudan-101", "adept:assumes=standard"),
        ("dominican", "adept:assumes=standard"),
    ],
)
def test_it_beats_bots_that_do_not_read_the_rules(rules, other):
    assert simdom.tournament(["adept", other], rules, matches=3000, seed=1, jobs=1).table().low[0] > 0.53


@pytest.mark.parametrize(
    ("changed", "fact"), [({"capicua_bonus": 60}, "capicua"), ({"block_winner": "duel"}, "blocked")], ids=str
)
def test_it_does_more_of_what_is_paid(changed, fact):
    found = simdom.compare(
        [simdom.Rules(), simdom.Rules(**changed)],
        "adept",
        deals=20_000,
        seed=1,
        jobs=1,
        measures={"paid": fact},
    )
    assert found.table().query("metric == 'paid'").diff_low.iloc[-1] > 0


def test_it_throws_in_losing_hands_and_cedes_to_a_better_opener():
    """Each answer is judged by the points of deals played without the question."""
    rules = simdom.Rules(first_opener="draw")
    deals = simdom.simulate(rules, "adept", deals=60_000, seed=3, keep="deals", jobs=1).deals
    asked, lead = question_for(rules, deals.hand0.to_numpy(np.int32)), deals.points0 - deals.points1
    throws, opens = (getattr(resolve_bot("adept"), name)(asked) for name in ("wants_redeal", "wants_open"))
    assert lead[throws].mean() < -1 < 1 < lead[~throws].mean()
    gain = [
        lead[own & (deals.opener == 0)].mean() - lead[own & (deals.opener == 2)].mean()
        for own in (opens, ~opens)
    ]
    assert gain[0] > 0.5 > -0.5 > gain[1]


@pytest.mark.parametrize("bot", ["rollout", "expert"])
def test_a_search_bot_plays_out_with_the_player_it_is_given(bot):
    def played(options):
        run = simdom.simulate(
            "dominican", f"{bot}:samples=8{options}", deals=12, seed=1, keep="moves", jobs=1
        )
        return run.moves.to_csv()

    assert played("") == played(":player=" + {"rollout": "tuned"}.get(bot, bot)) != played(":player=adept")


@pytest.mark.parametrize(
    ("changed", "bots", "is_due"),
    [
        ({"capicua_bonus": 30}, "tuned", True),
        ({"block_winner": "duel"}, "heavy,partner", True),
        ({"deal_bonuses": [50]}, "heavy", True),
        ({"capicua_bonus": 30}, "adept:assumes=standard", True),
        ({"capicua_bonus": 30}, "adept", False),
        ({"target": 200, "first_opener": "draw"}, "tuned", False),
        ({"capicua_ends": "different"}, "tuned", False),  # with no bonus for one
        ({"hand_size": 6}, "tuned", False),
    ],
    ids=str,
)
def test_a_comparison_names_adept_where_its_bots_miss_a_rule(changed, bots, is_due):
    found = simdom.compare([simdom.Rules(), simdom.Rules(**changed)], bots, matches=50, seed=1, jobs=1)
    assert ("--bots adept" in " ".join(str(found).split())) == is_due
