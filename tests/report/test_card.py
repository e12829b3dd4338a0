import re
import shlex
from xml.etree import ElementTree

import pytest
from matplotlib.figure import Figure
from msgspec.structs import replace

import simdom
from simdom.language import LANGUAGES, Language
from simdom.questions.card import findings, page
from simdom.questions.card import plan as studies_card
from simdom.questions.card.result import QUESTIONS
from simdom.questions.compare.result import LabelledRules
from simdom.rules import PRESETS, Rules
from tests.report.legibility import assert_legible

QUICK = {"bots": "heavy", "seed": 1, "jobs": 1}
LONGER = ["sudan", Rules.preset("sudan").replace(target=101)]
EN = Language()


@pytest.fixture(scope="module")
def longer():
    return simdom.card(LONGER, **QUICK)


def test_its_figures_agree_with_long_played_runs_and_are_good_to_half_a_point(longer):
    table = longer.table().set_index(["variant", "metric"])
    assert list(longer.table().columns) == list(simdom.compare(LONGER, matches=2).table().columns)
    for label, rules in zip(table.index.unique(0), LONGER, strict=True):
        even, uneven = (
            simdom.simulate(rules, bots, matches=300_000, seed=2).summary()
            for bots in ("heavy", "heavy,heavy:mistakes=0.1")
        )
        for metric in QUESTIONS:
            own, played = (
                table.loc[label, metric],
                even.loc[metric] if metric in even.index else uneven.loc["team0_match_share"],
            )
            half = (own.high - own.low) / 2
            assert abs(own.estimate - played.estimate) < 3.5 * ((half / 1.96) ** 2 + played.se**2) ** 0.5, (
                metric
            )
            assert half <= 0.005 or metric == "deals_per_match"


def test_the_better_pair_plays_every_match_from_both_seats():
    matches, seatings = 3000, ("heavy,heavy:mistakes=0.1", "heavy:mistakes=0.1,heavy")
    won = []
    for rules in LONGER:
        there, back = (
            simdom.simulate(rules, bots, matches=matches, seed=1, keep="matches").matches.winner
            for bots in seatings
        )
        won.append((there == 0) / 2 + (back == 1) / 2)
    rows = simdom.card(LONGER, matches=matches, **QUICK).table().query("metric == 'better_pair_match_share'")
    assert rows.estimate.tolist() == pytest.approx([own.mean() for own in won])
    assert ((rows.high - rows.low) / 3.92).tolist() == pytest.approx([own.sem() for own in won], rel=0.01)
    gain = won[1] - won[0]
    assert rows.iloc[1][["diff", "diff_se"]].tolist() == pytest.approx([gain.mean(), gain.sem()])


def test_the_title_leads_with_what_moves_most_and_the_rest_is_said_not_to(longer):
    lengths = longer.table().query("metric == 'deals_per_match'").estimate.tolist()
    assert findings.title(longer._data, EN).startswith(
        f"Matches get {round(lengths[1] - lengths[0])} deals longer"
    )
    groups = findings.row_groups(longer._data, EN)
    assert groups["What changes"][0].subject.name == "deals_per_match"
    assert "blocked" in [row.subject.name for row in list(groups.values())[1]]
    assert len(findings.sentences(longer._data, EN)) == 3


def test_two_identical_variants_say_that_nothing_changes():
    card = simdom.card(["standard", "venezuela"], **QUICK)
    assert findings.title(card._data, EN) == "Nothing changes: the rules are the same"
    assert list(findings.row_groups(card._data, EN)) == ["What stays the same"]


def test_a_small_sample_is_never_called_no_change():
    card = simdom.card(["standard", Rules(tie="blocker")], matches=30, **QUICK)
    assert findings.title(card._data, EN) == "Too few games were played to show a change"
    groups = findings.row_groups(card._data, EN)
    slight, unclear = ([row.subject.name for row in rows] for rows in groups.values())
    # The same tiles are played under both rules, so even 30 matches pin the blocks.
    assert (slight, len(unclear)) == (["blocked"], 5)
    blocks = card.table().set_index("metric").loc["blocked"].iloc[1]
    assert -0.02 < blocks.diff_low < blocks.diff_high < 0.02


def test_one_metric_of_many_that_moved_by_chance_heads_no_card():
    rules = ["fid", Rules.preset("fid").replace(first_opener="draw", next_opener="winner")]
    card = simdom.card(rules, matches=30, **QUICK | {"seed": 28})._data
    assert [row.metric for row in card.rows if card.moves(row)] == ["better_pair_match_share"]
    assert findings.title(card, EN) == "Too few games were played to show a change"
    assert "What changes" not in findings.row_groups(card, EN)


def test_a_change_smaller_than_the_shares_margin_is_given_its_own():
    card = simdom.card(["mexico", "dominican"], matches=5000, **QUICK)._data
    of_shares, of_change = map(float, re.findall(r"±(\d+(?:\.\d)?)", findings.small_print(card, EN)))
    tied = [row for row in card.rows if row.metric == "tied"][-1]
    assert findings.change(card, tied) == "fewer"
    assert of_change < 100 * abs(tied.diff) < of_shares
    assert "▲" not in findings.small_print(simdom.card("mexico", matches=200, **QUICK)._data, EN)


def test_long_matches_loosen_only_the_better_pairs_share_and_the_card_says_so(monkeypatch):
    monkeypatch.setattr(studies_card._UnevenPart, "brisk_seconds", 0)
    card = simdom.card("spain", **QUICK)
    table = card.table().set_index("metric").drop("deals_per_match")
    margins = (table.high - table.low) / 2
    assert 0.005 < margins.pop("better_pair_match_share") <= card.to_dict()["precision"] <= 0.0071
    assert margins.max() <= 0.005


