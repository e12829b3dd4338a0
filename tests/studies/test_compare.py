import math

import numpy as np
import pandas as pd
import pytest

import simdom
from simdom import Rules, SimdomError

QUICK = {"bots": "random", "seed": 1, "jobs": 1}


def row(result, metric, variant=-1):
    return result.table().query("metric == @metric").iloc[variant]


def opener_shares(matches):
    return np.where(matches.winner.isna(), 0.5, matches.winner.fillna(-1) == matches.first_opener % 2)


@pytest.fixture(scope="module")
def ties():
    variants = ["standard", Rules(tie="blocker"), "mexico"]
    return simdom.compare(variants, matches=20_000, keep="deals", **QUICK)


def test_a_difference_comes_from_pairs_of_matches(ties):
    before, after = (
        opener_shares(ties.runs[label].matches) for label in ("standard", "standard, tie=blocker")
    )
    found = row(ties, "first_opener_match_share", 1)
    assert found["diff"] == pytest.approx((after - before).mean())
    assert found.diff_se == pytest.approx((after - before).std(ddof=1) / math.sqrt(20_000))
    assert found.pairing == pytest.approx((before.var() + after.var()) / (after - before).var())
    assert row(ties, "blocked", 0)[["diff", "p", "verdict"]].isna().all()


def test_a_variant_is_the_run_that_simulate_gives(ties):
    assert ties.runs["mexico"].summary().equals(simdom.simulate("mexico", matches=20_000, **QUICK).summary())


def test_flips_count_changes_of_winner(ties):
    flips = ties.flips().set_index(["variant", "level"])
    for label in ("standard, tie=blocker", "mexico"):
        for level, table, keys, seat in (
            ("deal", "deals", ["match", "deal"], "opener"),
            ("match", "matches", "match", "first_opener"),
        ):
            both = ties.runs["standard"].read(table).merge(ties.runs[label].read(table), on=keys)
            before, after = (
                np.where(both[w].isna(), 0.5, both[w].fillna(-1) == both[f"{seat}_x"] % 2)
                for w in ("winner_x", "winner_y")
            )
            found = flips.loc[label, level]
            assert (found.n, found.toward_opener, found.against_opener) == pytest.approx(
                (len(both), (after > before).mean(), (after < before).mean())
            )
            assert (found.flipped, found.net) == pytest.approx(
                ((after != before).mean(), np.sign(after - before).mean())
            )
            assert found.same_play == (label != "mexico")


def test_flips_of_single_deals():
    result = simdom.compare(["standard", Rules(block_winner="duel")], deals=3000, keep="deals", **QUICK)
    before, after = (
        opener_shares(run.deals.rename(columns={"opener": "first_opener"})) for run in result.runs.values()
    )
    found = result.flips().squeeze()
    assert (found.toward_opener, found.against_opener) == pytest.approx(
        ((after > before).mean(), (after < before).mean())
    )


def test_the_same_game_by_other_shuffles_flips_a_third_of_matches_and_says_why():
    flips = simdom.compare(
        [Rules(first_opener="draw"), Rules(first_opener="rotate")], matches=20_000, **QUICK
    ).flips()
    assert flips.flipped[1] == pytest.approx(0.34, abs=0.015)
    assert "re-randomisation" in flips.attrs["notes"][0]


def test_a_real_effect_is_found(ties):
    assert row(ties, "first_opener_match_share").verdict in ("different", "unclear")
    assert row(ties, "shutout").verdict == "different"
    assert row(ties, "blocked", 1).verdict == "negligible"


def test_an_identical_variant_differs_by_exactly_nothing():
    result = simdom.compare(["standard", "venezuela", "standard"], matches=500, **QUICK)
    later = result.table().query("variant != 'standard'")
    assert set(later.variant) == {"venezuela", "standard (2)"}
    assert (later[["diff", "diff_low", "diff_high", "diff_se"]] == 0).all(axis=None)
    assert (later[["p", "p_adjusted"]] == 1).all(axis=None)
    assert (result.flips()[["flipped", "high", "net_high"]] == 0).all(axis=None)


def test_a_metric_with_no_verdict_says_why():
    endless = Rules(scoring="wins", target=100_000)
    result = simdom.compare(["standard", "jamaica", endless], matches=3, **QUICK)
    assert row(result, "points_per_deal", 1).note == "different units"
    assert pd.isna(row(result, "points_per_deal", 1)["diff"])
    assert row(result, "shutout", 1).note == "fixed by the rules"
    assert row(result, "team0_match_share").note == "undefined"
    assert result.table().dropna(subset="note").verdict.isna().all()
    assert "nan" not in repr(result).lower()


def test_a_sweep_gives_each_cell_and_the_interaction():
    vary = {"tie": ["none", "opener"], "Block-Winner": ["team", "duel"]}
    result = simdom.sweep("standard", vary, matches=5000, keep="matches", **QUICK)
    cells = result.table().query("metric == 'first_opener_match_share'")
    assert cells[["tie", "block_winner"]].to_numpy().tolist() == [
        [t, b] for t in vary["tie"] for b in ("team", "duel")
    ]
    neither, one, other, both = (opener_shares(run.matches) for run in result.runs.values())
    found = result.interactions().query("metric == 'first_opener_match_share'").iloc[0]
    beyond = both - one - other + neither
    assert (found["diff"], found.diff_se) == pytest.approx(
        (beyond.mean(), beyond.std(ddof=1) / math.sqrt(5000))
    )


