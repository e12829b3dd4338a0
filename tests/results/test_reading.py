"""A results.json on its way in: it gives a report, or an error that names the file and the field."""

import json
import random
from pathlib import Path

import pytest

import simdom
from simdom.language import Language
from simdom.questions.pages import page_of
from simdom.questions.publish import read_results, to_csv
from simdom.questions.reading import result_from_dict
from simdom.report.formats.markdown import to_markdown
from simdom.results.first_release import first_breakdown_measures, first_measures
from simdom.rules import FIELDS
from tests.marks import slow
from tests.release.pins import unpacked

PUBLISHED = sorted((Path(__file__).parents[2] / "reports").glob("*/results.json"))
KINDS = ("run", "comparison", "sweep", "tournament", "study", "equity")
KINDS += ("replay", "written-deals", "analysis", "advice", "solution")
REMOVED = object()
WRONG = [
    REMOVED,
    None,
    True,
    -1,
    0,
    7,
    10**30,
    0.5,
    -1e29,
    1e300,
    "",
    "../x",
    "a.b",
    "deals",
    [],
    [0],
    ["x"],
    {},
]


def released(kind):
    return json.loads(unpacked(f"results/{kind}"))


def places(plain, place=()):
    """The way to every value in some JSON."""
    yield place
    if isinstance(plain, dict | list):
        for key in plain if isinstance(plain, dict) else range(len(plain)):
            yield from places(plain[key], (*place, key))


def one_of_each_field(plain, rng):
    """Of the places that differ only in an index, or in a rule's or a metric's name, one at random."""
    alike = {}
    for place in list(places(plain))[1:]:
        names = [key for key in place if isinstance(key, str) and key not in first_measures()]
        field = (*(key for key in names if key not in FIELDS), len(place))
        alike.setdefault(field, []).append(place)
    return [rng.choice(group) for group in alike.values()]


def changed(plain, place, value):
    if not place:
        return value
    copy = plain.copy()
    if len(place) == 1 and value is REMOVED:
        del copy[place[0]]
    else:
        copy[place[0]] = changed(plain[place[0]], place[1:], value)
    return copy


def outcome(plain, folder):
    """The report as Markdown, or else the error's message."""
    (folder / "results.json").write_text(json.dumps(plain))
    try:
        result = read_results(folder)
    except simdom.SimdomError as error:
        return str(error).replace(str(folder / "results.json"), "results.json")
    page = page_of(result, Language())
    json.dumps(result.to_dict(), allow_nan=False)
    assert all(map(to_csv, page.tables))
    assert all(block.name.replace("-", "_").replace("_", "").isalnum() for block in page.charts + page.tables)
    return to_markdown(page)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("tries", [1, slow(2)])
def test_any_wrong_field_gives_a_report_or_an_error(kind, tries, tmp_path):
    plain, rng = result_from_dict(released(kind)).to_dict(), random.Random(kind)
    found = [
        outcome(changed(plain, place, value), tmp_path)
        for place in one_of_each_field(plain, rng)
        for value in rng.sample(WRONG, tries)
    ]
    assert {text.split()[0] for text in found} <= {"#", "results.json,", "results.json:"}
    assert sum(text.startswith("results.json, field ") for text in found) > len(found) / 3


@pytest.mark.parametrize(
    ("kind", "place", "value", "message"),
    [
        (
            "run",
            ("summary", "tied", "low"),
            "x",
            'field summary["tied"].low: Expected `float | null`, got `str`',
        ),
        ("run", ("seed",), REMOVED, ": Object missing required field `seed`"),
        ("run", ("kind",), "walk", "field kind: This version of simdom knows no kind of result called"),
        ("run", ("rules", "tie"), "blokker", 'field rules: tie = "blokker" is not a tie rule'),
        ("run", ("cautions",), ["beware"], 'field cautions: "beware" is not known to this version'),
        ("sweep", ("table", 3, "variant"), "x", 'field table[3].variant: "x" is not one of the variants'),
        ("study", ("sections", 0, "result", "focus"), ["x"], 'field sections[0].result.focus: "x" is not'),
        ("replay", ("deals", 1, "moves", 2), REMOVED, "field deals[1]"),
        ("analysis", ("deals", 0, "turning_points"), [99], 'field deals[0].turning_points: "99" is not'),
        ("equity", ("chances", "they", 1), [], 'field chances["they"]: it must be'),
    ],
)
def test_the_error_names_the_file_and_the_field(tmp_path, simdom_command, kind, place, value, message):
    (tmp_path / "results.json").write_text(json.dumps(changed(released(kind), place, value)))
    done = simdom_command("report", tmp_path)
    assert (done.code, done.out) == (2, "")
    assert str(tmp_path / "results.json") in done.err
    assert message in done.err


@pytest.mark.parametrize(
    "text", ["", "[]", "{}", '{"kind": NaN}', '{"kind": "\\ud800"}', "[" * 100_000], ids=len
)
def test_what_is_no_result_at_all_is_an_error(tmp_path, simdom_command, text):
    (tmp_path / "results.json").write_text(text)
    done = simdom_command("report", tmp_path)
    assert done.code == 2
    assert str(tmp_path / "results.json") in done.err


def as_released(found, saved):
    """`found` without the keys that have been added since `saved`."""
    if isinstance(saved, dict):
        return {key: as_released(value, saved[key]) for key, value in found.items() if key in saved}
    return (
        [as_released(*pair) for pair in zip(found, saved, strict=True)] if isinstance(saved, list) else found
    )


@pytest.mark.parametrize("path", PUBLISHED, ids=lambda path: path.parent.name)
def test_a_published_result_comes_out_as_it_went_in(path):
    """Nothing stored is lost or changed. Keys may be added, and come in any order."""
    plain = json.loads(path.read_bytes())
    again = result_from_dict(plain).to_dict()
    # As text, in which 1, 1.0 and true differ.
    found, saved = (json.dumps(own, sort_keys=True, indent=0) for own in (as_released(again, plain), plain))
    assert found.splitlines() == saved.splitlines()


def test_a_result_is_read_by_attribute_and_cannot_be_changed():
    played = simdom.sweep("fid", {"tie": ["none", "blocker"]}, "random", metrics="blocked", deals=200, seed=1)
    result = result_from_dict(played.to_dict())
    assert result == played._data
    assert result.variants[1].rules == simdom.Rules.preset("fid").replace(tie="blocker")
    assert result.rows[1].difference.low == played.table().diff_low[1]
    assert not result.rows[0].difference.is_defined
    with pytest.raises(AttributeError):
        result.seed = 2


def test_an_old_file_gets_the_descriptions_that_a_new_run_has():
    old, new = result_from_dict(released("run")), simdom.simulate(matches=2, seed=1)._data
    assert old.measures == first_measures()
    assert old.breakdown_measures == first_breakdown_measures()
    assert old.measures.items() <= new.measures.items()
    assert old.breakdown_measures.items() <= new.breakdown_measures.items()
