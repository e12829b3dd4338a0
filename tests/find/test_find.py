import itertools
import re
import shlex

import numpy as np
import pytest

import simdom
from simdom.language import LANGUAGES, Language
from simdom.measures.built_in import METRICS
from simdom.questions.find import page, plan, search
from simdom.questions.find.candidates import candidates_from, read_what_may_change, usual_values
from simdom.rules import FIELDS, PRESETS, Rules, parse_field, resolve_rules
from tests.marks import slow
from tests.report.legibility import assert_legible

QUICK = {"bots": "heavy", "seed": 1, "jobs": 1}
BETTER = "better_pair_match_share"
TARGETS = {"target": [50, 75, 100, 150]}


def candidates(vary, rules="standard"):
    today = resolve_rules(rules)
    found, left_out = candidates_from(today, read_what_may_change(vary, today.rules))
    return [own.named.rules for own in found], left_out


def played(rules, metrics, matches, pace=3):
    """Each metric, from whole matches that share no deal with any search."""
    run = simdom.simulate(rules, "heavy", matches=matches, seed=777)
    found = dict(run.summary().estimate, minutes=pace * run.quantile("deals_per_match", 0.9).estimate)
    if BETTER in metrics:
        found[BETTER] = (
            simdom.tournament(["heavy", "heavy:mistakes=0.1"], rules=rules, matches=matches, seed=778)
            .table()
            .query("bot == 'heavy'")
            .match_share.item()
        )
    return found


@pytest.fixture(scope="module")
def in_time():
    return simdom.find("standard", TARGETS, need="minutes <= 45", **QUICK)


def test_the_smallest_change_that_meets_the_need_comes_first(in_time):
    fitting = [own for own in (100, 75, 50) if played(Rules(target=own), [], 50_000)["minutes"] <= 45]
    assert [own.target for own in in_time.rules] == fitting == [75, 50]
    minutes = in_time.table().query("metric == 'minutes'").estimate.tolist()
    assert re.findall(r"\d+", page.title(in_time._data, Language())) == ["75", f"{minutes[1]:g}"]
    assert minutes[0] > 45 >= minutes[1] > minutes[2]


def test_todays_rules_win_if_they_will_do():
    found = simdom.find("standard", need="minutes <= 60", **QUICK)
    assert found.rules == [Rules()]
    assert "Keep today's rules" in found.text()


def test_with_no_choice_it_gives_the_nearest_and_the_need_that_stops_it():
    found = simdom.find("standard", TARGETS, need=["blocked <= 50%", "minutes <= 9"], **QUICK)
    assert found.rules == []
    title = page.title(found._data, Language())
    assert re.search("nearest.*target of 50, but nine matches in ten", title)
    assert "blocked" not in title


def test_the_best_is_checked_against_another_weaker_pair():
    found = simdom.find(Rules(target=50), TARGETS, need="minutes <= 60", best=BETTER, **QUICK)
    second = found.to_dict()["second_opinion"]
    assert (found.rules[0].target, second["bot"], second["prefers"]) == (100, "random", [])


def test_a_second_weaker_pair_that_disagrees_is_reported(monkeypatch):
    """A stronger rival stands in for it, whose edge grows with the target and so turns the order round."""
    monkeypatch.setattr(plan, "_BELOW_IT", "tuned")
    found = simdom.find("standard", {"target": [50, 300]}, best=BETTER, **QUICK)
    assert found.rules[0].target == 300
    assert found.to_dict()["second_opinion"]["prefers"] == ["standard"]
    assert "depends on who the weaker pair is" in found.text()


def test_a_need_that_fresh_deals_cannot_settle_is_borderline():
    found = simdom.find("fid", {"target": [200]}, need="team0_match_share <= 50%", **QUICK)
    assert found.rules == [Rules.preset("fid")]
    assert "borderline" in found.text()


def test_a_choice_that_fresh_deals_refute_is_dropped(monkeypatch):
    doubt = search.Search.doubt
    monkeypatch.setattr(
        search.Search, "doubt", lambda self, own, *more: doubt(self, own, *more) if own.changes else -9
    )
    found = simdom.find("standard", TARGETS, need="minutes <= 20", **QUICK)
    assert found.to_dict()["dropped"] == ["standard"]
    assert Rules() not in found.rules


