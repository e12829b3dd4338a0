"""The engine's tables, re-played by a referee that shares no code with it."""

from collections import Counter

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from simdom.rules import CHOICES, FIELDS, PRESETS, Rules
from tests import referee
from tests.engine.runs import CHOOSY, LINEUPS, answers, check, likes_to_redeal, play, some
from tests.mixtures import mixtures

BONUSES = [field for field in FIELDS if field.endswith("_bonus") and "block" not in field]


@pytest.mark.parametrize("name", PRESETS)
def test_every_preset(name):
    rules = Rules.preset(name)
    for bots in LINEUPS[:3]:
        run = play(rules, bots, matches=2 if rules.streak else 5)
        assert len(check(rules, run, bots)) == len(run.deals)


@settings(
    max_examples=120, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
@given(mixtures(), st.sampled_from(LINEUPS), st.integers(0, 2**32))
def test_mixtures_of_all_fields(rules, bots, seed):
    run = play(rules, bots, seed, matches=10)
    assert len(check(rules, run, bots)) == len(run.deals)


@pytest.mark.parametrize("tie", CHOICES["tie"])
@pytest.mark.parametrize("block_winner", ["team", "individual", "duel"])
def test_ties_and_who_opens_after_them(block_winner, tie):
    rules = Rules(block_winner=block_winner, tie=tie, next_opener="winner", scoring="wins", target=2)
    run = play(rules, matches=6000)
    deals = run.deals
    block = (deals["ending"] == "block") & (deals["deal"] == 1)
    level_partners = (deals["pips0"] == deals["pips2"]) | (deals["pips1"] == deals["pips3"])
    only = some(deals, block & deals["tied"], 40) | some(deals, block & level_partners, 25)
    firsts = [deal.result() for deal in check(rules, run, only=only) if deal.number == 1]
    tie_winners = {result.winner for result in firsts if result.tied}
    assert tie_winners == {"none": {None}, "more_tiles": {0, 1, None}}.get(tie, {0, 1})
    assert any(r.winner is not None and r.pips[r.winner] == r.pips[r.winner + 2] for r in firsts)


@pytest.mark.parametrize("after_no_winner", CHOICES["after_no_winner"])
@pytest.mark.parametrize("next_opener", CHOICES["next_opener"])
def test_who_opens_after_no_winner(next_opener, after_no_winner):
    rules = Rules(block_winner="none", next_opener=next_opener, after_no_winner=after_no_winner, target=40)
    assert sum(deal.ending == "block" for deal in check(rules, play(rules, matches=15))) >= 5


@pytest.mark.parametrize(("capicua_ends", "chuchazo_ends"), [("any", "one_blank"), ("different", "any")])
def test_every_bonus(capicua_ends, chuchazo_ends):
    # Powers of three, so that no bonus can stand in for another.
    amounts = {field: 3**power for power, field in enumerate(reversed(BONUSES))}
    rules = Rules(**amounts, deal_bonuses=[9999], capicua_ends=capicua_ends, chuchazo_ends=chuchazo_ends)
    rules = rules.replace(first_opener="draw", target=1)
    run = play(rules, matches=12_000)
    last_moves = run.moves.drop_duplicates(["match", "deal"], keep="last")
    played = check(rules, run, only=set(range(400)) | some(last_moves, last_moves["tile"] == "[0-0]", 300))
    paid = Counter(field for deal in played for field in deal.result().paid)
    assert all(paid[field] >= 3 for field in (*BONUSES, "deal_bonuses")), paid
    blank_outs = {
        deal.ends == (0, 0) for deal in played if deal.ending == "out" and deal.log[-1][1][0] == (0, 0)
    }
    assert blank_outs == {True, False}
    opening_awards = {amount for deal in played for _, field, amount in deal.awards if "opening" in field}
    assert opening_awards == {rules.opening_pass_bonus, 2 * rules.opening_pass_bonus}


@pytest.mark.parametrize("lead", CHOICES["lead"])
@pytest.mark.parametrize("cede", CHOICES["cede"])
def test_ceding_and_leading_a_double(cede, lead):
    rules = Rules(cede=cede, lead=lead, scoring="wins", target=2)
    run = play(rules, CHOOSY, matches=60)
    check(rules, run, LINEUPS[3])
    moved = run.deals[run.deals["due"] != run.deals["opener"]]
    assert (moved["deal"] == 1).any() == (cede == "any_deal")
    assert (moved["deal"] > 1).any() == (cede != "never" or lead == "double")


def test_a_team_without_doubles_leads_freely():
    rules = Rules(lead="double", first_opener="rotate", target=1)
    run = play(rules, matches=8000)
    deals = run.deals
    only = some(deals, (deals["doubles0"] + deals["doubles2"] == 0) & (deals["due"] == 0), 10)
    only |= some(deals, (deals["doubles1"] + deals["doubles3"] == 0) & (deals["due"] == 3), 10)
    assert any(not referee.doubles([deal.log[0][1][0]]) for deal in check(rules, run, only=only))


@pytest.mark.parametrize(
    ("doubles", "redeal", "bots", "count"),
    [(4, "on_request", LINEUPS[4], 200), (4, "forced", LINEUPS[3], 50), (5, "on_request", LINEUPS[0], 1000)],
)
def test_exactly_the_shuffles_that_call_for_it_are_redealt(doubles, redeal, bots, count):
    rules = Rules(redeal_doubles=doubles, redeal=redeal)
    first_shuffles = map(referee.hands_of, referee.rows_of(play(Rules(), keep="deals", deals=count).deals))
    run = play(rules, bots, deals=count)
    wants = answers(bots, likes_to_redeal)
    called = [referee.calls_redeal(rules, hands, wants) for hands in first_shuffles]
    assert any(called)
    assert list(run.deals["redeals"] > 0) == called
    referee.check_tables(rules, None, run.deals, run.moves, wants_redeal=wants)


def test_matches_that_take_over_a_used_lane_start_afresh():
    rules = Rules(first_pass_bonus=20, pass_bonus=1, deal_bonuses=[5], first_opener="rotate", target=30)
    played = check(rules, play(rules, matches=40_000), only=range(0, 40_000, 199))
    assert sum("first_pass_bonus" in deal.result().paid for deal in played) > 150


def test_a_match_is_stopped_unfinished():
    rules = Rules(scoring="wins", target=100_000)
    run = play(rules, matches=1)
    assert len(check(rules, run)) == referee.LONGEST_MATCH
    assert not run.matches["finished"].any()


@pytest.fixture(scope="module")
def honest():
    rules = Rules.preset("dominican")
    run = play(rules, matches=2)
    return rules, {"matches": run.matches, "deals": run.deals, "moves": run.moves}


TAMPERED = {
    "matches": "match first_opener deals score0 score1 winner finished",
    "deals": "match deal redeals hand0 hand3 doubles1 due opener lead ending last_player tied winner "
    "pips0 pips3 points0 points1 bonus0 bonus1 score0 score1",
    "moves": "match deal turn seat tile end",
}


@pytest.mark.parametrize(
    ("table", "column"), [(t, c) for t, names in TAMPERED.items() for c in names.split()]
)
def test_the_referee_rejects_a_changed_cell(honest, table, column):
    rules, tables = honest
    cells = tables[table][column].tolist()
    if isinstance(cells[0], str):
        cells[0] = next(cell for cell in (*cells, "block") if isinstance(cell, str) and cell != cells[0])
    else:
        cells[0] = 1 if pd.isna(cells[0]) else cells[0] ^ 1
    with pytest.raises(referee.Foul):
        referee.check_tables(rules, **tables | {table: tables[table].assign(**{column: cells})})


def test_the_referee_rejects_missing_rows_and_other_rules(honest):
    rules, tables = honest
    referee.check_tables(rules, **tables)
    moves = tables["moves"]
    for change in (
        {"moves": moves[:-1]},
        {"moves": moves[moves["tile"].notna()]},
        {"deals": tables["deals"][:-1]},
    ):
        with pytest.raises(referee.Foul):
            referee.check_tables(rules, **tables | change)
    for field, value in {"next_opener": "rotate", "scoring": "losers", "target": 50, "streak": True}.items():
        with pytest.raises(referee.Foul):
            referee.check_tables(rules.replace(**{field: value}), **tables)


def metrics_from(matches, deals):
    """Each metric as (numerator, denominator), straight from its definition."""

    def mean(values):
        return sum(values), len(values)

    def results(rows, seat, half):
        return mean(
            [half if row["winner"] is None else row["winner"] == row.get(seat, 0) % 2 for row in rows]
        )

    ended = [match for match in matches if match["finished"]]
    first_winner = {deal["match"]: deal["winner"] for deal in deals if deal["deal"] == 1}
    points = sum(deal["points0"] + deal["points1"] for deal in deals)
    metrics = {}
    for kind, half in (("share", 0.5), ("win", 0)):
        metrics[f"opener_deal_{kind}"] = results(deals, "opener", half)
        metrics[f"first_opener_match_{kind}"] = results(ended, "first_opener", half)
        metrics[f"team0_deal_{kind}"] = results(deals, None, half)
        metrics[f"team0_match_{kind}"] = results(ended, None, half)
    won = [match for match in ended if match["winner"] is not None]
    return metrics | {
        "opener_first_deal_share": results([deal for deal in deals if deal["deal"] == 1], "opener", 0.5),
        "opener_later_deal_share": results([deal for deal in deals if deal["deal"] > 1], "opener", 0.5),
        "blocked": mean([deal["ending"] == "block" for deal in deals]),
        "tied": mean([deal["tied"] for deal in deals]),
        "redealt": mean([deal["redeals"] > 0 for deal in deals]),
        "tied_given_block": mean([deal["tied"] for deal in deals if deal["ending"] == "block"]),
        "points_per_deal": (points, len(deals)),
        "bonus_share": (sum(deal["bonus0"] + deal["bonus1"] for deal in deals), points),
        "deals_per_match": (len(deals), len(matches)),
        "match_draw": (len(ended) - len(won), len(matches)),
        "shutout": (sum(min(match["score0"], match["score1"]) == 0 for match in won), len(matches)),
        "comeback": (sum(first_winner[m["match"]] == 1 - m["winner"] for m in won), len(matches)),
    }


@pytest.mark.parametrize("name", ["standard", "latin-match", "dominican", "penalty"])
def test_the_summary_follows_from_the_tables(name):
    run = play(name, ("heavy", "random"), keep="deals", matches=300)
    summary = run.summary()
    for metric, (top, bottom) in metrics_from(
        referee.rows_of(run.matches), referee.rows_of(run.deals)
    ).items():
        assert summary.loc[metric, "estimate"] == pytest.approx(top / bottom, abs=1e-12), metric
        assert summary.loc[metric, "n"] == bottom, metric
