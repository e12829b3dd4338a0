import math
import random
import re

import numpy as np
import pytest

import simdom
from simdom import Measure, SimdomError
from simdom.runs.execute import schedule
from simdom.runs.totals.sums import dot

QUICK = {"bots": "random", "seed": 1, "jobs": 1}


def row(measure, **asked):
    return simdom.simulate(measures={"m": measure}, **QUICK | {"deals": 2000} | asked).summary().loc["m"]


@pytest.fixture(scope="module")
def deals():
    return simdom.simulate(deals=2000, keep="deals", **QUICK).deals.eval("points = points0 + points1")


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("points", lambda d: d.points),
        ("-points * 2 + turns - 1", lambda d: -d.points * 2 + d.turns - 1),
        ("blocked + tied", lambda d: (d.ending == "block") * 1 + d.tied),
        ("abs(turns - 26)", lambda d: (d.turns - 26).abs()),
        ("max(min(points, 20), 10, turns - 10)", lambda d: np.maximum(d.points.clip(10, 20), d.turns - 10)),
        ("10 < points <= 20 OR not Blocked", lambda d: d.points.between(11, 20) | (d.ending == "out")),
        ("points where tied == false and turns != 25", lambda d: d.points[~d.tied & (d.turns != 25)]),
        ("turns by blocked where points", lambda d: d.turns[d.points > 0]),
        ("1 where blocked", lambda d: d.turns[d.ending == "block"] * 0 + 1),
        (lambda deal: deal.points / deal.turns, lambda d: d.points / d.turns),
        (Measure(lambda d: d.turns / d.points, "points > 0"), lambda d: (d.turns / d.points)[d.points > 0]),
    ],
)
def test_a_measure_is_the_mean_over_what_meets_its_condition(deals, text, right):
    found, values = row(text), right(deals).astype(float)
    assert (found.estimate, found.n) == (pytest.approx(values.mean(), abs=1e-7), len(values))
    assert found.low <= values.mean() <= found.high
    if values.std():
        assert found.se == pytest.approx(values.std() / math.sqrt(len(values)), rel=2e-3)


def test_the_match_is_the_independent_unit():
    run = simdom.simulate("mexico", measures={"m": "team0_ahead"}, matches=400, keep="deals", **QUICK)
    ahead = run.deals.eval("score0 - points0 - score1 + points1")
    by_match = (ahead - ahead.mean()).groupby(run.deals.match).sum()
    assert run.summary().se["m"] == pytest.approx(by_match.std() * math.sqrt(400) / len(ahead))
    assert run.summary().se["m"] > 1.5 * ahead.sem()


@pytest.mark.parametrize(
    ("by", "levels"),
    [
        ("blocked", [False, True]),
        ("ending", ["out", "block", "tied"]),
        ("opener_share", [0, 0.5, 1]),
        ("(turns > 25) * 100000 - 3", [-3, 99997]),
        (lambda deal: np.where(deal.turns > 25, "long", "short"), ["long", "short"]),
    ],
)
def test_levels_are_what_a_user_would_call_them(by, levels):
    run = simdom.simulate(measures={"Mine, by level": Measure("points", by=by)}, deals=2000, **QUICK)
    table, whole = run.breakdown("mine, by level"), run.summary().loc["Mine, by level"]
    assert (list(table.index), table.n.sum()) == (levels, 2000)
    assert (table.estimate * table.n).sum() == pytest.approx(whole.estimate * 2000)


def test_a_breakdown_is_the_mean_at_each_level(deals):
    found = simdom.simulate(measures={"m": "-points by turns"}, deals=2000, **QUICK).breakdown("m")
    assert found.estimate.to_dict() == pytest.approx((-deals.points).groupby(deals.turns).mean().to_dict())
    assert (found.dropna().low < found.dropna().estimate).all()


def test_any_cores_and_chunks_give_the_same(monkeypatch):
    measures = {"a": Measure(lambda d: d.points / 7, by="lead"), "b": "match_margin by match_deals"}
    right = simdom.simulate(measures=measures, matches=500, **QUICK).to_dict()
    monkeypatch.setattr(schedule.Pace, "size", 37)
    monkeypatch.setattr(schedule, "_SECONDS_WORTH_PROCESSES", 0)
    assert simdom.simulate(measures=measures, matches=500, **QUICK | {"jobs": 2}).to_dict() == right


