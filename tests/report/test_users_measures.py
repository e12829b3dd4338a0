"""Reports on a user's own measures, most of them added by hand to results played without them."""

import csv
import re
import shlex
from functools import cache
from xml.etree import ElementTree

import pytest
from matplotlib.text import Text
from msgspec.structs import replace

import simdom
from simdom.language import Language
from simdom.questions.compare.rows import BreakdownRow
from simdom.questions.pages import chart_of, page_of
from simdom.questions.publish import to_csv
from simdom.questions.reading import result_from_dict
from simdom.questions.result import Result
from simdom.questions.run.result import LevelRow
from simdom.report.formats.markdown import to_markdown
from simdom.report.page import Code
from simdom.results.figures import Measured
from simdom.results.measures import MeasureInfo
from tests.report.legibility import assert_legible

HOSTILE = "../<b>{x}</b> $5 (a) [red]É|metrics.tied"
STRONG = "opener_share where lead_suit_held >= 4"
MEASURES = {
    "strong lead": MeasureInfo(is_share=True, fair=0.5, side="opener", definition=STRONG),
    "Strong Lead": MeasureInfo(is_share=False, definition="-opener_net"),
    HOSTILE: MeasureInfo(is_share=True, definition="capicua where <function late>"),
    "never": MeasureInfo(is_share=False, counts="matches", definition="match_deals where match_margin < 0"),
}
FIGURES = {
    "strong lead": Measured(0.612, 0.004, 0.604, 0.62, 1234),
    "Strong Lead": Measured(-3.21456, 0.001, -3.21656, -3.21256, 5000),
    HOSTILE: Measured(0.2, 0.01, 0.18, 0.22, 800),
    "never": Measured(None, None, None, None, 0),
}
BREAKDOWNS = {
    "by suit": MeasureInfo(is_share=True, fair=0.5, definition="opener_share by lead_suit_held"),
    "close?": MeasureInfo(is_share=False, counts="matches", definition="match_deals by match_margin < 10"),
    "halves": MeasureInfo(is_share=False, definition="opener_net by opener_share"),
    "words": MeasureInfo(is_share=True, definition="blocked by <function kind>"),
    "empty": MeasureInfo(is_share=True, definition="blocked where deal < 0 by deal"),
}
LEVELS = {
    "by suit": [1, 2, 3],
    "close?": [False, True],
    "halves": [0.0, 0.5],
    "words": ["out", "=1+1"],
    "empty": [],
}


def figures(by, place):
    value = 0.4 + place / 10 if BREAKDOWNS[by].is_share else 5.0 * place - 2
    return {"estimate": value, "se": 0.01, "low": value - 0.02, "high": value + 0.02, "n": 100}


def stored(result):
    return result_from_dict(result.to_dict())


@cache
def run():
    plain = simdom.simulate("fid", "random", matches=300, seed=1, jobs=1)._data
    rows = {by: [LevelRow(level=own, **figures(by, i)) for i, own in enumerate(LEVELS[by])] for by in LEVELS}
    return stored(
        replace(
            plain,
            summary=plain.summary | FIGURES,
            breakdowns=plain.breakdowns | rows,
            measures=plain.measures | MEASURES,
            breakdown_measures=plain.breakdown_measures | BREAKDOWNS,
        )
    )