def problem(seed):
    chance = np.random.default_rng(seed)
    preset = str(chance.choice(["standard", "mexico", "dominican", "sudan-101", "doscientos", "kozel"]))
    vary = {"target": sorted(chance.choice([50, 75, 100, 125, 150, 200, 250], 4, replace=False).tolist())}
    vary |= [
        {"next_opener": ["rotate", "winner"]},
        {"scoring": ["losers", "all"]},
        {"capicua_bonus": [0, 50]},
    ][seed % 3]
    needs = {"minutes": int(chance.integers(20, 70))}
    needs |= {"first_opener_match_share": round(chance.uniform(0.51, 0.53), 3)} if seed % 2 else {}
    return preset, vary, needs, [BETTER, "comeback", "-shutout", "-first_opener_match_share"][seed % 4]


def is_solved(seed, matches):
    preset, vary, needs, best = problem(seed)
    found = simdom.find(
        preset,
        vary,
        need=[f"{name} <= {most}" for name, most in needs.items()],
        best=best,
        bots="heavy",
        seed=seed,
    )
    today, metric, sign = Rules.preset(preset), best.lstrip("-"), -1 if best[0] == "-" else 1
    cells = itertools.product(*({getattr(today, name), *values} for name, values in vary.items()))
    truth = {
        own: played(own, [metric], matches)
        for own in (today.replace(**dict(zip(vary, cell, strict=True))) for cell in cells)
    }
    merits = {
        own: sign * true[metric]
        for own, true in truth.items()
        if all(true[name] <= most for name, most in needs.items())
    }
    if not (merits and found.rules):
        return not (merits or found.rules)
    return merits.get(found.rules[0], -np.inf) >= max(merits.values()) - 0.005


def test_a_small_problem_has_the_answer_that_trying_everything_gives():
    assert is_solved(2, 60_000)


@pytest.mark.slow
def test_so_have_nineteen_of_twenty():
    solved = [is_solved(seed, 400_000) for seed in range(20)]
    print(sum(solved), "solved")
    assert sum(solved) >= 19


@pytest.mark.slow
def test_among_equals_the_winners_figure_is_not_flattered():
    """Between equal pairs, team 0 wins half of the matches under any rules."""
    vary, rows = {"target": range(20, 60), "next_opener": ["winner"]}, []
    for seed in range(100):
        found = simdom.find(
            Rules(first_opener="draw", pass_bonus=5, pass_bonus_limit=True, target=40),
            vary,
            best="team0_match_share",
            bots="heavy",
            seed=seed,
        )
        table = found.table().set_index(["variant", "metric"])
        rows.append(table.loc[found.to_dict()["choices"][0], "team0_match_share"])
    errors, covered = (
        np.array([own.estimate - 0.5 for own in rows]),
        [own.low <= 0.5 <= own.high for own in rows],
    )
    print(errors.mean(), errors.std() / 10, sum(covered))
    assert abs(errors.mean()) < 2.5 * errors.std() / 10
    assert sum(covered) >= 90


@pytest.mark.parametrize("preset", ["standard", "tenths", "brazil"])
def test_every_field_declares_values_that_it_can_take(preset):
    for field in FIELDS:
        values = usual_values(field, Rules.preset(preset))
        assert values
        assert [parse_field(field, own)[1] for own in values] == [*values]


@pytest.mark.parametrize(
    ("vary", "values"),
    [
        ("target=100..300", range(100, 301, 25)),
        ({"target": "51 .. 101"}, [51, *range(55, 101, 5), 101]),
        ({"Target": range(3, 6)}, [3, 4, 5]),
        (["target=70", "target=80,90..91"], [70, 80, 90, 91]),
        ({"target": 150}, [150]),
    ],
    ids=str,
)
def test_values_are_read_as_people_give_them(vary, values):
    assert read_what_may_change(vary, Rules()) == {"target": [*values]}


