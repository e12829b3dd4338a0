"""False alarms are as rare as promised, and real differences are found. `-s` prints the rates."""

from functools import cache

import numpy as np
import pytest
from scipy import special, stats

from simdom import Rules
from simdom.questions.check.pace import pace_of
from simdom.questions.check.plan import play_levels, sample_size
from simdom.questions.check.skill import skill_in
from simdom.questions.check.usual import Season, held_against
from simdom.runs.plan.request import Execution
from tests.check.seasons import league, match, played, read
from tests.marks import slow

SLIPPING = "partner,partner:mistakes=0.1"


@cache
def levels(preset):
    rules = Rules.preset(preset)
    return play_levels(rules, sample_size(rules, 1000), 1, Execution(jobs=1))


def called_unusual(sheet, preset, size):
    """For each season of that size in a long sheet."""
    matches, target = read(sheet, preset).matches, Rules.preset(preset).target
    seasons = (Season.of(matches[start : start + size]) for start in range(0, len(matches), size))
    return [
        any(own.verdict == "unusual" for own in held_against(season, levels(preset), target))
        for season in seasons
    ]


PRESETS = ["standard", "dominican", "cuba", "brazil", "tenths", "latin-match", "jamaica", "kozel"]
WIDELY = [{30: 100, 150: 50, 1000: 40}, ["heavy", "doubles", "tuned", "adept", SLIPPING]]


@pytest.mark.parametrize(
    ("preset", "seasons", "lineups"),
    [("standard", {30: 40}, ["tuned"]), *(slow(own, *WIDELY) for own in PRESETS)],
)
def test_a_season_under_the_rules_is_seldom_unusual(preset, seasons, lineups):
    for size, count in seasons.items():
        alarms = [
            called_unusual(played(preset, bots, size * count, seed), preset, size)
            for seed, bots in enumerate(lineups, size)
        ]
        print(preset, size, np.mean(alarms, axis=1).round(3), np.mean(alarms).round(3))
        assert np.mean(alarms) <= 0.05


@pytest.mark.parametrize("seasons", [20, slow(300)])
def test_scoring_all_four_hands_is_found(seasons):
    alarms = called_unusual(played(Rules(scoring="all"), "tuned", 150 * seasons), "standard", 150)
    print(np.mean(alarms))
    assert np.mean(alarms) >= 0.9


@pytest.mark.parametrize("n", [10, 100, 1000])
def test_a_range_for_a_share_holds_as_much_of_the_binomial_as_it_should(n):
    lower = 1.0 * (np.arange(100_000) % 20 > 0)
    coin = Season(np.c_[lower, lower + 100], *np.ones((3, len(lower))))
    shutouts, *others = held_against(Season(*(own[:n] for own in coin)), [coin], 100)
    tail, exact = 0.025 / (1 + len(others)), stats.binom(n, 0.05)
    assert [shutouts.low * n, shutouts.high * n] == pytest.approx(exact.ppf([tail, 1 - tail]), abs=1)


@pytest.mark.parametrize("wins", [50, 56, 62, 70])
def test_luck_between_two_pairs_is_the_binomials(wins):
    skill = skill_in([match("NS", int(own >= wins)) for own in range(100)] + [match("NS", None)] * 40, 1)
    assert skill.luck == pytest.approx(stats.binomtest(wins, 100).pvalue, abs=0.012)
    assert (skill.ratings[0].name, skill.ratings[0].matches, skill.ratings[0].won) == ("N", 140, wins)
    assert wins == 62 or skill.has_best == (wins == 70) == (skill.ratings[0].low > 0.5)


LEAGUES = [(6, 1, 30), (6, 1, 120), (20, 1, 1000), (8, 2, 30), (12, 2, 200), (50, 2, 1000)]


@pytest.mark.parametrize(
    ("names", "each_side", "matches", "seasons"), [(8, 2, 60, 12), *(slow(*own, 200) for own in LEAGUES)]
)
def test_equals_are_seldom_told_apart(names, each_side, matches, seasons):
    rng = np.random.default_rng(matches)
    found = [skill_in(league(np.zeros(names), matches, each_side, rng), seed) for seed in range(seasons)]
    alarms, low, high = sum(own.luck < 0.05 for own in found), *stats.binom.interval(0.99, seasons, 0.05)
    print(names, matches, alarms / seasons, np.mean([own.has_best for own in found]))
    assert low <= alarms <= high


@pytest.mark.parametrize(
    ("names", "each_side", "matches", "seasons", "spread"),
    [(12, 2, 200, 12, 0.4), *(slow(*own, 60, spread) for own in LEAGUES for spread in (0.1, 0.3, 0.7))],
)
def test_the_ratings_intervals_cover(names, each_side, matches, seasons, spread):
    rng, covered = np.random.default_rng(matches), []
    for _ in range(seasons):
        strengths = rng.normal(0, spread, names)
        shares = special.expit(strengths - strengths.mean())
        ratings = skill_in(league(strengths, matches, each_side, rng), 1).ratings
        covered += [own.low <= shares[int(own.name)] <= own.high for own in ratings]
    print(names, matches, spread, np.mean(covered).round(3))
    assert np.mean(covered) >= 0.9


def results(*records):
    return [match(names, int(own >= won)) for names, won, of in records for own in range(of)]


def test_a_rating_allows_for_opponents_and_not_for_the_sheets_order():
    season = results(("AB", 90, 100), ("CA", 45, 100), ("DB", 70, 100))
    skill = skill_in(season, 1)
    assert [own.name for own in skill.ratings] == [*"ACDB"]  # though D wins most often, and C seldom
    assert not skill.has_best
    assert skill == skill_in([match(own.names[::-1], 1 - own.winner) for own in season[::-1]], 1)


def test_nobody_is_best_of_groups_that_never_met_or_when_all_is_drawn():
    apart = skill_in(results(("AB", 95, 100), ("CD", 50, 100)), 1)
    assert (apart.luck < 0.001, apart.groups, apart.has_best) == (True, 2, False)
    drawn = skill_in([match("AB", None)], 1)
    assert (drawn.luck, drawn.ratings[0].share) == (1, pytest.approx(0.5))


def at(clock, names="AB", deals=5):
    return match(names, time=f"2026-01-03T{clock}:00", deals=deals)


def test_the_pace_leaves_out_breaks_other_tables_and_other_opponents():
    evening = [at("18:00"), at("18:05", "CD"), at("18:20", deals=10), at("18:25", "DC"), at("19:00")]
    evening += [at("20:10"), at("20:40", "AC"), at("21:05")]
    for order in (evening, evening[::-1]):
        pace = pace_of(order, 7)
        assert (pace.minutes, pace.matches, pace.deals_assumed) == ((20 + 20 + 40) / (5 + 5 + 10), 3, False)
    assert pace_of([at("18:00", deals=None), at("18:21", deals=None)], 7).minutes == 3
    assert pace_of([at("18:00"), at("18:00"), at("18:00"), at("18:20")], 7) is None
    assert pace_of([at("18:00", ""), at("18:20", "")], 7) is None