@cache
def comparison(is_sweep=False):
    """Each measure takes the place of a built-in metric. "never" is met under the first variant alone."""
    asked = {"metrics": ["opener_deal_share", "points_per_deal", "blocked", "deals_per_match", "tied"]}
    asked |= {"matches": 300, "seed": 1, "jobs": 1}
    if is_sweep:
        plain = simdom.sweep("fid", {"tie": ["none", "opener"], "target": [50, 100]}, "random", **asked)._data
    else:
        plain = simdom.compare(["fid", "mexico"], "random", **asked)._data
    names = dict(zip(plain.metrics, MEASURES, strict=False))
    unmet = dict.fromkeys(("estimate", "low", "high", "diff", "diff_low", "diff_high", "verdict"))

    def renamed(rows):
        return [replace(row, metric=names.get(row.metric, row.metric)) for row in rows]

    return stored(
        replace(
            plain,
            rows=[
                replace(row, **unmet, n=0, note="undefined") if row.metric == "never" and row.verdict else row
                for row in renamed(plain.rows)
            ],
            interactions=renamed(plain.interactions),
            metrics=[*MEASURES, "tied"],
            focus=[*MEASURES, "tied"],
            matters={names.get(metric, metric): size for metric, size in plain.matters.items()},
            set_matters=["strong lead", HOSTILE],
            breakdowns=plain.breakdowns
            | {
                by: [
                    BreakdownRow(variant.label, "random", level=level, **figures(by, place), of=300)
                    for variant in plain.variants
                    for place, level in enumerate(LEVELS[by])
                ]
                for by in LEVELS
            },
            measures=plain.measures | MEASURES,
            breakdown_measures=plain.breakdown_measures | BREAKDOWNS,
        )
    )


def page(result, lang="en"):
    return page_of(result, Language(lang))


def table(result, name, lang="en"):
    return next(own for own in page(result, lang).tables if own.name == name)


def test_each_has_a_row_in_a_runs_summary():
    rows = {name: cells for own in ("summary", "averages") for name, *cells in table(run(), own).rows}
    assert [rows[name] for name in MEASURES] == [
        ["61%", "60% to 62%"],
        ["-3.2", "-3.3 to -3.2"],
        ["20%", "18% to 22%"],
        ["undefined", "undefined"],
    ]
    assert all(name in repr(Result(run())) for name in MEASURES)


def test_a_chart_is_chosen_by_the_exact_name_and_stands_alone():
    share, mean = (chart_of(run(), Language(), "estimates", metric=name) for name in list(MEASURES)[:2])
    assert (share.name, share.title) == ("measure-1", "“strong lead” comes to 61%")
    assert (mean.name, mean.title) == ("measure-2", "“Strong Lead” comes to -3.2")
    assert share.footer.endswith(f"“strong lead” is defined as: {STRONG}. Deals counted: 1,234.")


@pytest.mark.parametrize(
    ("lang", "yes_no", "halves"), [("en", ["no", "yes"], ["0", "0.5"]), ("es", ["no", "sí"], ["0", "0,5"])]
)
def test_levels_of_every_type_are_shown_as_they_are(lang, yes_no, halves):
    levels = [[row[0] for row in table(run(), f"measure-{n}", lang).rows] for n in (5, 6, 7, 8)]
    assert levels == [["1", "2", "3"], yes_no, halves, ["out", "=1+1"]]


def test_a_breakdowns_table_says_what_it_counts():
    assert table(run(), "measure-6").headings[-1] == "Matches"
    assert table(comparison(), "measure-6").headings[-1] == "Share of matches"
    assert table(comparison(), "measure-6").rows[0] == [
        "International Federation",
        "no",
        "-2.00",
        "-2.02 to -1.98",
        "33%",
    ]


@pytest.mark.parametrize("result", [run, comparison])
def test_a_breakdown_has_a_section_and_a_table_in_the_terminal(result):
    sections = {
        own.heading: [block.name for block in own.blocks]
        for own in page(result()).sections
        if own.heading in LEVELS
    }
    assert sections == {by: [f"measure-{n}"] * 2 for n, by in enumerate(list(LEVELS)[:4], 5)}
    assert all(text in repr(Result(result())) for text in ("by suit", "close?", "=1+1"))


def test_a_condition_that_nothing_met_gets_a_note():
    empty = "No deal met the condition of “empty”, so it has no value."
    for result, note in (
        (run(), "No match met the condition of “never”, so it has no value."),
        (comparison(), "No match met the condition of “never” in Mexico, so it has no value there."),
    ):
        assert {note, empty} <= {block for block in page(result).blocks if isinstance(block, str)}
        assert note in repr(Result(result))


