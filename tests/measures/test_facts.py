"""Every fact, against the same quantity worked out from the kept tables in plain Python."""

from dataclasses import replace

import pytest

import simdom
from simdom.bots.lineup import resolve_lineup
from simdom.measures import built_in
from simdom.measures.deal_facts import DEAL_FACTS, DealFacts
from simdom.measures.match_facts import MATCH_FACTS, MatchFacts
from simdom.measures.selection import Selection
from simdom.runs.execute import chunk
from simdom.runs.plan.job import Job, Variant
from simdom.runs.totals.estimates import Estimates
from tests.referee import Carry, hands_of, play_deal, rows_of

MIXED = [
    simdom.Rules.preset("dominican").replace(cede="any_deal", redeal_doubles=4, target=120, chuchazo_bonus=7),
    simdom.Rules.preset("quinientos").replace(
        chuchazo_ends="one_blank",
        lead="double",
        double_blank=30,
        block_points="both",
        draw_if_losers_reach=300,
        min_entry=120,
    ),
    simdom.Rules.preset("jamaica").replace(target=3, first_opener="draw", block_winner="none"),
    simdom.Rules.preset("cuba").replace(redeal="forced", redeal_doubles=4, target=60, opening_double="one"),
    simdom.Rules.preset("pernambuco").replace(redeal_doubles=4, redeal_suit=0),
]
TILES = [(low, high) for high in range(10) for low in range(high + 1)]


def tiles_in(mask):
    return [tile for number, tile in enumerate(TILES) if mask >> number & 1]


def doubles(mask):
    return sum(a == b for a, b in tiles_in(mask))


def share(winner, team):
    return 0.5 if winner is None else float(winner == team % 2)


def longest_suit(mask):
    return max(sum(pip in own for own in tiles_in(mask)) for pip in range(10))


def share_with_most(winner, hands, count=doubles):
    most = [max(count(hands[team]), count(hands[team + 2])) for team in (0, 1)]
    return 0.5 if most[0] == most[1] else share(winner, most[1] > most[0])


def last_tile_and_ends(turns):
    laid = [((int(turn["tile"][1]), int(turn["tile"][3])), turn["end"]) for turn in turns if turn["tile"]]
    ends = list(laid[0][0])
    for tile, end in laid[1:-1]:
        ends[ends.index(end)] = sum(tile) - end
    return laid[-1][0], ends


def opening_tile(rules, hands):
    order = {"highest": range(9, -1, -1), "one": [*range(1, 10), 0], "blank": range(10)}[rules.opening_double]
    dealt = tiles_in(sum(hands))
    return next(((pip, pip) for pip in order if (pip, pip) in dealt), dealt[-1])


def facts_of_deal(rules, row, turns, before, first_hands):
    opener, winner, last = row["opener"], row["winner"], row["last_player"]
    hands, lead = [row[f"hand{seat}"] for seat in range(4)], (int(row["lead"][1]), int(row["lead"][3]))
    points, is_out = (row["points0"], row["points1"]), row["ending"] == "out"
    tile, ends = last_tile_and_ends(turns)
    found = {name: row[name] for name in ("deal", "redeals", "turns", "tied", "last_player")}
    for position, whose in enumerate(("opener", "next", "partner", "previous")):
        mask = hands[(opener + position) % 4]
        lengths = [sum(pip in own for own in tiles_in(mask)) for pip in range(10)]
        found |= {f"{whose}_hand": mask, f"{whose}_pips": sum(map(sum, tiles_in(mask)))}
        found |= {f"{whose}_doubles": doubles(mask), f"{whose}_longest_suit": max(lengths)}
        found |= {f"{whose}_suits": 10 - lengths.count(0)}
        found |= {"opening_tile_holder": position} if opening_tile(rules, hands) in tiles_in(mask) else {}
    for whose, seat in {"opener": opener, "team0": 0, "last_player": last}.items():
        found[f"{whose}_ahead"] = before[seat % 2] - before[1 - seat % 2]
        found[f"{whose}_share"] = share(winner, seat)
        found |= {f"{whose}_net": points[seat % 2] - points[1 - seat % 2]} if whose != "last_player" else {}
    return found | {
        "opener_seat": opener,
        "partner_opened": opener != row["due"],
        "most_doubles": max(map(doubles, hands)),
        "most_doubles_share": share_with_most(winner, hands),
        "most_doubles_dealt": max(map(doubles, first_hands)),
        "most_doubles_dealt_share": share_with_most(winner, first_hands),
        "longest_suit_dealt": max(map(longest_suit, first_hands)),
        "longest_suit_dealt_share": share_with_most(winner, first_hands, longest_suit),
        "double_blank_share": share_with_most(winner, hands, lambda mask: mask & 1),
        "double_blank_left": bool(sum(hands) & 1) and all(turn["tile"] != "[0-0]" for turn in turns),
        "opening_pass": not any(pip in own for pip in lead for own in tiles_in(hands[(opener + 1) % 4])),
        "round_passes": "".join("x" if turn["tile"] else "-" for turn in turns).count("---"),
        "any_capicua": is_out and tile[0] != tile[1] and all(end in tile for end in ends),
        "any_chuchazo": is_out and tile == (0, 0),
        "out_on_a_double": is_out and tile[0] == tile[1],
        "equal_ends": ends[0] == ends[1],
        "milo": is_out and sum(tile) - turns[-1]["end"] == sum(ends) - turns[-1]["end"],
        "lead": TILES.index(lead),
        "lead_is_double": lead[0] == lead[1],
        "lead_pips": sum(lead),
        "lead_suit_held": max(sum(pip in own for own in tiles_in(hands[opener])) for pip in lead),
        "passes": sum(turn["tile"] is None for turn in turns),
        "ending": 0 if is_out else 2 if row["tied"] else 1,
        "blocked": not is_out,
        "capicua": is_out
        and tile[0] != tile[1]
        and all(end in tile for end in ends)
        and (rules.capicua_ends == "any" or ends[0] != ends[1]),
        "chuchazo": is_out and tile == (0, 0) and (rules.chuchazo_ends == "any" or ends[0] != ends[1]),
        "points": sum(points),
        "bonus": row["bonus0"] + row["bonus1"],
    }