def test_a_condition_that_nothing_meets_is_missing_and_noted():
    run = simdom.simulate(measures={"never": "points where turns > 200 by lead"}, deals=50, **QUICK)
    assert (run.summary().n["never"], run.to_dict()["summary"]["never"]["estimate"]) == (0, None)
    assert run.summary().loc["never"].drop("n").isna().all()
    assert any("never" in note for note in run.summary().attrs["notes"])
    assert run.breakdown("never").empty


def test_one_case_gives_a_mean_no_interval(deals):
    found = row(f"points where opener_hand == {deals.iloc[0][f'hand{deals.opener[0]}']}")
    assert (found.n, found.estimate, math.isnan(found.low)) == (1, deals.points[0], True)


def test_the_largest_values_add_up_exactly():
    found = row("500000000 - 1000000000 * blocked", deals=None, matches=50, rules=simdom.Rules(target=5000))
    share = row("blocked", deals=None, matches=50, rules=simdom.Rules(target=5000))
    assert (found.estimate, found.se) == pytest.approx(
        (5e8 - 1e9 * share.estimate, 1e9 * share.se), rel=1e-12
    )


@pytest.mark.parametrize("sign", [1, -1])
def test_a_levels_total_passes_64_bits_exactly(sign):
    # Each of the 64 groups gets over 2**63 millionths, in rounds that begin small.
    measure = f"{sign * 500_000_000} * (deal > 1) by deal > 1"
    run = simdom.simulate(simdom.Rules(target=1000), matches=30_000, measures={"m": measure}, **QUICK)
    levels = run.breakdown("m")
    assert int(levels.n.max()) * 5 * 10**14 > 64 * 2**63
    assert list(levels.estimate) == [0, sign * 5e8]


def test_wide_products_are_exact_at_the_extremes():
    chance = random.Random(1)
    a, b = ([-(2**63), 2**63 - 1, *(chance.randrange(-(2**63), 2**63) for _ in range(99))] for _ in range(2))
    assert dot(np.array(a), np.array(b)) == sum(x * y for x, y in zip(a, b, strict=True))
    assert dot(*[np.full(1 << 19, 2**63 - 1)] * 2) == (2**63 - 1) ** 2 << 19


@pytest.mark.parametrize(
    ("measure", "said"),
    [
        ("opener_shar", 'Did you mean "opener_share"'),
        (lambda deal: deal.capicuas, 'Did you mean "capicua"'),
        ("points where match_margin > 3", "points is a fact of the deal and match_margin of the match"),
        ("match_margin", "needs whole matches"),
        ("3", "uses no fact"),
        ("points where", '"where" is empty'),
        ("points where tied where blocked", "given twice"),
        ("points where deal = 1", "write == rather than ="),
        ("points / 2", "no division"),
        ("opener_share == 0.5", "Numbers are whole"),
        ("points ** 2", "cannot be worked out"),
        ("points # turns", "cannot stand in"),
        ("points.real", "cannot stand in"),
        ("__import__('os')", "cannot stand in"),
        ("print(points)", "cannot be worked out"),
        ("points if tied else 0", "cannot be worked out"),
        ("points in (1, 2)", "cannot be worked out"),
        ("points turns", "is not an expression"),
        ("points" + " + 1" * 300, "the limit is 1,000"),
        ("-" * 900 + "points", "the limit is 50 levels"),
        ("(" * 400 + "points" + ")" * 400, "the limit is 50 levels"),
        ("points < " + "9" * 30, "too large"),
        ("points * 100000000", "too large for the totals"),
        ("opener_hand * opener_hand * opener_hand > 0", "too large for arithmetic"),
        (lambda deal: deal.opener_hand << 30, "too large for the totals"),
        ("points by opener_hand", "limit of 1,000 levels"),
        (Measure("points", kind="share"), 'kind="mean"'),
        (lambda deal: deal.points / deal.bonus, "Leave such cases out"),
        (Measure("points", where=lambda deal: deal.bonus / deal.bonus), "gave NaN"),
        (lambda deal: deal.points.mean(), "of shape ()"),
        (lambda deal: deal.points > deal.points.mean(), "depends on the others"),
        (lambda deal: deal.blocked and deal.tied, "write & | ~"),
        (lambda deal: deal.points.sort(), "read-only"),
        (lambda deal: exit(0), "called sys.exit(0)"),
        (7, "must be an expression or a function"),
    ],
)
def test_a_mistake_names_the_measure_and_the_cause(measure, said):
    with pytest.raises(SimdomError, match=rf'(?s)measure "m".*{re.escape(said)}'):
        row(measure)


