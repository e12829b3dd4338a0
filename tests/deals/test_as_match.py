"""`replay --as-match` and `Deal.score`, against the independent referee."""

import json
import random

import pytest
from hypothesis import HealthCheck, given, settings

import simdom
from simdom import Rules
from simdom.deals.files import read_record
from simdom.deals.referee.account import match_account_of
from simdom.rules import resolve_rules
from tests import referee
from tests.deals.examples import EXAMPLES, example
from tests.deals.played import dealt, played_out, turns_of
from tests.mixtures import mixtures

BLOCK = example("example-block")  # team 0 scores 46
BAD = example("bad-false-pass")
OUT = example("example-out")  # team 1 scores 10
OPENING_PASS = (EXAMPLES / "typed" / "flat-opening-pass.txt").read_text("utf-8")
CAPICUA = """\
A: 0-4 1-2 2-3 2-4 2-6
B: 0-1 0-6 2-5 4-6 5-6
C: 0-2 1-3 1-6 3-3 3-6
D: 0-3 0-5 2-2 3-5 4-4
0-3 0-4 4-6 3-6 pass 2-6 2-5 1-6 3-5 2-3 0-1 0-2 0-5 pass 0-6 pass pass pass 5-6
"""
SHORT = "\n".join(BLOCK.splitlines()[:7]) + "\n"
CLUBS = ["cuba", "pernambuco", "six-love", "kozel"]


@pytest.fixture
def as_match(simdom_command, tmp_path):
    def run(deals, *options):
        (tmp_path / "night.txt").write_text("\n".join(deals), "utf-8")
        return simdom_command("replay", tmp_path / "night.txt", "--as-match", *options)

    return run


def play_match(rules, chance):
    """Each deal as JSON with no number, and the score after it."""
    match = referee.Match(rules)
    while not match.finished:
        hands = dealt(rules, chance)
        deal = played_out(match.next_deal(hands, chance.randrange(4)), chance)
        match.count(deal, deal.opener)
        yield json.dumps({"hands": hands, "moves": turns_of(deal, passes=False)}), match.scores


@pytest.mark.parametrize("name", ["standard", "quinientos", "doscientos-chips", "penalty", "jamaica", *CLUBS])
def test_the_running_score(as_match, name):
    chance = random.Random(1)
    for _ in range(8):
        deals, scores = zip(*play_match(Rules.preset(name), chance), strict=True)
        document = as_match(deals, "--rules", name, "--json").json
        assert tuple(deal["score"] for deal in document["deals"]) == scores
        assert document["match"]["finished"]
        assert document["match"]["winner"] == scores[-1].index(max(scores[-1]))


def assert_replayed_as_played(rules, matches):
    """From the seed, and then from the exported text."""
    run = simdom.simulate(rules, "random", matches=matches, seed=1, keep="deals", jobs=1)
    for number, rows in run.deals.groupby("match"):
        replay = run.replay(number)
        read_back = match_account_of(read_record(replay.to_text(), "file").deals, resolve_rules(rules))
        for document in (replay.to_dict(), read_back.to_dict()):
            for key in ("points", "bonus", "score"):
                assert [deal[key] for deal in document["deals"]] == rows[
                    [f"{key}0", f"{key}1"]
                ].values.tolist()
        assert (read_back.match.finished, read_back.match.winner) == (
            True,
            replay.to_dict()["match"]["winner"],
        )


@pytest.mark.parametrize("name", CLUBS)
def test_a_simulated_match_is_replayed_with_the_points_of_its_tables(name):
    assert_replayed_as_played(Rules.preset(name), matches=8)


