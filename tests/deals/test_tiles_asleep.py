"""Written deals of either set and any hand size, against the independent referee."""

import json
import random
import re

import pytest

import simdom
from simdom import Rules, SimdomError
from simdom.deals.files import read_record
from tests import referee
from tests.deals.examples import EXAMPLES, example
from tests.deals.played import DEALINGS, as_text, random_deal, right_score, spelt, turns_of

BLOCK, SIX_EACH, NINES = (example(name) for name in ("example-block", "typed/six-each", "typed/double-nine"))
UNLABELLED = [""] * 4
FORMS = {
    "text": as_text,
    "joined": lambda hands, turns: as_text(hands, turns).replace("-", ""),
    "joined and unlabelled": lambda hands, turns: as_text(hands, turns, UNLABELLED).replace("-", ""),
    "wrapped like the hands": lambda hands, turns: as_text(hands, turns, UNLABELLED, len(hands[0])),
    "wrapped at five": lambda hands, turns: as_text(hands, turns, per_line=5),
    "json": lambda hands, turns: json.dumps({"hands": hands, "moves": turns}),
}


def read(text):
    reading = read_record(text, "club.txt")
    reading.raise_faults()
    return reading.deals[1]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("rules", DEALINGS, ids=lambda rules: f"{rules.tile_set}-{rules.hand_size}")
def test_a_log_with_ends_and_passes_or_without(rules, form):
    """A last tile with no end may be read in two ways, and these bonuses would tell them apart."""
    rules, chance = rules.replace(milo_bonus=1000, capicua_bonus=300, pass_bonus=7), random.Random(form)
    played = [random_deal(rules, chance) for _ in range(32)]
    texts = [
        FORMS[form](hands, turns_of(deal, passes=n % 2, ends=n % 4 > 1))
        for n, (hands, deal) in enumerate(played)
    ]
    reading = read_record("\n".join(texts), "log")
    assert reading.faults == []
    assert [deal.score(rules) for deal in reading.deals.values()] == [right_score(deal) for _, deal in played]


@pytest.mark.parametrize(
    "pips",
    [
        "blank one two three four five six seven eight nine",
        "blanca uno dos tres cuatro cinco seis siete ocho nueve",
        "zero um dois três quatro cinco seis sete oito nove",
        "صفر یک دو سه چهار پنج شش هفت هشت نه",
    ],
)
def test_double_nine_in_words(pips):
    text = re.sub(r"(\d)-(\d)", lambda found: " ".join(pips.split()[int(n)] for n in found.groups()), NINES)
    assert read(text) == read(NINES)


def test_a_lead_that_blocks_at_once_with_two_different_ends():
    hands = ["0-1 2-2 2-3 2-4 2-5 2-6 2-7", "3-3 3-4 3-5 3-6 3-7 3-8 3-9"]
    hands += ["4-4 4-5 4-6 4-7 4-8 4-9 2-8", "5-5 5-6 5-7 5-8 5-9 6-6 6-7"]
    rules = Rules(tile_set="double_nine", opening_pass_bonus=100)
    deal = simdom.Deal.from_dict({"hands": hands, "moves": "0-1 pass pass pass block"})
    assert deal.score(rules) == ("block", 0, [39, 63, 73, 85], [63 + 85 + 200, 0])


def test_with_nothing_written_the_holder_of_the_opening_tile_opens():
    hands = ["5-5 0-1 0-2 0-3 0-4", "0-0 0-5 0-6 1-2 1-3", "2-2 1-4 1-5 1-6 2-3", "2-4 2-5 2-6 3-4 3-5"]
    deal = simdom.Deal.from_dict({"hands": hands})
    rules = [Rules(hand_size=5, opening_double=order) for order in ("highest", "blank", "one")]
    assert (deal.opener, deal.hand_size) == (0, 5)
    assert [simdom.solve(deal, own).seat for own in rules] == [0, 1, 2]
    assert simdom.solve({"hands": hands, "opener": 3}, rules[2]).seat == 3


@pytest.mark.parametrize("command", [("replay",), ("replay", "--as-match"), ("analyse",)])
@pytest.mark.parametrize(
    ("name", "rules", "fix"),
    [
        ("typed/six-each", "standard", "add --set hand_size=6, or use --rules pernambuco"),
        (
            "typed/double-nine",
            "fid",
            "add --set tile_set=double_nine --set hand_size=10, or use --rules cuba",
        ),
        ("example-block", "pernambuco", "add --set hand_size=7, or use --rules standard"),
    ],
)
def test_hands_that_do_not_fit_the_rules(simdom_command, command, name, rules, fix):
    done = simdom_command(*command, EXAMPLES / f"{name}.txt", "--rules", rules)
    assert done.code == 2
    assert re.search(rf"{name}.txt line \d+: .*{fix}", done.err)


