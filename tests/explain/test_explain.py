import itertools
import math
import re
import shlex

import numpy as np
import pytest
from msgspec.structs import replace

import simdom
from simdom.language import LANGUAGES, Language
from simdom.questions.explain import page
from simdom.questions.explain.grouping import rules_that_differ
from simdom.report.words.subjects import metric_subject
from simdom.rules import PRESETS, Rules, differences
from simdom.rules.endless import obstacle_to_ending
from simdom.rules.exact_values import unit_of
from tests.marks import slow
from tests.report.legibility import assert_legible

QUICK = {"bots": "heavy", "seed": 1, "jobs": 1}
METRICS = ["deals_per_match", "opener_deal_share"]
FEW = {"target": 50, "scoring": "all", "next_opener": "winner"}
MANY = FEW | {"block_winner": "duel", "capicua_bonus": 25}  # so that orders are sampled


def shapley_values(changes, matches):
    """By the formula over subsets, from a played run of every mixture."""
    names, worth = list(changes), {}
    for size in range(len(names) + 1):
        for made in itertools.combinations(names, size):
            rules = Rules(**{name: changes[name] for name in made})
            worth[frozenset(made)] = (
                simdom.simulate(rules, "heavy", matches=matches, seed=9).summary().estimate
            )
    return {
        (metric, name): sum(
            (worth[made | {name}][metric] - before[metric])
            / len(names)
            / math.comb(len(names) - 1, len(made))
            for made, before in worth.items()
            if name not in made
        )
        for metric in METRICS
        for name in names
    }


@pytest.fixture(scope="module")
def few():
    return simdom.explain("standard", Rules(**FEW), metrics=METRICS, precision="1%", **QUICK)


@pytest.mark.parametrize("changes", [FEW, MANY], ids=len)
def test_effects_add_up_and_are_the_shapley_values_of_every_mixture(changes):
    found = simdom.explain("standard", Rules(**changes), metrics=METRICS, precision="1%", **QUICK)
    table, true = found.table().set_index(["metric", "rule"]), shapley_values(changes, 40_000)
    assert {*table.index} == {*true}
    for cell, row in table.iterrows():
        assert abs(row.effect - true[cell]) < row.high - row.low + 0.002, cell
    for metric, gap in found.to_dict()["gaps"].items():
        assert table.effect[metric].sum() == pytest.approx(
            gap["second"]["estimate"] - gap["first"]["estimate"]
        )


@pytest.mark.slow
@pytest.mark.parametrize("changes", [FEW, MANY], ids=len)
def test_intervals_cover(changes):
    true = shapley_values(changes, 1_500_000)
    covered = [
        row.low <= true[row.metric, row.rule] <= row.high
        for seed in range(120)
        for row in simdom.explain(
            "standard", Rules(**changes), "heavy", metrics=METRICS, precision="2%", seed=seed
        )
        .table()
        .itertuples()
    ]
    assert 0.93 <= np.mean(covered) <= 0.97


def test_alone_is_the_one_change_to_the_first_rules_and_acting_together_is_said(few):
    lengths = simdom.compare(["standard", Rules(target=50)], "heavy", matches=40_000, seed=3).table()
    row = few.table().set_index(["metric", "rule"]).loc["deals_per_match", "target"]
    assert row.alone == pytest.approx(lengths.query("metric == 'deals_per_match'")["diff"].iloc[1], abs=0.1)
    together = simdom.explain(
        "standard", Rules(target=500, scoring="all"), metrics=METRICS[0], precision="2%", **QUICK
    )
    assert "act together" in together.text()


@pytest.mark.parametrize(
    ("effect", "alone", "said"),
    [
        (0, -2, "2 deals fewer, but among the other changes it has no clear effect"),
        (2, 0, "no clear effect by itself, but among the other changes a match lasts 2 deals more"),
        (2, 4, "4 deals more, rather than 2 more"),
    ],
)
def test_acting_together_never_gives_a_direction_to_no_effect(few, effect, alone, said):
    data, say = few._data, Language()
    figures = {"effect": effect, "low": effect - 0.1, "high": effect + 0.1, "alone": alone}
    row = replace(data.effects(METRICS[0])[0], **figures, is_clear=effect != 0, acts_together=True)
    changed = replace(data, rows=[row])
    (sentence,) = page._together(changed, metric_subject(data, METRICS[0], say), say)
    assert said in sentence.replace(".0", "")


def test_the_same_reason_is_always_the_last_one_given():
    """The set accounts for blocks and ties, and both rules for comebacks."""
    second = Rules(target=400, tile_set="double_nine", hand_size=10)
    texts = [
        simdom.explain("standard", second, metrics=order, precision="3%", **QUICK).text()
        for order in ("blocked,tied,comeback", "blocked,comeback,tied")
    ]
    assert ["The reason is the same" in text for text in texts] == [True, False]


def test_every_mixture_of_any_two_presets_can_be_played_and_keeps_to_one_unit():
    for first, second in itertools.permutations(map(Rules.preset, PRESETS), 2):
        rules = rules_that_differ(first, second)
        assert sorted(itertools.chain(*rules)) == sorted(differences(first, second))
        for fields in rules:
            mixed = first.replace(**{name: getattr(second, name) for name in fields})
            assert not obstacle_to_ending(mixed)
            assert unit_of(mixed) == unit_of(first) or mixed.target == second.target


@pytest.mark.parametrize(
    "both", [("kozel", "latin-match"), *(slow(own) for own in itertools.pairwise(PRESETS))], ids="-".join
)
def test_presets_are_explained_legibly(both):
    found = simdom.explain(*both, precision="10%", **QUICK)
    for lang in LANGUAGES:
        assert_legible(page.image(found._data, Language(lang)))
        assert not re.search(r"[{}_]|\bnan\b", found.text(lang))


@pytest.mark.parametrize(
    ("second", "said"), [("venezuela", "are the same"), (Rules(capicua_ends="different"), "never come up")]
)
def test_rules_that_do_not_differ_are_answered_as_such(second, said):
    found = simdom.explain("standard", second)
    assert said in found.text()
    assert found.table().empty
    assert_legible(page.image(found._data, Language()))


def test_the_printed_command_repeats_it_on_any_number_of_cores(simdom_command, tmp_path, blank_charts):
    asked = "standard", "standard,target=50,tie=opener", "--bots", "heavy", "--precision", "5%"
    done = simdom_command("explain", *asked, "--jobs", 2, "--out", tmp_path / "a")
    again = shlex.split(done.out.splitlines()[-1])[1:]
    assert simdom_command(*again, "--jobs", 1, "--out", tmp_path / "b").out == done.out


def test_its_report_is_drawn_again(few, simdom_command, tmp_path, blank_charts):
    few.report(tmp_path / "first", compact=True)
    assert (
        simdom_command("report", tmp_path / "first", "--out", tmp_path / "b", "--json").json == few.to_dict()
    )


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("mexico jamaica --metric points_per_deal", "cannot be compared"),
        ("mexico cuba --metric blokced", "blocked"),
        ("mexico standard,min_entry=9000", "matches that end"),
    ],
)
def test_what_cannot_be_explained_is_refused(simdom_command, arguments, said):
    done = simdom_command("explain", *arguments.split())
    assert (done.code, done.out) == (2, "")
    assert said in done.err


def test_what_the_rules_settle_is_no_finding():
    text = simdom.explain(
        "jamaica", Rules.preset("jamaica").replace(streak=False), precision="5%", **QUICK
    ).text()
    assert "A match lasts" in text
    assert "score nothing" not in text