@settings(
    max_examples=40, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
@given(mixtures())
def test_and_so_it_is_under_any_rules(rules):
    assert_replayed_as_played(rules, matches=2)


@pytest.mark.parametrize(
    ("deals", "changes", "said"),
    [
        ([BLOCK], "min_entry=47", "A and C win, but score nothing: a team on 0 needs at least 47"),
        ([BLOCK], "block_points=both,min_entry=31", "score 46. B and D score nothing: a team on 0"),
        (
            [BLOCK, OUT],
            "block_winner=none,tie_carry=pips",
            "score 86. The stake carried from earlier deals makes up 76",
        ),
        (
            [CAPICUA],
            "hand_size=5,scoring=wins,capicua_factor=3",
            "score 3. The capicúa multiplies the base points by 3.",
        ),
        (
            [OPENING_PASS],
            "opening_pass_bonus=50,pass_bonus_limit=true",
            "A and C are not paid 100 for passes",
        ),
        (
            [OPENING_PASS],
            "opening_pass_bonus=51,pass_bonus_limit=true,pass_bonus_may_reach=true",
            "not paid 102 for passes, which cannot take a team past the target",
        ),
        (
            [example("typed/lost-block-double")],
            "lost_block_factor=2,capicua_factor=3",
            "score 74. The team that blocked has lost, which multiplies the base points by 2.",
        ),
    ],
)
def test_the_verdict_says_why(as_match, deals, changes, said):
    assert said in " ".join(as_match(deals, "--rules", f"standard,{changes}").out.split())


def test_a_deal_on_its_own_is_scored_at_nil_all_and_says_so(simdom_command):
    done = simdom_command("replay", EXAMPLES / "example-out.txt", "--rules", "kozel", "--json")
    assert done.json["deals"][0]["points"] == [0, 0]
    assert "scored on its own, at 0 to 0" in done.err
    assert (
        "on its own" not in simdom_command("replay", EXAMPLES / "example-block.txt", "--rules", "kozel").err
    )


def test_the_first_pass_may_come_in_a_later_deal(as_match):
    rules, chance = Rules.preset("doscientos-chips"), random.Random(2)
    while True:
        deals, scores = zip(*play_match(rules, chance), strict=True)
        first = simdom.Deal.from_dict(json.loads(deals[0]))
        if None not in first.moves and first.score(rules).ending == "out":
            break
    document = as_match(deals, "--rules", "doscientos-chips", "--json").json
    assert tuple(deal["score"] for deal in document["deals"]) == scores


def test_deals_after_the_end_are_not_counted(as_match):
    done = as_match([BLOCK] * 4)
    assert "A and C won 138 to 0. Deals played: 3." in done.out
    assert "Deal 4. This deal is not counted: the match ended with deal 3." in done.err


@pytest.mark.parametrize(("second", "code"), [(SHORT, 0), (BAD, 2)])
def test_nothing_is_counted_after_a_deal_with_no_result(as_match, second, code):
    done = as_match([BLOCK, second, BLOCK], "--json")
    last = done.json["deals"][-1]
    assert (done.code, last["score"], last["counted"], done.json["match"]["finished"]) == (
        code,
        [46, 0],
        False,
        False,
    )
    assert "because deal 2 could not be" in done.err


def test_players_keep_their_team_whoever_is_listed_first(as_match):
    lines = (EXAMPLES / "typed" / "verbs.txt").read_text("utf-8").splitlines(keepends=True)
    from_beto = "".join([*lines[1:4], lines[0], *lines[4:]])
    deals = as_match(["".join(lines), from_beto], "--json").json["deals"]
    assert [(deal["points"], deal["score"]) for deal in deals] == [([46, 0], [46, 0]), ([0, 46], [92, 0])]


def test_the_entry_goes_with_the_players_too(as_match):
    lines = (EXAMPLES / "typed" / "verbs.txt").read_text("utf-8").splitlines(keepends=True)
    from_beto = "".join([*lines[1:4], lines[0], *lines[4:]])
    options = "--rules", "penalty,min_entry=40", "--json"
    assert as_match(["".join(lines), from_beto], *options).json["match"]["scores"] == [[46, 0], [92, 0]]


def test_a_written_score_may_be_the_running_one(as_match):
    done = as_match([f"{BLOCK}Score: {score}\n" for score in ("46-0", "92-0", "128-0")], "--json")
    assert [len(deal["notes"]) for deal in done.json["deals"]] == [0, 0, 1]
    assert "this deal is 46 to 0 and the match stands at 138 to 0" in done.err


@pytest.mark.parametrize("options", [("--deal", 1), ("--rules", "all")])
def test_a_match_is_scored_whole_and_one_way(as_match, options):
    assert "does not apply to --as-match" in as_match([BLOCK], *options).err


def test_a_deal_is_scored_under_a_name_a_file_or_a_value(tmp_path):
    (deal,) = simdom.read_deals(EXAMPLES / "example-block.txt")
    (tmp_path / "club.toml").write_text('extends = "fid"')
    for rules in ("fid", tmp_path / "club.toml", Rules.preset("fid")):
        score = deal.score(rules)
        assert (score.ending, score.winner, score.pips, score.points) == (
            "block",
            0,
            [15, 13, 15, 33],
            [76, 0],
        )