@pytest.mark.parametrize(
    ("lang", "opening"),
    [
        ("en", "Between random players, “strong lead” comes to "),
        ("es", "Entre jugadores al azar, «strong lead» da "),
    ],
)
def test_a_comparison_has_a_sentence_on_each_and_still_on_the_built_in(lang, opening):
    found = page(comparison(), lang)
    sentences = [*found.answer, *found.sections[0].blocks[0].items]
    assert sentences[0].startswith(opening)
    assert all(name in sentence for name, sentence in zip(MEASURES, sentences, strict=False))
    assert Language(lang)("metrics.clause.tied", x="")[1:] in sentences[len(MEASURES)]


def test_a_sweep_gives_each_the_charts_and_tables_of_any_metric():
    found = page(comparison(is_sweep=True))

    def endings(start):
        return [
            block.name.removeprefix(start)
            for block in found.charts + found.tables
            if block.name.startswith(start)
        ]

    assert endings("measure-3") == endings("tied") == ["-lines", "-grid", "-difference", "", "-interaction"]


@pytest.mark.parametrize("result", [run, comparison])
def test_the_method_defines_each_and_the_command_has_those_that_it_can(result):
    blocks = page(result()).sections[-1].blocks
    words = shlex.split(next(block.text for block in blocks if isinstance(block, Code)))
    every = MEASURES | BREAKDOWNS
    assert [words[i + 1] for i, word in enumerate(words) if word == "--measure"] == [
        f"{name} = {info.definition}" for name, info in every.items() if name not in (HOSTILE, "words")
    ]
    assert not any(HOSTILE in word for word in words)
    assert blocks[-1] == "The command cannot include “words”, which uses a Python function."
    items = [item for block in blocks for item in getattr(block, "items", ())]
    assert all(f"“{name}” is defined as: {info.definition}." in items for name, info in every.items())


@pytest.mark.parametrize("result", [run, comparison])
def test_a_name_stays_text(result):
    found = page(result(), "es")
    chart = next(chart for chart in found.charts if chart.name == "measure-3")
    assert HOSTILE in " ".join(
        " ".join(ElementTree.fromstring(chart.files(["svg"])["svg"]).itertext()).split()
    )
    assert "<b>" not in to_markdown(found)
    whole = to_csv(table(result(), "summary" if result is run else "table")).decode("utf-8-sig")
    assert HOSTILE in {row["metric"] for row in csv.DictReader(whole.splitlines())}
    for chart in found.charts:
        if chart.name in ("measure-2", "measure-3", "measure-3-difference", "measure-6"):
            assert_legible(chart)


@pytest.mark.parametrize("play", [simdom.simulate, simdom.compare])
def test_a_measure_with_levels_is_defined_noted_and_asked_for_once(play):
    rules = "fid" if play is simdom.simulate else ["fid", "mexico"]
    result = play(rules, "random", measures={"none": "points where deal < 0 by blocked"}, deals=50, seed=1)
    text = to_markdown(page(stored(result._data)))
    assert [text.count(words) for words in ("is defined as", "met the condition", "--measure")] == [1, 1, 1]


@pytest.mark.parametrize(
    ("matters", "band"), [(None, r"under 0\.\d\d?,"), ({"sum": 0.12345}, r"under 0\.12345,")]
)
def test_a_chart_rounds_the_size_that_matters_unless_it_was_given(matters, band):
    asked = {"measures": {"sum": "points"}, "matters": matters, "matches": 50, "seed": 1, "jobs": 1}
    figure = simdom.compare(["standard", "mexico"], "random", **asked).plot("differences", metric="sum")
    assert re.search(band, " ".join(text.get_text() for text in figure.findobj(Text)))
