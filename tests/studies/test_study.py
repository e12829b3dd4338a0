import json
import re
from pathlib import Path

import pytest

import simdom
from tests.marks import slow

ROOT = Path(__file__).parents[2]
STUDIES = sorted((ROOT / "experiments").glob("*.toml"))
LONGEST = (
    "adapting",
    "an-evening",
    "bonuses",
    "bot-ladder",
    "luck-and-skill",
    "regional-rules",
    "stronger-play",
)
GOOD = """question = "Ties?"
seed = 1
matches = 200
bots = "random"

[[section]]
compare = ["standard", { extends = "mexico", tie = "blocker", name = "ours" }]

[[section]]
tournament = ["random", "heavy"]
deals = 100
"""


@pytest.mark.parametrize(
    "path",
    [slow(own) if own.stem in LONGEST else own for own in STUDIES],
    ids=lambda path: path.stem,
)
def test_each_published_study_runs_and_reads_in_both_languages(simdom_command, path):
    from simdom.language import Language
    from simdom.questions.pages import page_of
    from simdom.questions.reading import result_from_dict

    document = simdom_command("study", path, "--quick", "--jobs", 1, "--json").json
    english, spanish = (page_of(result_from_dict(document), Language(code)) for code in ("en", "es"))
    assert len(english.answer) >= 1
    assert english.title != spanish.title
    named = [f"{at}-{name}" for at, own in enumerate(document["sections"], 1) for name in own["charts"]]
    assert [chart.name for chart in english.charts] == named
    assert all(text.keys() == {"en", "es"} for text in (document["question"], document["advice"]))
    assert not re.search(r"\d\d", " ".join(document["advice"].values()))


@pytest.mark.parametrize("path", STUDIES, ids=lambda path: path.stem)
def test_each_published_report_is_of_its_study_as_it_stands(path):
    from simdom.questions.study.plan import read_study
    from simdom.version import ENGINE_VERSION

    study, published = (
        read_study(path),
        json.loads((ROOT / "reports" / path.stem / "results.json").read_bytes()),
    )
    assert (published["seed"], published["question"], published["quick"]) == (
        study.seed,
        study.about.question,
        False,
    )
    assert (published["advice"], published["note"]) == (study.about.advice, study.about.note)
    for section, own in zip(study.sections, published["sections"], strict=True):
        assert own["result"]["engine_version"] == ENGINE_VERSION
        assert section.about.is_asked or own["result"]["count"] == section.amount.count
    assert (ROOT / "reports" / path.stem / "README.es.md").exists()


ASKED = """question = { en = "Longer?", es = "¿Más larga?" }
seed = 1

[[section]]
card = ["standard", { target = 150 }]
bots = "heavy"
precision = 0.05
"""


@pytest.mark.usefixtures("blank_charts")
def test_a_section_is_the_card_that_it_asks_for_and_is_stored_and_reported_in_both_languages(tmp_path):
    (tmp_path / "s.toml").write_text(ASKED, "utf-8")
    simdom.study(tmp_path / "s.toml", out=tmp_path / "run", jobs=1)
    stored = simdom.load(tmp_path / "run")
    alone = simdom.card(["standard", simdom.Rules(target=150)], "heavy", precision=0.05, seed=1, jobs=1)
    assert stored.sections[0].table().estimate.tolist() == alone.table().estimate.tolist()
    stored.report(tmp_path / "report", compact=True)
    english, spanish = (
        (tmp_path / "report" / own).read_text("utf-8") for own in ("README.md", "README.es.md")
    )
    assert (english.startswith("# Longer?"), spanish.startswith("# ¿Más larga?")) == (True, True)


def test_an_order_names_only_what_holds_under_every_lineup(tmp_path):
    """A longer match favours the better pair, so the order turns over when that pair is named second."""
    answers = []
    for second in ("partner,heavy", "random,partner"):
        (tmp_path / "s.toml").write_text(
            f"""question = "Order?"
            seed = 1
            matches = 3000
            lineups = ["partner,random", "{second}"]
            [[section]]
            vary.target = [10, 100, 400]
            metrics = "team0_match_share"
            answer = "order"
            """
        )
        answers.append(" ".join(repr(simdom.study(tmp_path / "s.toml", jobs=1)).split()))
    agreed, parted = answers
    assert re.search(
        r"more matches with a target of 400 than .* fewer matches with a target of 10 than", agreed
    )
    assert re.search(
        r"no game stays ahead .* With a target of 10 and .* of 400, it is more with some", parted
    )


