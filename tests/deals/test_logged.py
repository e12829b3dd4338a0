"""Deals played by the independent referee, and logged with more or less left out."""

import itertools
import json
import random
from functools import cache

import pytest

import simdom
from simdom import Rules, SimdomError
from simdom.deals.files import read_record
from tests import referee
from tests.deals.played import as_text, random_deal, right_score, spelt, turns_of

STANDARD = Rules.preset("standard")


@cache
def played(count=600):
    chance = random.Random(1)
    return [random_deal(STANDARD, chance) for _ in range(count)]


FORMS = {
    "text": as_text,
    "joined": lambda hands, turns: as_text(hands, turns).replace("-", ""),
    "unlabelled and wrapped": lambda hands, turns: as_text(hands, turns, [""] * 4, 7),
    "json": lambda hands, turns: json.dumps({"hands": hands, "moves": turns}),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("passes", [True, False])
@pytest.mark.parametrize("ends", [True, False])
def test_a_log_with_no_closing_block_is_finished(form, passes, ends):
    # The forms differ only in how the words are found, so all but the first take a third each.
    sample = played() if form == "text" else played()[[*FORMS].index(form) - 1 :: 3]
    text = "\n".join(FORMS[form](hands, turns_of(deal, passes, ends)) for hands, deal in sample)
    reading = read_record(text, "log")
    assert reading.faults == []
    assert [deal.score() for deal in reading.deals.values()] == [right_score(deal) for _, deal in sample]
    noted = [bool(deal.notes) for deal in reading.deals.values()]
    assert noted == [not ends and could_have_gone_on(hands, deal) for hands, deal in sample]
    assert ends or sum(noted) > 20


def could_have_gone_on(hands, deal):
    *earlier, (last, _) = (move for _, move in deal.log)
    before = referee.play_deal(STANDARD, hands, deal.opener, earlier)
    return any(not before.after(move).ending for move in before.legal() if move[0] == last)


def every_score(rules, hands, deal):
    """By trying each way to share out the tiles that were never laid."""
    held = [tile for hand in deal.hands for tile in hand]
    seats = [seat for seat, hand in enumerate(deal.hands) for _ in hand]
    scores = set()
    for holders in set(itertools.permutations(seats)):
        dealt = [[tile for tile in hand if tile not in held] for hand in hands]
        for tile, seat in zip(held, holders, strict=True):
            dealt[seat].append(tile)
        try:
            other = referee.play_deal(rules, dealt, deal.opener, [move for _, move in deal.log])
        except referee.Foul:
            continue
        scores.add((other.result().winner, tuple(other.result().points)))
    return scores


@pytest.mark.parametrize("name", ["standard", "fid", "jamaica", "dominican"])
def test_moves_alone_are_scored_if_every_layout_agrees(name):
    rules, outcomes = Rules.preset(name), set()
    for hands, deal in played()[:150]:
        turns = turns_of(deal, passes=True, ends=False)
        if "pass" not in turns or sum(map(len, deal.hands)) > 6:
            continue
        read = simdom.Deal.from_dict({"opener": deal.opener, "moves": turns})
        scores = every_score(rules, hands, deal)
        outcomes.add(len(scores) == 1)
        if len(scores) == 1:
            score = read.score(rules)
            assert {(score.winner, tuple(score.points))} == scores
            assert all(
                own in (None, right) for own, right in zip(score.pips, deal.result().pips, strict=True)
            )
        else:
            with pytest.raises(SimdomError, match="hangs on who holds what"):
                read.score(rules)
    assert outcomes == {True, False}


def with_passes():
    return [
        deal for _, deal in played()[:20] if deal.ending == "out" and "pass" in turns_of(deal, True, True)
    ]


def test_several_records_of_moves_alone_and_their_export():
    text = "\n\n".join(" ".join(turns_of(deal, passes=True, ends=False)) for deal in with_passes())
    deals = list(read_record(text, "log").deals.values())
    assert [max(deal.score("fid").points) for deal in deals] == [
        sum(deal.result().pips) for deal in with_passes()
    ]
    assert list(read_record("\n".join(deal.to_text() for deal in deals), "log").deals.values()) == deals


def test_moves_alone_need_their_passes_or_their_players():
    for deal in with_passes():
        assert (
            "nothing shows who laid them"
            in read_record(" ".join(turns_of(deal, False, True)), "log").faults[0]
        )
        text = "\n".join(f"{'ABCD'[seat]} {spelt(move[0])}" for seat, move in deal.log if move)
        assert read_record(text, "log").deals[1].score("fid").winner == deal.result().winner


def test_moves_alone_are_not_analysed():
    deal = simdom.Deal.from_dict({"moves": turns_of(with_passes()[0], passes=True, ends=True)})
    with pytest.raises(SimdomError, match="no hands are written"):
        simdom.analyse(deal, "fid")


def test_moves_alone_with_a_wrong_end_are_refused():
    with pytest.raises(SimdomError, match=r"\[5-6\] cannot be laid on 1"):
        simdom.Deal.from_dict({"moves": "1-6, 5-6 on 1, pass, 1-2"})
