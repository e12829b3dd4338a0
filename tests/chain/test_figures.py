"""The chain's figures are those of played matches, and its errors are honest."""

import math
from functools import reduce
from operator import add

import numpy as np
import pytest

import simdom
from simdom.bots.base import Bot, Reads
from simdom.bots.lineup import resolve_lineup
from simdom.questions.compare.plan.contrasts import Contrasts
from simdom.questions.compare.plan.design import design_comparison
from simdom.questions.compare.plan.focus import Focus
from simdom.rules import PRESETS, Rules
from simdom.rules.exact_values import fixed_values
from simdom.runs.execute.chain_chunk import chain_chunk
from simdom.runs.plan.forecast import deals_per_match
from simdom.runs.plan.method import with_method
from simdom.runs.plan.request import Amount

TOO_FAR = 4  # standard errors, for some 900 figures
FOUR = ("tuned", "random", "heavy", "partner")
MIXTURES = {
    "unequal teams": (Rules.preset("mexico"), ("partner", "random")),
    "four bots": (Rules(first_opener="rotate", after_no_winner="same", block_winner="none"), FOUR),
    "one odd seat": (Rules.preset("jamaica").replace(target=3), ("random", "partner", "partner", "partner")),
    "a clock": (Rules(max_deals=3, draw_if_losers_reach=30, tie_carry="pips", block_winner="none"), "heavy"),
    "entry": (
        Rules(min_entry=35, pass_bonus=5, first_pass_bonus=40, block_points="both"),
        ("heavy", "random"),
    ),
    "prizes": (
        Rules(deal_bonuses=[0, 60], first_opener="draw", cede="later_deals", lead="double"),
        "partner",
    ),
    "asking": (Rules(redeal_doubles=4, redeal="on_request", next_opener="double_six"), "tuned"),
    "lost blocks": (Rules(scoring="wins", target=6, tie="blocker", lost_block_factor=4), "heavy"),
    "a penalty": (Rules(block_points="both", lost_block_factor=2, lost_block_bonus=30), "heavy"),
}


def both_ways(rules, bots, deals=60_000, **more):
    matches = round(deals / deals_per_match(rules))
    played = simdom.simulate(rules, bots, matches=matches, seed=1, jobs=1, **more)
    return played, simdom.simulate(rules, bots, method="chain", deals=deals, seed=2, jobs=1, **more)


def assert_agree(played, chain):
    assert list(chain.index) == list(played.index)
    gaps = (chain.estimate - played.estimate).abs() / np.hypot(chain.se, played.se)
    assert chain.estimate.isna().equals(played.estimate.isna())
    assert gaps.max() < TOO_FAR, gaps.idxmax()


@pytest.mark.parametrize(
    ("rules", "bots"),
    [*((Rules.preset(name), "partner") for name in PRESETS), *MIXTURES.values()],
    ids=[*PRESETS, *MIXTURES],
)
def test_every_metric_agrees_with_played_matches(rules, bots):
    played, chain = both_ways(rules, bots)
    assert_agree(played.summary(), chain.summary())
    assert chain.to_dict()["fixed"] == played.to_dict()["fixed"]
    assert "deals_repeated" not in chain.to_dict()["cautions"]


def test_a_factor_leaves_the_points_of_a_deal_unfixed():
    rules = Rules(scoring="wins", target=6, tie="blocker")
    assert fixed_values(rules)["points_per_deal"] == 1
    assert "points_per_deal" not in fixed_values(rules.replace(lost_block_factor=2))


def test_it_agrees_for_a_bot_that_knows_which_prizes_are_left():
    rules = Rules.preset("doscientos-chips").replace(deal_bonuses=[60], cede="any_deal")
    played, chain = both_ways(rules, "adept", deals=250_000)
    assert_agree(played.summary(), chain.summary())