def test_a_section_is_the_comparison_that_it_describes(tmp_path):
    (tmp_path / "s.toml").write_text(GOOD)
    first, second = simdom.study(tmp_path / "s.toml").sections
    variants = {"standard": "standard", "ours": simdom.Rules.preset("colombia")}
    assert first.table().equals(simdom.compare(variants, "random", matches=200, seed=1).table())
    assert second.table().equals(simdom.tournament(["random", "heavy"], deals=100, seed=1).table())


@pytest.mark.usefixtures("blank_charts")
def test_several_studies_get_an_index(simdom_command, tmp_path):
    for name in ("one", "Más dos"):
        (tmp_path / f"{name}.toml").write_text(GOOD)
    done = simdom_command(
        "study", *sorted(tmp_path.glob("*.toml")), "--report", tmp_path / "r", "--compact", "--json"
    )
    assert list(done.json["studies"]) == ["mas-dos", "one"]
    index = (tmp_path / "r" / "README.md").read_text("utf-8")
    assert "## Ties?\n\nBetween random players" in index
    assert "(one/README.md)" in index
    assert not (tmp_path / "r" / "README.es.md").exists()
    assert not list((tmp_path / "r").rglob("_manifest.json"))


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (
            "matches = 200",
            "matchs = 200",
            'line 3, key "matchs": "matchs" is not a key here. Did you mean "matches"',
        ),
        ("matches = 200", "matches = 0", 'line 3, key "matches"'),
        ('"blocker"', '"blokker"', 'line 7, section 1, key "compare": tie = "blokker"'),
        ('"heavy"]', '"hevy"]', 'line 10, section 2, key "tournament"'),
        ("deals = 100", "deals = 100\nmatches = 5", "not both"),
        ("deals = 100", 'metrics = "blocked"', 'section 2, key "metrics"'),
        ("deals = 100", 'compare = ["fid"]', "exactly one of"),
        ('tournament = ["random", "heavy"]\ndeals = 100', 'explain = ["fid"]', "two sets of rules"),
        ('tournament = ["random", "heavy"]', 'find = "fid"', 'section 2, key "deals"'),
        ('bots = "random"', 'bots = "random"\nlineups = ["heavy"]', "not both"),
        ('question = "Ties?"', "", "needs a question"),
        ('question = "Ties?"', "question = 3", "text in quotes"),
        ('name = "ours" }]', 'name = "ours" }]\nanswer = "fairst"', 'Did you mean "fairest"'),
        ('name = "ours" }]', 'name = "ours" }]\nmetrics = "blocked"\nanswer = "fairest"', "even at 50%"),
        ("deals = 100", 'charts = "estimate"', 'Did you mean "estimates"'),
        ('name = "ours" }]', 'name = "ours" }]\nmetrics = "tied"\ncharts = "blocked"', "not a chart of this"),
        ("deals = 100", "headline = true", "a whole number"),
        ("seed = 1", "place = 0", 'line 2, key "place"'),
        ('name = "ours" }]', 'name = "ours" }]\nwording.x.label = "X"', "own measures"),
        (
            'name = "ours" }]',
            'name = "ours" }]\nmeasures.x = "capicua"\nwording.x = "X"',
            "label and a claim",
        ),
        (
            'name = "ours" }]',
            'name = "ours" }]\nmeasures.x = "capicua"\nwording.x = { label = "X", claim = "often" }',
            "needs one {x}",
        ),
    ],
)
def test_a_mistake_is_named_by_its_key_before_anything_runs(simdom_command, tmp_path, old, new, said):
    (tmp_path / "s.toml").write_text(GOOD.replace(old, new))
    done = simdom_command("study", tmp_path / "s.toml", "--out", tmp_path / "out")
    assert (done.code, done.out) == (2, "")
    assert said in done.err
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("path", [None, 3, ["a.toml"]])
def test_what_is_no_path_is_refused(path):
    with pytest.raises(simdom.SimdomError, match="path is needed"):
        simdom.study(path)


def test_a_bot_may_be_in_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "mine.py").write_text("import simdom\nfirst = simdom.bot(lambda view, rng: view.legal[0])")
    (tmp_path / "s").mkdir()
    study = 'question = "?"\nbots = "~/mine.py:first"\ndeals = 5\n[[section]]\ncompare = ["mexico"]'
    (tmp_path / "s" / "s.toml").write_text(study)
    assert simdom.study(tmp_path / "s" / "s.toml", jobs=1).sections[0].to_dict()["count"] == 5
