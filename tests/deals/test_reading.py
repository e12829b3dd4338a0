import json
import pickle
import random
import re
from pathlib import Path

import pytest

import simdom
from simdom import SimdomError
from simdom.deals.files import read_record
from simdom.rules import PRESETS
from tests.deals.examples import EXAMPLES, example
from tests.marks import slow

BLOCK = example("example-block")
BLOCKED = {"ending": "block", "winner": 0, "pips": [15, 13, 15, 33], "points": [46, 0]}


def results(done):
    return [{key: deal[key] for key in BLOCKED} for deal in done.json["deals"]]


@pytest.mark.parametrize("name", ["example-block", "example-block-persian", "example-block-typed"])
def test_the_blocked_deal(simdom_command, name):
    assert results(simdom_command("replay", EXAMPLES / f"{name}.txt", "--json")) == [BLOCKED]
    assert "Blocked by C; 30 pips against 46" in simdom_command("replay", EXAMPLES / f"{name}.txt").out


def test_the_deal_that_goes_out(simdom_command):
    found = results(simdom_command("replay", EXAMPLES / "example-out.txt", "--json"))
    assert found == [{"ending": "out", "winner": 1, "pips": [4, 0, 6, 8], "points": [0, 10]}]


def test_every_preset_side_by_side(simdom_command):
    by_rules = simdom_command("replay", EXAMPLES / "example-block.txt", "--rules", "all", "--json").json[
        "deals"
    ][0]["by_rules"]
    assert list(by_rules) == [name for name in PRESETS if name not in ("cuba", "pernambuco")]
    right = {"fid": [76, 0], "penalty": [46, 30], "sudan-101": [126, 0], "jamaica": [0, 1]}
    assert {name: by_rules[name]["points"] for name in right} == right


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("example-missing-round", r"line \d+, round 7, player A: \[5-6\] fits neither end \(0 and 4\)"),
        ("bad-duplicate-tile", r"line \d+, player \w: \[3-4\] is dealt twice .* \[3-5\] not at all"),
        ("bad-false-pass", r"line \d+, round 2, player A: passes, but can play"),
    ],
)
def test_the_faulty_examples(simdom_command, name, said):
    done = simdom_command("replay", EXAMPLES / f"{name}.txt")
    assert done.code == 2
    assert re.search(rf"{name}\.txt {said}", done.err)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("[4-4] [5-6]", "[4-4]", "player A: the hand has 6 tiles"),
        ("[2-6]   [4-6]", "2-Jun   [4-6]", "round 5, player B: .* a spreadsheet turned into a date"),
        ("[2-4]   block", "[2-4]   [6-6]", "round 6, player D: .* after the end"),
        ("[2-6]   [4-6]", "[2-7]   [4-6]", "round 5, player B: .* not a tile"),
    ],
)
def test_a_fault_is_placed(old, new, said):
    assert old in BLOCK
    assert re.search(
        rf"^club.txt line \d+, {said}", read_record(BLOCK.replace(old, new), "club.txt").faults[0]
    )


def tiles_as(form):
    return re.sub(r"\[(\d)-(\d)\]", lambda found: form(int(found[1]), int(found[2])), BLOCK)


def with_names(text):
    names = {"A": "José Luis", "B": "Bea", "C": "Nilo", "D": "Dora"}
    return re.sub(r"\b[ABCD]\b", lambda found: names[found[0]], text)


def as_markdown(text):
    hands, table = text.strip().split("\n\n")
    head, *rows = ("| " + " | ".join(line.split()) + " |" for line in table.splitlines())
    return "\n".join([hands, "", head, "|---|---|---|---|---|", *rows])


SAVED = {
    "utf-8-sig": BLOCK.encode("utf-8-sig"),
    "utf-16": BLOCK.replace("\n", "\r\n").encode("utf-16"),
    "cp1252": ("Mesa de José\n\n" + tiles_as("{}–{}".format)).encode("cp1252"),
    "old mac": BLOCK.replace("\n", "\r").encode(),
}
TYPED = {
    "reversed": tiles_as("[{1}|{0}]".format),
    "colons": tiles_as("{}:{}".format),
    "dominoes": tiles_as(lambda a, b: chr(0x1F031 + 7 * b + a)),
    "arabic": BLOCK.translate({ord("0") + n: 0x660 + n for n in range(10)}),
    "portuguese": BLOCK.replace("pass", "PASSO").replace("block", "Fechado"),
    "comments": BLOCK.replace("\n", "  # 6-6 pass\n\n"),
    "names": with_names(BLOCK),
    "markdown": as_markdown(BLOCK),
    **{f"separated by {mark!r}": re.sub(" +", mark, BLOCK) for mark in "\t,;"},
}


@pytest.mark.parametrize("form", [*SAVED, *TYPED])
def test_a_file_as_people_save_it(tmp_path, simdom_command, form):
    (tmp_path / "deal.txt").write_bytes(SAVED.get(form) or TYPED[form].encode())
    assert results(simdom_command("replay", tmp_path / "deal.txt", "--json")) == [BLOCKED]


def test_all_faults_are_listed_and_the_good_deals_still_shown(tmp_path, simdom_command):
    bad = (EXAMPLES / "bad-false-pass.txt").read_text()
    (tmp_path / "night.txt").write_text("\n".join([BLOCK, bad, BLOCK, bad]))
    done = simdom_command("replay", tmp_path / "night.txt", "--json")
    assert (done.code, results(done)) == (2, [BLOCKED] * 2)
    assert re.findall(r"deal (\d), round 2", done.err) == ["2", "4"]
    assert "deal 4" in simdom_command("replay", tmp_path / "night.txt", "--deal", 4).err
    with pytest.raises(SimdomError, match="2 of 4 deals"):
        simdom.read_deals(tmp_path / "night.txt")


