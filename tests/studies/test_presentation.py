"""The keys that shape a study's report, and the index over several."""

import re

import pytest

import simdom
from simdom.language import Language
from simdom.questions.pages import chart_of

STUDY = """question = { en = "Capicúas?", es = "¿Capicúas?" }
advice = { en = "Pay it.", es = "Págala." }
seed = 1
matches = 300
bots = "random"

[[section]]
compare = ["standard", { capicua_bonus = 100 }]
measures.finish = "capicua"
wording.finish.label = { en = "Fine finishes", es = "Buenos finales" }
wording.finish.claim = { en = "a capicúa ends {x} {sic}", es = "acaban en capicúa {x}" }
metrics = ["finish", "blocked"]
answer = "range"
charts = "measure-1"

[[section]]
tournament = ["random", "heavy", "partner"]
charts = ["estimates", "matrix"]
headline = 1
"""


def written(folder, name, text=STUDY):
    (folder / f"{name}.toml").write_text(text, "utf-8")
    return folder / f"{name}.toml"


@pytest.fixture
def report(tmp_path, blank_charts):
    simdom.study(written(tmp_path, "s"), out=tmp_path / "run").report(tmp_path / "r", compact=True)
    return (tmp_path / "r" / "README.md").read_text("utf-8")


def test_the_chosen_sentences_open_the_report_and_the_advice_follows(report):
    _, answer, advice, heading = report.split("\n\n")[:4]
    assert answer.startswith("**Club players come first")
    assert (advice, heading[:3]) == ("What to do: Pay it.", "## ")


def test_only_the_chosen_charts_and_their_tables_are_written(report, tmp_path):
    assert re.findall(r"charts/(.*)\.svg", report) == ["1-measure-1", "2-estimates", "2-matrix"]
    assert re.findall(r"tables/(.*)\.csv", report) == ["1-measure-1", "2-tournament"]
    assert len(list((tmp_path / "r" / "charts").iterdir())) == 3 * len(("en", "es"))


def test_a_short_report_keeps_its_cautions_and_definitions(report):
    assert "\nThese bots play the same way however a deal is scored" in report
    assert "“Fine finishes” is defined as: capicua." in report


def test_a_measure_is_said_in_the_authors_words(report):
    assert re.search(r"a capicúa ends [\d. to]+ deals in 100 \{sic\}", report)


@pytest.mark.parametrize("source", ["run", "r"])
def test_the_report_is_redrawn_the_same(report, simdom_command, tmp_path, source):
    done = simdom_command("report", tmp_path / source, "--out", tmp_path / "again", "--compact")
    assert done.code == 0, done.err
    assert (tmp_path / "again" / "README.md").read_text("utf-8") == report


@pytest.mark.parametrize(("lang", "english", "spanish"), [("en", "", ".es"), ("es", ".en", "")])
def test_the_index_is_in_each_language_with_a_chart_for_each_study(
    simdom_command, tmp_path, lang, english, spanish
):
    files = written(tmp_path, "a"), written(tmp_path, "b", "place = 1\n" + STUDY)
    done = simdom_command("study", *files, "--report", tmp_path / "r", "--compact", "--lang", lang)
    assert done.code == 0, done.err
    for code, suffix, advice in (("en", english, "Pay it."), ("es", spanish, "Págala.")):
        index = (tmp_path / "r" / f"README{suffix}.md").read_text("utf-8")
        assert re.findall(r"charts/(.*)\.svg", index) == [f"b-{code}", f"a-{code}"]
        assert index.count(advice) == 2
        assert all((tmp_path / "r" / target).exists() for target in re.findall(r"\]\((.*)\)", index))
    assert "Buenos finales" in (tmp_path / "r" / "charts" / "a-es.svg").read_text("utf-8")


def test_the_opening_answer_names_the_same_players_once(tmp_path):
    section = '[[section]]\ncompare = ["{}"]\nmetrics = "blocked"\nheadline = 1\n'
    text = 'question = "Blocks?"\nseed = 1\ndeals = 300\nbots = "random,random:mistakes=0.5"\n'
    study = simdom.study(written(tmp_path, "s", text + section.format("fid") + section.format("standard")))
    first, second = study.report(tmp_path / "r", compact=True).read_text("utf-8").split("\n\n")[1:3]
    assert first.startswith("**Between random players, with the second pair slipping on 50 moves in 100, the")
    assert second.startswith("**The line is blocked")


def test_the_opening_answer_names_the_players_after_a_sentence_on_several(tmp_path):
    section = '[[section]]\ncompare = {}\nmetrics = "blocked"\nanswer = "range"\nheadline = 1\n'
    text = 'question = "Blocks?"\nseed = 1\ndeals = 300\nlineups = ["random", "heavy"]\n'
    text += section.format('["fid"]') + section.format('["fid", "standard"]')
    report = simdom.study(written(tmp_path, "s", text)).report(tmp_path / "r", compact=True)
    assert report.read_text("utf-8").split("\n\n")[2].startswith("**Between beginners, the line is blocked")


def answers(simdom_command, tmp_path, section):
    text = f'question = "Blocks?"\nseed = 1\ndeals = 20_000\n[[section]]\n{section}'
    return " ".join(simdom_command("study", written(tmp_path, "s", text), "--jobs", 1).out.split())


def test_the_levels_of_play_agree_only_if_they_do_on_every_figure(simdom_command, tmp_path):
    section = 'compare = ["standard", "fid"]\nlineups = ["random", "partner"]\nanswer = "range"\n'
    said = answers(simdom_command, tmp_path, section + 'metrics = ["redealt", "blocked"]')
    assert re.search("It depends on who plays: [^.]* blocked", said)


def test_a_narrow_lead_is_not_rounded_to_a_half():
    leads = simdom.tournament(
        ["partner:lead=suit", "partner:lead=double"], rules="fid", deals=300_000, seed=1, jobs=1
    )
    assert re.search(r"wins 50\.\d deals", chart_of(leads._data, Language(), "estimates").title)


def test_players_who_ignore_a_rule_are_said_to_change_nothing(simdom_command, tmp_path):
    section = 'vary.block_winner = ["team", "duel"]\nlineups = ["partner", "adept"]\nmetrics = "blocked"'
    assert "nothing changes between club players" in answers(simdom_command, tmp_path, section)