def test_each_line_up_has_its_own_baseline():
    crossed = simdom.compare(
        {"a": "fid", "b": "mexico"}, lineups=["random", ("heavy", "random")], matches=500, seed=1
    )
    alone = simdom.compare({"a": "fid", "b": "mexico"}, "heavy,random", matches=500, seed=1)
    pd.testing.assert_frame_equal(
        crossed.table().query("bots != 'random'").reset_index(drop=True), alone.table()
    )
    assert crossed.runs["b", "heavy,random"].bots == ("heavy", "random") * 2


def test_precision_is_on_the_differences_and_has_a_budget():
    variants, asked = ["standard", Rules(tie="blocker")], {"bots": "random", "seed": 1, "precision": "0.2%"}
    result = simdom.compare(variants, jobs=1, **asked)
    found = row(result, "first_opener_match_share")
    assert (found.diff_high - found.diff_low) / 2 <= 0.002 < (found.high - found.low) / 2
    assert simdom.compare(variants, jobs=2, **asked).table().equals(result.table())
    assert "budget ran out" in repr(simdom.compare(variants, matches=1000, **asked))


def test_a_tournament_is_played_in_duplicate():
    table = simdom.tournament(["random", "heavy"], "mexico", matches=3000, seed=1).table()
    there, back = (
        simdom.simulate("mexico", bots, matches=3000, seed=1, keep="matches").matches.winner.to_numpy(int)
        for bots in ("heavy,random", "random,heavy")
    )
    pairs, found = (1 - there + back) / 2, table.set_index(["bot", "opponent"]).loc["heavy", "random"]
    assert found.match_share == pytest.approx(pairs.mean())
    assert found.high - found.low == pytest.approx(2 * 1.96 * pairs.std() / math.sqrt(3000), rel=0.03)
    assert table[["match_share", "deal_share"]].sum().tolist() == pytest.approx([1, 1])


def test_a_bot_against_itself_in_duplicate_is_exactly_even():
    table = simdom.tournament(["tuned", "tuned"], deals=500, seed=1).table()
    assert (table.deal_share == 0.5).all()
    assert table.match_share.isna().all()


def test_breakdowns_and_distributions_follow_from_the_deals():
    run = simdom.simulate(Rules(first_opener="draw", redeal_doubles=5), matches=3000, keep="deals", **QUICK)
    deals, each = run.deals, np.arange(len(run.deals))
    doubles, hands = (
        deals[[f"{name}{seat}" for seat in range(4)]].to_numpy() for name in ("doubles", "hand")
    )
    most = doubles[:, ::2].max(axis=1), doubles[:, 1::2].max(axis=1)
    holders = np.where(most[0] == most[1], np.nan, most[1] > most[0])
    ending = deals.ending.astype(str).mask(deals.tied, "tied")
    six = np.array(["opener", "next", "partner", "previous"])[
        ((hands >> 27).argmax(axis=1) - deals.opener) % 4
    ]
    cases = {
        "seat": (deals.opener, deals.opener % 2),
        "lead": (deals.lead.astype(str), deals.opener % 2),
        "opener_doubles": (doubles[each, deals.opener], deals.opener % 2),
        "double_six": (six, deals.opener % 2),
        "most_doubles": (doubles.max(axis=1), holders),
        "ending": (ending, deals.opener % 2),
        "last_player": (ending, deals.last_player % 2),
    }
    for by, (levels, team) in cases.items():
        share = pd.Series(
            np.where(deals.winner.isna() | np.isnan(team), 0.5, deals.winner.fillna(-1) == team)
        )
        found = run.breakdown(by)
        assert found.estimate.to_dict() == pytest.approx(
            share.groupby(np.asarray(levels)).mean().to_dict()
        ), by
        assert found.n.sum() == len(deals)
    assert run.breakdown("most_doubles_dealt").n.loc[5:].sum() == (deals.redeals > 0).sum()
    margins = (run.matches.score0 - run.matches.score1).abs()
    for of, values in {
        "deals_per_match": run.matches.deals,
        "points_per_deal": deals.points0 + deals.points1,
        "margin": margins,
    }.items():
        assert run.distribution(of)["count"].to_dict() == values.value_counts().to_dict()