def test_a_deal_that_stops_short_has_no_ending(tmp_path, simdom_command):
    (tmp_path / "deal.txt").write_text("\n".join(BLOCK.splitlines()[:7]))
    assert results(simdom_command("replay", tmp_path / "deal.txt", "--json")) == [dict.fromkeys(BLOCKED)]


@pytest.mark.parametrize(
    "rules", ["quinientos", "doscientos-chips", "dominican", "brazil", "penalty", "sudan-101"]
)
def test_simulated_deals_written_out_and_read_back(tmp_path, simdom_command, rules):
    run = simdom.simulate(rules, "random", matches=12, seed=1, keep="deals", jobs=1)
    deals = [deal for match in range(12) for deal in run.replay(match).deals]
    right = [
        {"ending": row.ending, "winner": None if run.deals.winner.isna()[row.Index] else row.winner}
        | {"pips": [row.pips0, row.pips1, row.pips2, row.pips3], "points": [row.points0, row.points1]}
        for row in run.deals.itertuples()
    ]
    bare = [  # with no ends and no passes
        deal.to_dict()
        | {"moves": [str(move.tile) for move in deal.moves if move] + ["block"] * (end == "block")}
        for deal, end in zip(deals, run.deals.ending, strict=True)
    ]
    texts = ["\n".join(deal.to_text(lang) for deal in deals) for lang in ("en", "es")]
    for text in (*texts, json.dumps([deal.to_dict() for deal in deals]), "\n".join(map(json.dumps, bare))):
        (tmp_path / "deals").write_text(text)
        assert results(simdom_command("replay", tmp_path / "deals", "--rules", rules, "--json")) == right


def test_a_stored_match_is_replayed_from_its_seed_and_exported(tmp_path, simdom_command):
    simdom.simulate("mexico", matches=20, seed=4, out=tmp_path / "run")
    kept = simdom.simulate("mexico", matches=20, seed=4, keep="moves").replay(17)
    done = simdom_command(
        "replay", tmp_path / "run", "--match", 17, "--json", "--export", tmp_path / "17.txt"
    )
    assert (
        done.json
        == kept.to_dict()
        == simdom_command("replay", "--rules", "mexico", "--seed", 4, "--match", 17, "--json").json
    )
    assert simdom.read_deals(tmp_path / "17.txt") == kept.deals
    assert (
        "File exists"
        in simdom_command("replay", tmp_path / "run", "--match", 1, "--export", tmp_path / "17.txt").err
    )
    assert "from 0 to 19" in simdom_command("replay", tmp_path / "run", "--match", 20).err


def test_the_command_in_a_bots_error_reproduces_it(tmp_path, simdom_command):
    (tmp_path / "b.py").write_text(
        "def play(view, rng):\n    return view.legal[0 if rng.random() > 0.002 else 99]\n"
    )
    first = simdom_command(
        "run", "mexico", "--bots", f"{tmp_path / 'b.py'}:play,heavy", "--seed", 1, "--jobs", 1
    )
    again = simdom_command(*first.err.partition("To replay it: simdom ")[2].split())
    assert again.err.partition("error: ")[2] == first.err.partition("error: ")[2] != ""


@pytest.mark.parametrize("text", ["[" * 100_000, '{"hands":' * 5000, "A: " + "[1-2] " * 10**5])
def test_what_is_too_deep_or_too_long_is_refused(text):
    with pytest.raises(SimdomError, match=r"nested more than|longer than the limit"):
        read_record(text, "file").raise_faults()


@pytest.mark.parametrize("tries", [1000, slow(4000)])
def test_a_mangled_record_gives_a_result_or_a_simdom_error(tries):
    chance, deal = random.Random(1), simdom.read_deals(EXAMPLES / "example-out.txt")[0]
    originals = [BLOCK, with_names(deal.to_text()), as_markdown(BLOCK), json.dumps(deal.to_dict(), indent=1)]
    scraps = [
        *'[]{}"\n\t,:;|-#=.0167AD۴²',
        "pass",
        "block",
        "on 3",
        "null",
        "1e999",
        "deal = ",
        "🀲",
        "[]",
        "-1",
    ]
    read = 0
    for _ in range(tries):
        pieces = re.findall(r"\w+|\W", chance.choice(originals))
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(pieces))
            pieces[at : at + chance.choice([0, 1, 1, 9])] = chance.choices(
                scraps + pieces[:40], k=chance.randint(0, 2)
            )
        try:
            reading = read_record("".join(pieces), "file")
        except SimdomError:
            continue
        for found in reading.deals.values():
            assert simdom.Deal.from_dict(found.to_dict()) == found
            read += 1
    assert 0.025 < read / tries < 0.75


def test_deals_that_a_release_pickled_still_load():
    with_hands, moves_alone = pickle.loads(Path(__file__).with_name("deals-578765f.pickle").read_bytes())
    assert [deal.score("fid").points for deal in (with_hands, moves_alone)] == [[76, 0], [0, 10]]
    assert with_hands == simdom.read_deals(EXAMPLES / "typed" / "score-line.txt")[0]
