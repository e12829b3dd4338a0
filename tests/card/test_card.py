import re
import shlex
from xml.etree import ElementTree

import pytest
from matplotlib.figure import Figure
from msgspec.structs import replace

import simdom
from simdom.language import LANGUAGES, Language
from simdom.questions.card import at_large, page
from simdom.questions.card.result import QUESTIONS
from simdom.questions.compare.result import LabelledRules
from simdom.rules import PRESETS, Rules
from tests.report.legibility import assert_legible

QUICK = {"bots": "heavy", "seed": 1, "jobs": 1}
LONGER = ["sudan", Rules.preset("sudan").replace(target=101)]
EN = Language()


def drawn(card, lang="en"):
    return [" ".join(own.get_text().split()) for own in card.plot(lang=lang).axes[0].texts]


def numbers(text):
    return [float(own) for own in re.findall(r"\d+(?:\.\d+)?", text)]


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


def test_a_change_of_target_leads_with_the_length_of_a_match(longer):
    today, proposed = longer.table().query("metric == 'deals_per_match'").estimate
    assert numbers(page.title(longer._data, EN)) == pytest.approx([101, proposed, today], abs=0.5)
    assert longer.occasions().empty


def test_two_identical_variants_say_that_nothing_changes():
    card = simdom.card(["standard", "venezuela"], **QUICK)
    assert page.title(card._data, EN) == "Nothing changes: the rules are the same"
    assert not re.search("[▲▼]", "".join(drawn(card)))


def test_a_small_sample_is_never_called_no_change():
    card = simdom.card(["standard", Rules(tie="blocker")], matches=30, **QUICK)
    assert "too rare to judge" in page.title(card._data, EN)
    changes = {row.metric: at_large.change(card._data, row) for row in card._data.rows}
    # The same tiles are played under both rules, so even 30 matches pin the blocks.
    assert changes == dict.fromkeys(QUESTIONS, "unclear") | {"blocked": "slight"}
    assert "too few games" in card.text()


def test_one_metric_of_many_that_moved_by_chance_is_not_marked():
    rules = ["fid", Rules.preset("fid").replace(first_opener="draw", next_opener="winner")]
    card = simdom.card(rules, matches=30, **QUICK | {"seed": 28})
    assert [row.metric for row in card._data.rows if card._data.moves(row)] == ["better_pair_match_share"]
    assert at_large.changed(card._data, EN) == []


def test_the_foot_has_one_margin_and_no_seed():
    card = simdom.card(["mexico", "dominican"], matches=5000, **QUICK | {"seed": 4321})
    foot, shares = page.small_print(card._data, EN), card.table().query("metric in @QUESTIONS[1:]")
    (margin,) = re.findall(r"±([\d.]+)", foot)
    assert 0 <= float(margin) - 50 * (shares.high - shares.low).max() < 1
    assert "real players" in foot
    assert "4321" not in " ".join(drawn(card)).replace(",", "")
    assert page.command(card._data, EN).endswith("--seed 4321")


def test_long_matches_loosen_only_the_better_pairs_share_and_the_card_says_so(monkeypatch):
    monkeypatch.setattr("simdom.questions.card.plan._BRISK_SECONDS", 0)
    card = simdom.card("spain", **QUICK)
    table = card.table().set_index("metric").drop("deals_per_match")
    margins = (table.high - table.low) / 2
    assert 0.005 < margins.pop("better_pair_match_share") <= card.to_dict()["precision"] <= 0.0071
    assert margins.max() <= 0.005


def test_regions_go_by_name_with_the_rules_that_account_for_the_title():
    card = simdom.card(["mexico", "dominican", "cuba", "jamaica"], matches=400, **QUICK)
    lengths, title = card.table().query("metric == 'deals_per_match'").estimate, page.title(card._data, EN)
    assert numbers(title) == pytest.approx(sorted(lengths), abs=0.5)
    assert all(name in title for name in ("Mexico", "Dominican Republic", "Cuba", "Jamaica"))
    image = " ".join(drawn(card))
    assert not re.search(r"\b[Tt]oday|\b[BCD]\b|more changes|[Pp]oints (in )?a deal", image + card.text())
    assert {Rules.preset(own).target for own in card._data.rules_by_label} <= {*numbers(image)}


def test_shutouts_that_a_rule_defines_away_do_not_head_the_card():
    card = simdom.card(["mexico", "jamaica"], matches=2000, **QUICK)
    assert "score nothing" not in page.title(card._data, EN) + card.text()


def test_the_text_says_what_a_named_proposal_is():
    card = simdom.card({"Club": Rules(), "Ana's idea": Rules(target=150)}, matches=50, **QUICK)
    assert "150" in card.text()


@pytest.mark.parametrize("lang", LANGUAGES)
def test_several_changes_to_one_game_fit(lang):
    rules = ["sudan", Rules.preset("sudan").replace(target=101, tie="opener", pass_bonus=5)]
    assert_fits(simdom.card(rules, matches=200, **QUICK)._data, lang)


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
    written = "".join(
        "".join(ElementTree.fromstring(page.image(card._data, EN).files(["svg"])["svg"]).itertext()).split()
    )
    assert all(name.replace(" ", "") in written for name in names)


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
