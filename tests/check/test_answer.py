"""What `check` gives, says and draws."""

import io
import json
import shlex

import pandas as pd
import pytest

import simdom
from simdom.language import Language
from simdom.questions.check import page, plan
from simdom.questions.reading import result_from_dict
from simdom.rules import PRESETS
from tests.check.seasons import EXAMPLES, SEASON, SHEETS, checked, played
from tests.marks import slow
from tests.report.legibility import assert_legible


@pytest.fixture
def small_sample(monkeypatch):
    """For a test that looks at no range."""
    monkeypatch.setattr(plan, "_MOST_DEALS", 5000)


def test_the_sample_has_its_known_figures():
    answer = checked()
    table = answer.table()
    assert table.observed.to_dict() == pytest.approx(
        {
            "shutout": 12 / 120,
            "loser_score": 99.717,
            "winner_score": 225.608,
            "deals_per_match": 7.217,
            "first_opener_match_share": 59 / 120,
        },
        abs=5e-4,
    )
    assert ([*table], {*table.n}, {*table.verdict}) == (
        ["observed", "n", "low", "high", "verdict"],
        {120},
        {"usual"},
    )
    assert (answer.pace, answer.luck > 0.05, len(answer.left_out)) == (3, True, 0)
    assert [*answer.ratings()] == ["name", "matches", "won", "share", "low", "high"]
    assert answer.ratings()[["matches", "won"]].sum().tolist() == [240, 120]
    assert [*answer.matches.line] == [*range(2, 122)]
    assert (answer.matches.time == pd.to_datetime(pd.read_csv(SEASON).time)).all()
    assert "The openers won 59 of 120" in answer.text()
    assert 'simdom find dominican --pace 3 --need "minutes <= 30"' in answer.text()


def test_partners_who_never_part_are_rated_as_the_pair_that_they_are():
    by_pair, by_player = checked().ratings(), checked(SHEETS / "partidas.csv").ratings()
    assert by_player.name[0] == "Ana & Cruz"
    pd.testing.assert_frame_equal(by_pair.iloc[:, 1:], by_player.iloc[:, 1:], atol=1e-4)


def test_an_unusual_table_says_how_and_does_not_choose_the_cause():
    sheet = played(simdom.Rules(scoring="all"), "tuned", 150)[["score_a", "score_b"]].clip(upper=100)
    answer = simdom.check(sheet, seed=1, jobs=1)
    assert ([*answer.table().index], answer.luck, answer.pace) == (["shutout", "loser_score"], None, None)
    assert answer.ratings().empty
    assert "150 matches are unusual for these rules, with many shutouts" in answer.text()
    assert "The rules, a gap in skill or the computer's" in answer.text()
    assert "always the target" in repr(answer)
    assert_legible(page.image(answer._data, Language("es")))


@pytest.mark.usefixtures("small_sample", "blank_charts")
def test_the_printed_command_repeats_it_and_the_report_is_redrawn(simdom_command, tmp_path):
    sheet = tmp_path / "my club.csv"
    sheet.write_text((SHEETS / "with-bad-rows.csv").read_text().replace("Home score", "Reds' pips"))
    options = ["--rules", "dominican,tie=opener", "--column", "score_a=Reds' pips", "--lang", "es"]
    first = simdom_command("check", sheet, *options, "--jobs", 1, "--out", tmp_path / "one")
    assert "tan pocas dicen poco" in first.out
    assert "la línea 3: nadie llega a la meta" in first.err
    words = shlex.split(first.out.splitlines()[-1])[1:]
    again = simdom_command(*words, "--jobs", 1, "--json", "--out", tmp_path / "two")
    assert again.json == json.loads((tmp_path / "one" / "results.json").read_text("utf-8"))
    assert again.json["sheet"]["columns"]["score_a"] == "Reds' pips"
    assert [*pd.read_csv(tmp_path / "one" / "tables" / "left-out.csv").line] == [3, 4, 5, 7]
    assert simdom_command("report", tmp_path / "one").code == 0


@pytest.mark.usefixtures("small_sample")
def test_names_stay_text(tmp_path):
    names = ["=1+1", r"<b>$\frac$ {x}" + " long" * 30]
    sheet = pd.DataFrame([[*names, 107, 58, ""]] * 12, columns=["Home", "Away", "Us", "Them", "<i>"])
    answer = simdom.check(io.BytesIO(sheet.to_csv(index=False).encode()), seed=1, jobs=1)
    html = answer.report(tmp_path).read_text("utf-8")
    assert ("<b>$" in html, "<i>" in html, "&lt;b&gt;$" in html) == (False, False, True)
    for table in ("ratings", "matches"):
        assert "'=1+1" in (tmp_path / "tables" / f"{table}.csv").read_text("utf-8")
    assert "The best pair is =1+1" in answer.text()
    assert answer.to_dict()["sheet"]["unused"] == ["<i>"]


@pytest.mark.parametrize("lang", ["en", "es"])
def test_the_image_is_legible_and_survives_json(lang):
    stored = result_from_dict(json.loads(json.dumps(checked().to_dict())))
    assert page.sentences(stored, Language(lang)) == page.sentences(checked()._data, Language(lang))
    assert_legible(page.image(stored, Language(lang)))


@pytest.mark.usefixtures("small_sample")
@pytest.mark.parametrize("preset", ["jamaica", *(slow(own) for own in PRESETS if own != "jamaica")])
def test_each_preset_has_an_answer(preset):
    answer = simdom.check(played(preset, "tuned", 40).assign(pair_a="N", pair_b="S"), preset, seed=1, jobs=1)
    assert (len(answer.matches), len(answer.left_out)) == (40, 0)
    assert_legible(page.image(answer._data, Language("es")))


def test_each_command_names_the_other(simdom_command, tmp_path):
    pd.read_csv(SEASON).to_excel(tmp_path / "season.xlsx")
    (tmp_path / "odd.csv").write_text("Reds,Blues\n207,58\n")
    for sheet in (SEASON, *SHEETS.iterdir(), *tmp_path.iterdir()):
        done = simdom_command("replay", sheet)
        assert (done.code, "simdom check" in done.err) == (2, True), sheet
    for deal in EXAMPLES.rglob("*.txt"):
        done = simdom_command("check", deal, "--out", tmp_path / "check.png")
        assert (done.code, "simdom replay" in done.err) == (2, True), deal
    assert "simdom check" not in simdom_command("replay", EXAMPLES / "bad-false-pass.txt").err


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ("Us", "columns must be"),
        ({"scor_a": "Us"}, '"score_a"'),
        ({"score_a": "a", "points_b": "b"}, "not both"),
    ],
)
def test_columns_are_roles_and_headings(columns, message):
    with pytest.raises(simdom.SimdomError, match=message):
        simdom.check(SEASON, columns=columns)


@pytest.mark.usefixtures("small_sample")
def test_a_chance_of_winning_says_that_it_leaves_out_draws():
    results = [("A", other, 10, loser) for other in "BCD" for loser in (2, 7, 3, 8) * 5]
    results += [(*both, 10, 3) for both in ("BC", "CD", "DB")]
    sheet = pd.DataFrame(results, columns=["pair_a", "pair_b", "score_a", "score_b"])
    assert "average pair, leaving out drawn matches." in simdom.check(sheet, "latin-match", seed=1).text()