@pytest.mark.parametrize(
    ("measures", "said"),
    [
        ({"Blocked": "tied"}, "is taken"),
        ({"a b": "tied", "A_b": "tied"}, "is taken"),
        ({str(n): "tied" for n in range(51)}, "the limit is 50"),
        ("points where deal = 1", "write =="),
        ([Measure("tied")], '{"name": measure}'),
    ],
)
def test_bad_names_are_refused(measures, said):
    with pytest.raises(SimdomError, match=re.escape(said)):
        simdom.simulate(measures=measures)


def test_mangled_text_gives_a_result_or_an_error():
    chance, words = (
        random.Random(1),
        [
            "points",
            "tied",
            "lead",
            "1",
            "0",
            "+",
            "-",
            "*",
            "(",
            ")",
            ",",
            "<",
            "==",
            "and",
            "or",
            "not",
            "abs",
            "min",
            "max",
            "where",
            "by",
        ],
    )
    read = 0
    for _ in range(4000):
        try:
            row(" ".join(chance.choices(words, k=chance.randint(1, 6))), deals=5)
            read += 1
        except SimdomError:
            pass
    assert 100 < read < 1000


def test_comparisons_pair_measures_and_judge_them():
    measures = {
        "rate": "1 - opener_share where blocked",
        "net": "opener_net",
        "mine": Measure("turns", matters=3),
    }
    result = simdom.compare(
        ["standard", simdom.Rules(tie="opener"), "jamaica"],
        measures=measures,
        matches=3000,
        keep="deals",
        **QUICK,
    )
    table, document = result.table().set_index(["variant", "metric"]), result.to_dict()
    sides = [
        run.deals.assign(net=lambda d: (d.points0 - d.points1) * (1 - d.opener % 2 * 2))
        for run in result.runs.values()
    ]
    before, after = (((d.net - d.net.mean()) / len(d)).groupby(d.match).sum() for d in sides[:2])
    net = table.loc["standard, tie=opener", "net"]
    assert net["diff"] == pytest.approx(sides[1].net.mean() - sides[0].net.mean())
    assert net.diff_se == pytest.approx((after - before).std() * math.sqrt(3000))
    assert table.verdict["standard, tie=opener"][["rate", "mine"]].tolist() == ["different", "negligible"]
    assert table.note["jamaica", "net"] == "different units"
    assert document["focus"][:3] == list(measures)
    sizes = [0.005, 0.01 * sides[0].net.mean(), 3]
    assert [document["matters"][name] for name in measures] == pytest.approx(sizes)


def test_a_comparisons_breakdown_is_paired_level_by_level():
    variants = ["standard", simdom.Rules(tie="opener")]
    table = simdom.compare(
        variants, measures={"m": "opener_share by ending"}, deals=200_000, **QUICK
    ).breakdown("m")
    after = table[table["diff"].notna()].set_index("level")
    assert after["diff"].to_dict() == {"out": 0, "block": 0, "tied": 0.5}
    assert after.verdict.tolist() == ["negligible", "negligible", "different"]


