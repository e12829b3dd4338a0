"""A round of matches whose deals are drawn rather than played. The match rules are the engine's own."""

from simdom.chain.playing import (
    BLOCKED,
    BONUS,
    DUE,
    EVENTS,
    FIRST_PASS_PAID,
    FOR_DEAL,
    FOR_PASSES,
    OPENER,
    PIPS,
    REDEALT,
    RESULT_ROWS,
    TIED,
    WINNER,
    WINNING_SEAT,
    event,
)
from simdom.compiled import Record, each, inlined, pick, stage, word
from simdom.engine.lanes import Layout
from simdom.engine.tally import TALLIES, start_match, tally_deal
from simdom.game.codes import Codes
from simdom.game.ending import NOBODY
from simdom.game.match import UNDECIDED, after_deal, match_state
from simdom.game.moves import has
from simdom.game.opening import HOLDER, first_due, next_due
from simdom.game.points import Standing, team_points

ROUND = 384  # matches: whole vectors, and few enough for the nearest cache
DRAWN_MATCHES = Layout(
    **dict.fromkeys(TALLIES, 1),
    scores=2,
    carry=2,
    due=1,
    kind=1,  # the code of the deal that it calls for
    result=RESULT_ROWS,  # of the deal just drawn
)
_NO_KIND = -1  # once a match is over


@inlined
def kind_code(due: int, first_pass_paid: int, period: int) -> int:
    return pick(due == HOLDER, HOLDER, due & period - 1) * 2 + first_pass_paid


@stage
def start_matches(rules: Codes, lanes: Record, number: int, period: int, first_deal_is_apart: bool) -> None:
    for i in range(ROUND):
        seat = (i + number) & 3
        lanes.due[i] = due = pick(first_deal_is_apart, HOLDER, first_due(rules, seat, seat))
        lanes.kind[i], lanes.state[i] = kind_code(due, 0, period), UNDECIDED
        start_match(lanes, i)


@inlined
def _of_team(lanes: Record, rows: int, i: int, is_second: bool) -> int:
    return pick(is_second, lanes.result[rows + 1, i], lanes.result[rows, i])


@stage
def add_deal(rules: Codes, lanes: Record, deal: int, period: int) -> int:
    """Score and tally the deal just drawn, with the table turned to the seat that was due.

    Returns how many matches go on.
    """
    going_on = word(0)
    for i in each(ROUND):
        is_on, events = lanes.state[i] == word(UNDECIDED), lanes.result[EVENTS, i]
        turn = pick(lanes.due[i] == word(HOLDER), 0, lanes.due[i] - event(events, DUE))
        due, opener = word((event(events, DUE) + turn) & 3), word((event(events, OPENER) + turn) & 3)
        seat, is_won = word((event(events, WINNING_SEAT) + turn) & 3), event(events, WINNER) != word(NOBODY)
        winner, swapped = pick(is_won, seat & 1, NOBODY), has(turn, 1)

        before = Standing(
            lanes.scores[0, i], lanes.scores[1, i], word(deal), lanes.carry[0, i], lanes.carry[1, i]
        )
        earned0 = _of_team(lanes, FOR_DEAL, i, swapped), _of_team(lanes, FOR_PASSES, i, swapped)
        earned1 = _of_team(lanes, FOR_DEAL, i, not swapped), _of_team(lanes, FOR_PASSES, i, not swapped)
        points0 = team_points(rules, before, 0, winner == 0, earned0[0], earned0[1])
        points1 = team_points(rules, before, 1, winner == 1, earned1[0], earned1[1])
        bonus0 = pick(points0 == 0, 0, _of_team(lanes, BONUS, i, swapped))
        bonus1 = pick(points1 == 0, 0, _of_team(lanes, BONUS, i, not swapped))
        after, wiped = after_deal(rules, before, winner, points0, points1, events >> PIPS)

        lanes.score0[i] = lanes.scores[0, i] = pick(is_on, after.score0, before.score0)
        lanes.score1[i] = lanes.scores[1, i] = pick(is_on, after.score1, before.score1)
        lanes.carry[0, i], lanes.carry[1, i] = after.unwon, after.carried
        lanes.state[i] = state = pick(is_on, match_state(rules, after), lanes.state[i])
        lanes.due[i] = due = next_due(rules, due, is_won, seat, wiped)
        code = kind_code(due, event(events, FIRST_PASS_PAID), period)
        lanes.kind[i] = pick(state == word(UNDECIDED), code, _NO_KIND)
        going_on = word(going_on + pick(state == word(UNDECIDED), 1, 0))

        lanes.deals[i] = pick(is_on, deal, lanes.deals[i])
        tally_deal(
            lanes, i, deal == 1, is_on, opener, winner,
            event(events, BLOCKED), event(events, TIED), event(events, REDEALT),
            points0 + points1, bonus0 + bonus1,
        )  # fmt: skip
    return going_on