def test_measures_breakdowns_and_distributions_are_of_matches():
    measures = {
        "double led": "lead_is_double",
        "net": "team0_net where lead_suit_held >= 4",
        "close": "match_margin < 30",
        "by length": "match_opener_share by min(match_deals, 7) > 5",
    }
    played, chain = both_ways(Rules.preset("doscientos-chips"), ("partner", "random"), measures=measures)
    assert_agree(played.summary(), chain.summary())
    for by in ("seat", "double_six", "ending", "by length"):
        assert_agree(played.breakdown(by), chain.breakdown(by))
    assert chain.breakdown("ending").n.sum() == pytest.approx(60_000, abs=3)
    for of in ("deals_per_match", "points_per_deal", "margin"):
        gaps = played.distribution(of).share.sub(chain.distribution(of).share, fill_value=0)
        assert gaps.cumsum().abs().max() < 0.025


class LeadsByTheRules(Bot):
    """Plays well only while a prize or the first pass's bonus is at stake."""

    name, reads = "by the rules", Reads.RULES

    def narrow(self, turn):
        table, n = turn.table, turn.table.size
        offered = table.candidates[:, :n].copy()
        resolve_lineup("heavy")[0].narrow(turn)
        at_stake = (table.board.deal[:n] == 2) | (table.board.first_pass_paid[:n] == 0)
        table.candidates[:, :n] = np.where(at_stake, table.candidates[:, :n], offered)


def test_a_bot_may_go_by_the_deals_number_and_the_first_pass():
    rules = Rules(deal_bonuses=[0, 50], first_pass_bonus=10)
    played, chain = both_ways(rules, (LeadsByTheRules(), "random"))
    assert_agree(played.summary(), chain.summary())


def test_intervals_cover_and_so_do_those_of_differences():
    """The truth is that of all the samples together, whose own error is small beside theirs."""
    samples, batches = 200, 10
    variants = ["sudan", Rules.preset("sudan").replace(next_opener="winner", tie="blocker")]
    metrics = ("first_opener_match_share", "opener_deal_share", "deals_per_match", "shutout", "comeback")
    design = design_comparison(variants, (resolve_lineup("heavy"),), False, Focus(metrics=metrics))
    job = with_method(design.job(seed=3), Amount.read({"method": "chain"}))
    totals = [chain_chunk(job, range(k * batches, (k + 1) * batches)).totals for k in range(samples)]
    truth = [row for row in Contrasts(design, job, reduce(add, totals)).rows() if row.verdict]

    covered = {(row.metric, part): 0 for row in truth for part in ("interval", "difference")}
    for own in totals:
        rows = {row.metric: row for row in Contrasts(design, job, own).rows()}
        for true in truth:
            for part in ("interval", "difference"):
                found = getattr(rows[true.metric], part)
                covered[true.metric, part] += found.low <= getattr(true, part).value <= found.high
    for part in ("interval", "difference"):
        shares = [hits / samples for (_, own), hits in covered.items() if own == part]
        assert 0.93 <= np.mean(shares) <= 0.97
        assert min(shares) > 0.95 - 3.5 * math.sqrt(0.95 * 0.05 / samples)


@pytest.mark.parametrize(("preset", "times"), [("standard", 35), ("fid", 200)])
def test_the_openers_share_takes_far_fewer_deals(preset, times):
    summary = simdom.simulate(preset, "tuned", method="chain", deals=300_000, seed=4, jobs=1).summary()
    share = summary.loc["first_opener_match_share"]
    by_playing = share.estimate * (1 - share.estimate) / share.n
    assert by_playing / share.se**2 >= times


def test_what_was_never_seen_keeps_an_interval():
    variants = ["standard", Rules(draw_if_losers_reach=5000), Rules()]
    table = simdom.compare(variants, "random", method="chain", deals=4000, seed=1).table()
    _, unseen, same = table[table.metric == "first_opener_match_share"].itertuples()
    assert (unseen.diff, same.diff, same.diff_high) == (0, 0, 0)
    assert unseen.diff_high >= 3 / unseen.n
    draws = table[table.metric == "match_draw"].iloc[1]
    assert draws.estimate == 0
    assert 3 / draws.n < draws.high < 4 / draws.n