def test_a_change_of_set_comes_first_and_a_wiped_score_explains_the_shutouts():
    card = simdom.card(["jamaica", "cuba"], matches=200, **QUICK)._data
    assert findings.sides(card, EN)[1].rules.startswith(f"Cuba: {EN('names.change.tile_set.double_nine')}")
    rows = {row.subject.name: row for group in findings.row_groups(card, EN).values() for row in group}
    assert (rows["shutout"].cells[0].value, rows["shutout"].note) == (1, "A lost deal wipes the score")


def test_shutouts_that_a_rule_defines_away_do_not_head_the_card():
    card = simdom.card(["mexico", "jamaica"], matches=2000, **QUICK)._data
    assert findings.row_groups(card, EN)["What changes"][-1].subject.name == "shutout"
    assert "shutout" not in findings.title(card, EN)


@pytest.mark.parametrize(("target", "said"), [(103, "get a little rarer"), (200, "get rarer")])
def test_a_title_says_when_a_change_is_small(target, said):
    variants = ["cuba", simdom.Rules.preset("cuba").replace(target=target)]
    assert f"shutouts {said}" in simdom.card(variants, "heavy", seed=1).text()


def test_a_change_of_region_is_a_list_and_a_sentence_of_its_own():
    card = simdom.card(["mexico", "dominican"], matches=200, **QUICK)._data
    today, proposal = findings.sides(card, EN)
    assert (today.changes, proposal.name, len(proposal.changes)) == ((), "Dominican Republic", 8)
    assert {*proposal.changes} <= {own.get_text() for own in page.image(card, EN)().axes[0].texts}
    game, verdict, *_ = findings.sentences(card, EN)
    assert game == "Today's game is partnership dominoes in Mexico."
    assert verdict.startswith("In the Dominican Republic, ")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_several_changes_to_one_game_fit_as_a_list(lang):
    rules = ["sudan", Rules.preset("sudan").replace(target=101, tie="opener", pass_bonus=5)]
    card = simdom.card(rules, matches=200, **QUICK)._data
    assert len(findings.sides(card, Language(lang))[1].changes) == 3
    assert_fits(card, lang)


def assert_fits(data, lang):
    image = page.image(data, Language(lang))
    assert_legible(image)
    width, height = image().get_size_inches()
    assert 0.7 <= height / width <= 1.5


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_long_and_hostile_names_stay_whole_and_stay_text(count):
    names = ["Peña <b> $5 and $6", "W" * 200, "Los del jueves " * 12 + "{x}", "=1+1"][:count]
    card = simdom.card(
        dict(zip(names, ["mexico", "quinientos", "brazil", "kozel"], strict=False)), matches=2000, **QUICK
    )
    for lang in LANGUAGES:
        assert_fits(card._data, lang)
    drawn = "".join(
        "".join(ElementTree.fromstring(page.image(card._data, EN).files(["svg"])["svg"]).itertext()).split()
    )
    assert all(name.replace(" ", "") in drawn for name in names)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_presets_name_and_changes_fit(longer, lang):
    """On one card's figures, since it is the words that differ."""
    data = longer._data
    for both in zip(PRESETS[::2], PRESETS[1::2], strict=True):
        labels = dict(zip(data.rules_by_label, both, strict=True))
        variants, rows = (
            [LabelledRules(own, Rules.preset(own)) for own in both],
            [replace(row, variant=labels[row.variant]) for row in data.rows],
        )
        assert_fits(replace(data, variants=variants, rows=rows), lang)


def test_the_command_writes_a_new_image_and_prints_what_repeats_it(simdom_command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "club.toml").write_text('extends = "sudan"\nname = "Peña $5"\ntie = "opener"\n', "utf-8")
    (tmp_path / "dominoes-card.png").write_text("mine")
    done = simdom_command("card", "club.toml", "club.toml,target=30", "--bots", "heavy", "--matches", 900)
    assert "seed" in done.err
    assert simdom_command(*shlex.split(done.out.splitlines()[-1])[1:]).out == done.out
    assert (tmp_path / "dominoes-card.png").read_text() == "mine"
    assert (tmp_path / "dominoes-card-2.png").read_bytes() == (tmp_path / "dominoes-card-3.png").read_bytes()


@pytest.mark.parametrize(("name", "start"), [("a.png", b"\x89PNG"), ("a.SVG", b"<?xml"), ("a.pdf", b"%PDF")])
def test_an_image_replaces_only_an_earlier_card(longer, tmp_path, name, start):
    for _ in range(2):
        assert longer.report(tmp_path / name).read_bytes().startswith(start)
    (tmp_path / name).write_text("mine")
    with pytest.raises(simdom.SimdomError, match="not a card that simdom made"):
        longer.report(tmp_path / name)


def test_its_report_is_drawn_again_from_its_results(longer, simdom_command, tmp_path):
    longer.report(tmp_path / "first", compact=True)
    assert (
        simdom_command("report", tmp_path / "first", "--out", tmp_path / "again", "--compact", "--json").json
        == longer.to_dict()
    )
    first, again = ((tmp_path / own / "charts" / "card.svg").read_bytes() for own in ("first", "again"))
    assert first == again
    own = Figure()
    assert longer.plot(ax=own.add_subplot()) is own


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("fid fid fid fid fid", "up to 4"),
        ("--bots tuned,random", "one bot"),
        ("--method play --deals 100", "about matches"),
        ("standard,min_entry=9000", "matches that end"),
        ("--out card.jpg", ".png, .svg or .pdf"),
        ("--name a --name b", "more names"),
    ],
)
def test_what_no_card_can_answer_is_refused(simdom_command, arguments, said):
    done = simdom_command("card", *arguments.split())
    assert (done.code, done.out) == (2, "")
    assert said in done.err