@pytest.mark.parametrize("call", [simdom.solve, simdom.analyse, simdom.Deal.score])
def test_python_refuses_them_too(call):
    with pytest.raises(SimdomError, match="--set hand_size=6"):
        call(read(SIX_EACH), "standard")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            BLOCK.replace("[2-6]", "[2-7]", 1),
            r"line 2, player B: \[2-7\] is not a tile .* Nobody holds \[2-6\]",
        ),
        (
            BLOCK.replace("[5-6]", "[5-7]", 1),
            r"line 1, player A: \[5-7\] is not a tile .* Nobody holds \[5-6\]",
        ),
        (SIX_EACH.replace("0-0", "0-7"), r"line 1, player A: \[0-7\] is not a tile of double-six"),
        (SIX_EACH.replace(" 0-0", ""), "line 1, player A: the hand has 5 tiles, not 6"),
        (SIX_EACH.replace("0-0", "1-1"), r"line 2, player B: \[1-1\] is dealt twice \(to A and to B\)\."),
        (SIX_EACH.replace("0-4 on", "4-4 on"), r"line 6, round 1, player C: \[4-4\] is in nobody's hand"),
    ],
)
def test_a_slip_in_a_hand_is_pointed_at(text, said):
    with pytest.raises(SimdomError, match=said):
        read(text).score()


def test_in_double_six_nine_nil_is_a_score():
    assert read(BLOCK + "C wins 9-0").score().points == [46, 0]


def test_every_preset_that_fits(simdom_command, tmp_path):
    (file := tmp_path / "night.txt").write_text(f"{SIX_EACH}\n{NINES}", "utf-8")
    document = simdom_command("replay", file, "--rules", "all", "--json").json
    assert [list(deal["by_rules"]) for deal in document["deals"]] == [["pernambuco"], ["cuba"]]
    assert set(simdom.rules.PRESETS) - set(document["left_out"]) == {"pernambuco", "cuba"}
    done = simdom_command("replay", EXAMPLES / "typed/six-each.txt", "--rules", "all", "--set", "hand_size=6")
    assert "not written: cuba." in " ".join(done.out.split())


@pytest.mark.parametrize("rules", [own for own in DEALINGS if own != Rules()], ids=repr)
def test_moves_alone_are_scored_by_wins_when_somebody_goes_out(rules):
    wins, chance = rules.replace(scoring="wins", capicua_bonus=2, pass_bonus=10), random.Random(1)
    deals = [random_deal(wins, chance)[1] for _ in range(40)]
    for deal in (deal for deal in deals if deal.ending == "out"):
        read_back = read("\n".join(f"{'ABCD'[seat]} {spelt(move[0])}" for seat, move in deal.log if move))
        assert read_back.score(wins).points == deal.result().points
        assert read(read_back.to_text()) == read_back
        with pytest.raises(SimdomError, match="hangs on which tiles are asleep"):
            read_back.score(rules)


def test_moves_alone_that_end_only_a_smaller_deal():
    deal = read(SIX_EACH.partition("\n\n")[2])
    assert deal.score("pernambuco").points == [1, 0]
    with pytest.raises(SimdomError, match=r"do not make a finished deal of 7 tiles each.*--set hand_size=6"):
        deal.score("fid")


def test_moves_alone_do_not_show_a_block_with_tiles_asleep():
    with pytest.raises(SimdomError, match="a block needs the hands"):
        read("9-9 9-8 8-7 pass 7-7 block")


def test_the_tiles_asleep_are_shown(simdom_command):
    shown = simdom_command("replay", EXAMPLES / "typed/six-each.txt", "--rules", "pernambuco", "--lang", "es")
    assert "Dormidas: [1-4] [4-4] [0-5] [5-6]" in shown.out


def test_the_double_nine_example():
    deal, rules = read(NINES), Rules.preset("cuba")
    right = referee.play_deal(rules, deal.hands, deal.opener, deal.moves)
    assert deal.score(rules) == right_score(right)
    assert right.ends[0] != right.ends[1]