def test_a_target_acts_in_single_deals_where_it_limits_pass_bonuses():
    limited = simdom.Rules(pass_bonus=25, pass_bonus_limit=True)
    swept = simdom.sweep(limited, {"target": [20, 500]}, deals=2000, seed=1).table()
    low, high = swept[swept.metric == "bonus_share"].estimate
    assert low == 0 < high


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("compare mexico", "two variants"),
        ("compare standard standard,target=50 --deals 100", "cannot act in a first deal"),
        (
            "sweep --vary next_opener=rotate,winner --vary tie=none,opener --deals 100",
            "next_opener cannot act",
        ),
        ("compare fid mexico --metric shutot", 'Did you mean "shutout"'),
        ("compare fid mexico --metric shutout --deals 10", "needs whole matches"),
        ("compare fid mexico --matters lots", "matters must be a number"),
        ("sweep", "needs fields to vary"),
        ("sweep --vary tie", "FIELD=A,B,C"),
        ("sweep --vary tie=none,none", "twice"),
        ("sweep --vary tie=none,blokker", 'Did you mean "blocker"'),
        ("tournament heavy", "from 2 to"),
    ],
)
def test_bad_input_is_named(simdom_command, arguments, said):
    done = simdom_command(*arguments.split())
    assert (done.code, done.out) == (2, "")
    assert said in done.err


def test_a_huge_sweep_is_refused_before_it_is_listed():
    with pytest.raises(SimdomError, match="limit is 400"):
        simdom.sweep("standard", {"target": range(1, 10**9), "pass_bonus": range(10**4)})


def test_the_command_takes_lists_line_ups_and_sizes_that_matter(simdom_command):
    arguments = (
        "sweep quinientos --vary deal_bonuses=[],[100,75] --bots random --bots heavy,random --matches 50"
    )
    document = simdom_command(
        *arguments.split(), "--matters", "1%", "--matters", "deals_per_match=2", "--json"
    ).json
    assert [variant["rules"]["deal_bonuses"] for variant in document["variants"]] == [[], [100, 75]]
    assert document["lineups"] == ["random", "heavy,random"]
    assert [document["matters"][metric] for metric in ("blocked", "deals_per_match", "points_per_deal")] == [
        0.01,
        2,
        0.5,
    ]


@pytest.mark.parametrize("bots", [["tuned", "random"], ["random", "tuned"]])
def test_a_clean_sweep_of_a_tournament_has_the_exact_binomial_interval(bots):
    table = simdom.tournament(bots, Rules(target=1000), matches=500, seed=1).table().set_index("bot")
    floor = 0.025 ** (1 / 500)
    assert table.loc["tuned", ["match_share", "low", "high"]].tolist() == pytest.approx([1, floor, 1])
    assert table.loc["random", ["match_share", "low", "high"]].tolist() == pytest.approx([0, 0, 1 - floor])


@pytest.mark.parametrize(
    ("arguments", "title"),
    [
        (
            "--vary tie=none,opener --set tie=blocker",
            "How much depends on who wins a tied block under the standard rules?",
        ),
        (
            "--vary tie=none,opener --vary target=50 --set lead=double",
            "How much depends on who wins a tied block under the standard rules with a double as the lead "
            "and a target of 50?",
        ),
        (
            "--vary tie=opener",
            "How does the game go under the standard rules with tied blocks going to the openers?",
        ),
        (
            "--vary tie=opener --bots random --bots heavy",
            "How much does the level of play change the game under the standard rules with tied blocks going "
            "to the openers?",
        ),
    ],
)
def test_a_sweep_is_titled_with_the_rules_that_it_plays(simdom_command, arguments, title):
    done = simdom_command("sweep", *arguments.split(), "--matches", 20)
    assert " ".join(done.out.partition("\n\n")[0].split()) == title
    assert ("both set and varied" in done.err) == ("--set tie" in arguments)


def test_a_sweep_of_a_rules_value_is_not_named_after_the_swept_field():
    assert (
        simdom.sweep(Rules(tie="blocker"), {"tie": ["none", "opener"]}, matches=5).to_dict()["base"]
        == "standard"
    )


@pytest.mark.parametrize("lang", ["en", "es"])
@pytest.mark.parametrize(
    "command", ["compare fid mexico", "sweep --vary tie=none,opener --vary target=50,100"]
)
def test_one_match_is_said_to_give_no_interval(simdom_command, command, lang):
    said = " ".join(simdom_command(*command.split(), "--matches", 1, "--seed", 1, "--lang", lang).out.split())
    assert {"en": "too small for an interval", "es": "demasiado pequeña"}[lang] in said
    assert "unknown to" not in said
    assert "de se desconoce" not in said


def test_an_absurd_size_that_matters_is_refused():
    with pytest.raises(SimdomError, match="matters must be a number from 0 to 1,000,000,000"):
        simdom.compare(["fid", "mexico"], matters=1e308)


def test_a_match_that_is_no_longer_drawn_changes_its_result_and_not_its_winner():
    variants = ["latin-match", simdom.Rules.preset("latin-match").replace(draw_if_losers_reach=0)]
    found = simdom.compare(variants, "heavy", matches=500, seed=1, jobs=1)
    assert "the result changes in" in " ".join(found.plot("flips").texts[0].get_text().split())


def test_a_chart_that_the_chain_cannot_give_says_why():
    found = simdom.compare(["mexico", "colombia"], "heavy", method="chain", deals=400, seed=1, jobs=1)
    with pytest.raises(simdom.SimdomError, match="no whole matches"):
        found.plot("flips")
    assert found.plot("Distribution").axes