def facts_from_the_referee(rules, row, turns, before, unwon):
    moves = [((int(own["tile"][1]), int(own["tile"][3])), own["end"]) for own in turns if own["tile"]]
    deal = play_deal(rules, hands_of(row), row["opener"], moves, row["deal"], False, before, Carry(unwon))
    earned = deal.result().earned
    for_passes = [
        sum(amount for team, field, amount in deal.awards + deal.withheld if team == own and "pass" in field)
        for own in (0, 1)
    ]
    return {
        "unwon_before": unwon,
        "entry_points": min(
            (own for own, had in zip(earned, deal.scores, strict=True) if own and not had), default=0
        ),
        "passes_reach_target": any(
            own and had + own >= rules.target for own, had in zip(for_passes, deal.scores, strict=True)
        ),
    }


def facts_of_match(row, deals):
    low, high = sorted((row["score0"], row["score1"]))
    winner, first = row["winner"], deals[0]["winner"]
    return {
        "match_deals": len(deals),
        "match_blocks": sum(deal["ending"] == "block" for deal in deals),
        "match_winner_score": high,
        "match_loser_score": low,
        "match_margin": high - low,
        "match_drawn": winner is None,
        "match_shutout": winner is not None and low == 0,
        "match_comeback": None not in (winner, first) and winner != first,
        "match_opener_share": share(winner, row["first_opener"]),
        "match_team0_share": share(winner, 0),
    }


@pytest.mark.parametrize("rules", MIXED, ids=range(len(MIXED)))
def test_every_fact_agrees_with_the_tables(rules, monkeypatch):
    seen, seen_matches = {}, {}

    class Spy(chunk.MeasureTaker):
        def __call__(self, table, sheet):
            facts = DealFacts(table, sheet)
            for i in range(table.size):
                match = table.setting.first_match + table.board.slot[i]
                seen[match, facts["deal"][i]] = {name: facts[name][i] for name in DEAL_FACTS}

        def finish(self, tally):
            facts = MatchFacts(tally)
            for i in range(facts.size):
                seen_matches[len(seen_matches)] = {name: facts[name][i] for name in MATCH_FACTS}

    asked = {"bots": "suit,random", "matches": 120, "seed": 1, "jobs": 1}
    with monkeypatch.context() as patch:
        patch.setattr(chunk, "MeasureTaker", Spy)
        run = simdom.simulate(rules, keep="moves", measures="capicua", **asked)
    # The same shuffles, with no redeal and in longer matches, show the hands as first dealt.
    plain = rules.replace(redeal_doubles=0, target=rules.target * 5) if rules.redeal_doubles else rules
    firsts = {
        (row["match"], row["deal"]): row
        for row in rows_of(simdom.simulate(plain, keep="deals", **asked).deals)
    }
    deals, turns, before = rows_of(run.deals), iter(rows_of(run.moves)), None
    unwon = 0
    for row in deals:
        unwon *= row["deal"] > 1
        key, before = (row["match"], row["deal"]), before if row["deal"] > 1 else (0, 0)
        own, first_hands = (
            [next(turns) for _ in range(row["turns"])],
            [firsts[key][f"hand{s}"] for s in range(4)],
        )
        refereed = facts_from_the_referee(rules, row, own, before, unwon)
        assert seen[key] == facts_of_deal(rules, row, own, before, first_hands) | refereed
        before, unwon = (row["score0"], row["score1"]), (unwon + 1) * (row["winner"] is None)
    for row in rows_of(run.matches):
        assert seen_matches[row["match"]] == facts_of_match(
            row, [d for d in deals if d["match"] == row["match"]]
        )
    assert len(seen) == len(deals)
    assert all(any(facts[name] for facts in seen.values()) for name in ("capicua", "chuchazo", "passes"))


@pytest.mark.parametrize("rules", [*MIXED, MIXED[2].replace(target=11)], ids=range(len(MIXED) + 1))
def test_each_fused_measure_gives_what_its_declaration_does(rules, monkeypatch):
    monkeypatch.setattr("simdom.runs.plan.job.MOST_DEALS", 60)
    declared = {**built_in.METRICS, **{f"by {name}": own for name, own in built_in.BREAKDOWNS.items()}}
    twins = tuple(replace(own, name=f"{name}'", fused=None) for name, own in declared.items())
    job = Job((Variant(rules, resolve_lineup("suit,random")),), 1, measures=Selection(twins))
    found = Estimates(job, chunk.play_chunk(job, range(70, 370)).totals)
    assert (found.unfinished > 0) == (rules.target == 11)
    for name in built_in.METRICS:
        assert found.estimate(f"{name}'") == pytest.approx(found.estimate(name), nan_ok=True), name
    for name in built_in.BREAKDOWNS:
        twin, fused = found.breakdown(f"by {name}'"), found.breakdown(name)
        assert list(twin) == list(fused)
        assert all(twin[level] == pytest.approx(fused[level], nan_ok=True) for level in fused), name