def test_by_default_the_target_the_opening_and_the_bonuses_paid_may_change():
    paid = ["capicua_bonus", "round_pass_bonus", "opening_pass_bonus"]
    assert [*read_what_may_change(None, Rules.preset("dominican"))] == [
        "target",
        "first_opener",
        "next_opener",
        *paid,
    ]


@pytest.mark.parametrize(
    ("rules", "vary", "reason"),
    [
        ("standard", "scoring=wins", "units"),
        ("standard", "rounding=tenth", "units"),
        ("brazil", "block_points=losers", "units"),
        ("standard", "min_entry=9000", "endless"),
        ("jamaica", "target=30", "endless"),
        ("standard", "capicua_ends=different", "idle"),
        ("standard", "hand_size=10", "unplayable"),
    ],
)
def test_rules_that_nobody_could_want_are_left_out_and_counted(rules, vary, reason):
    assert candidates(vary, rules) == ([Rules.preset(rules)], {reason: 1})


@pytest.mark.parametrize("preset", ["latin-match", *(slow(own) for own in PRESETS if own != "latin-match")])
def test_a_presets_answer_can_be_read(preset):
    found = simdom.find(preset, "target", need="minutes <= 25", best="-first_opener_match_share", **QUICK)
    for lang in LANGUAGES:
        assert_legible(page.image(found._data, Language(lang)))
        assert not re.search(r"[{}_]|\bnan\b", found.text(lang))


@pytest.mark.parametrize(
    "metric", [own if own == "points_per_deal" else slow(own) for own in (*METRICS, BETTER, "minutes")]
)
def test_any_metric_can_be_needed_or_made_best(metric):
    found = simdom.find(
        Rules(target=30), "capicua_bonus=10", need=f"{metric} >= 0", best=f"-{metric}", **QUICK
    )
    assert found.rules
    for lang in LANGUAGES:
        assert not re.search(r"[{}_]|\bnan\b", found.text(lang))


def test_the_printed_commands_run_and_repeat_it(in_time, simdom_command, tmp_path, blank_charts):
    as_card, again = (shlex.split(line)[1:] for line in page.command(in_time._data, Language()).splitlines())
    assert simdom_command(*again, "--json", "--out", tmp_path / "a").json == in_time.to_dict()
    assert simdom_command("report", tmp_path / "a", "--json").json == in_time.to_dict()
    card = simdom_command(*as_card, "--matches", 20, "--json", "--out", tmp_path / "b").json
    assert card["variants"] == in_time.to_dict()["variants"]


def test_ctrl_c_stops_it():
    def interrupt(share):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        simdom.find("standard", need="minutes <= 9", progress=interrupt, **QUICK)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("", "Say what you want"),
        ("--need minuts<=25", 'Did you mean "minutes"'),
        ("--best beter_pair", BETTER),
        ("--need first_opener_match_share<=51", "<= 51%"),
        ("--need minutes<=25%", "not a share"),
        ("--need minutes", "is not a need"),
        ("--need minutes<=2", "at least one deal"),
        ("--need blocked<=20% --need blocked>=30%", "contradict"),
        ("--need minutes>=22 --need minutes<=23", "takes 3 minutes"),
        ("--need minutes<=25 --vary target=300..100", "lower first"),
        ("--need minutes<=25 --vary tie=none..blocker", "two numbers"),
        ("--need minutes<=25 --vary targte", "target"),
        ("--need minutes<=25 --pace 0", "pace is"),
        ("--need minutes<=25 " + " ".join(f"--vary {own}" for own in FIELDS[:12]), "limit is 10,000"),
    ],
)
def test_bad_input_is_refused_before_anything_is_played(simdom_command, monkeypatch, arguments, said):
    monkeypatch.delattr(search.Search, "run")
    done = simdom_command("find", *arguments.split())
    assert (done.code, done.out) == (2, "")
    assert said in done.err


def test_a_field_that_todays_rules_already_change_can_be_varied():
    found = simdom.find(
        resolve_rules("mexico", ["target=200"]), {"target": [50]}, need="minutes <= 40", **QUICK
    )
    assert found.text().startswith("Partnership dominoes in Mexico")
    assert found.to_dict()["choices"] == ["mexico, target=50"]