def test_the_command_line_and_study_files(tmp_path, simdom_command):
    text = "opener_share where lead_suit_held >= 4"
    right = row(text).estimate
    asked = [
        "--measure",
        f"strong, lead = {text}",
        "--measure",
        "capicúa",
        "--bots",
        "random",
        "--deals",
        2000,
    ]
    asked += ["--seed", 1, "--json"]
    summary = simdom_command("run", *asked).json["summary"]
    assert (summary["strong, lead"]["estimate"], summary["capicúa"]["n"]) == (right, 2000)
    for command in (["compare", "standard", "fid"], ["sweep", "--vary", "tie=none,opener"]):
        found = simdom_command(
            *command, *asked, "--metric", "strong, lead", "--matters", "strong, lead=2%"
        ).json
        assert (found["table"][0]["estimate"], found["matters"]) == (
            right,
            {"strong, lead": 0.02, "capicúa": 0.005},
        )
    (tmp_path / "s.toml").write_text(
        f'question = "?"\nseed = 1\ndeals = 2000\nbots = "random"\nmeasures."strong lead" = "{text}"\n'
        '[[section]]\ncompare = ["standard", "fid"]\nmetrics = "strong lead"\n'
    )
    assert simdom.study(tmp_path / "s.toml").sections[0].table().estimate[0] == right
    (tmp_path / "s.toml").write_text((tmp_path / "s.toml").read_text().replace("held", "hold"))
    assert 's.toml line 5, key "measures"' in simdom_command("study", tmp_path / "s.toml").err


def test_the_facts_command_lists_those_that_work(simdom_command):
    names = [fact["name"] for fact in simdom_command("facts", "--json").json["facts"]]
    for some in (names[:40], names[40:]):
        run = simdom.simulate(measures={f"{name}?": f"{name} > 0" for name in some}, matches=5, **QUICK)
        assert (run.summary().n[-len(some) :] >= 5).all()
    assert "lead_suit_held" in simdom_command("facts").out


@pytest.mark.parametrize("tile", ["[5-6]", "[6-5]", "[ 6 | 5 ]", "[56]"])
def test_a_tile_in_brackets_is_that_tile(tile):
    run = simdom.simulate(
        "fid", measures={"m": f"blocked where lead == {tile}"}, deals=500, keep="deals", **QUICK
    )
    assert run.summary().n["m"] == (run.deals.lead == "[5-6]").sum() > 0
    assert run.to_dict()["measures"]["m"]["definition"] == "blocked where lead == [5-6]"


@pytest.mark.parametrize("condition", ["lead == 6-6", "6 - 6 != lead", "lead > (6-6)", "opener_hand == 6-6"])
def test_a_bare_tile_is_refused_but_a_subtraction_of_anything_else_stands(condition):
    with pytest.raises(SimdomError, match=r"For the tile, write \[6-6\]"):
        row(f"blocked where {condition}")
    assert row("blocked where points > 9-4").equals(row("blocked where points > 5"))


@pytest.mark.parametrize(
    "condition",
    [
        lambda deal: ~(deal.opener_hand >> 20 & 1),
        lambda deal: ~np.bitwise_count(deal.opener_hand & 1),
        "opener_net",
    ],
)
def test_a_negative_condition_says_what_to_write(condition):
    with pytest.raises(SimdomError, match=r"negative.*write x == 0"):
        row(Measure("blocked", where=condition))


@pytest.mark.parametrize("text", ["not blocked where deal = redeals", "capicua WHERE deal = redeals"])
def test_a_lone_equals_sign_in_a_condition_is_not_taken_for_a_name(text):
    with pytest.raises(simdom.SimdomError):
        simdom.simulate(matches=10, measures=[text])


@pytest.mark.parametrize("name", ["where blocked", "Points where blocked", "max points where blocked"])
@pytest.mark.parametrize("measure", ["points", "points where blocked"])
def test_a_name_may_hold_the_words_of_a_measure(name, measure):
    assert simdom.simulate(matches=5, measures=[f"{name} = {measure}"], **QUICK).summary().index[-1] == name


def test_a_measure_that_is_its_own_name_is_read_as_a_report_prints_it():
    text = "opener_share where blocked"
    bare, named = (simdom.simulate(matches=50, seed=1, measures=[own]) for own in (text, f"{text} = {text}"))
    assert named.summary().equals(bare.summary())
