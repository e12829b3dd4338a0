"""The chance of winning a match from any score, worked back from the end over simulated deals."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simdom.bots.base import Bot
from simdom.bots.evaluation.evaluator import Evaluator
from simdom.bots.evaluation.network import network_named
from simdom.compiled import Record, inlined, kernel, pick
from simdom.engine.lanes import Words
from simdom.engine.matches import play_matches
from simdom.engine.seating import Seating
from simdom.engine.table import Setting, Table
from simdom.game.bonuses import deal_bonus
from simdom.game.codes import Codes, encode
from simdom.game.ending import NOBODY
from simdom.game.match import after_deal
from simdom.game.opening import HOLDER
from simdom.game.points import Standing, rounded, team_points
from simdom.rules.fields import carries_pips, pays_for_passes
from simdom.rules.model import Rules
from simdom.solver.aims import BY_HOLDER, match_chance
from simdom.tiles import SEATS

LONGEST_TARGET = 1000
DEALS_SAMPLED = 400_000
BONUS_DEALS = 8  # later entries of `deal_bonuses` are left out
_LONGEST_CARRY = 3  # longer runs of unwon deals count as this
_MOST_CELLS = 4_000_000  # for the layers that a clock adds
_SEED = 2**63
_SWEEPS = 40
# The columns of a table of outcomes, for the opening team as team 0. Points are before any carry or entry.
_POINTS0, _POINTS1, _WINNER, _WENT_OUT, _OPENS_NEXT, _WINNERS_PASSES, _COUNT = range(7)


def stand_ins(rules: Rules) -> tuple[str, ...]:
    """The fields that the table allows for only roughly."""
    rough = {
        "tie_carry": carries_pips(rules),
        "pass_bonus_limit": rules.pass_bonus_limit and pays_for_passes(rules),
        "max_deals": rules.max_deals >= _layers(rules),
    }
    return tuple(field for field, is_rough in rough.items() if is_rough)


def _carries(rules: Rules) -> int:
    return 1 + {"none": 0, "double": 1}.get(rules.tie_carry, _LONGEST_CARRY)


def _layers(rules: Rules) -> int:
    fits = rules.max_deals <= max(BONUS_DEALS, _MOST_CELLS // (_carries(rules) * (rules.target + 1) ** 2))
    return max(min(len(rules.deal_bonuses), BONUS_DEALS), rules.max_deals if fits else 0) + 1


@lru_cache(maxsize=32)
def match_chances(rules: Rules, bot: Bot | None = None) -> NDArray[np.float32]:
    """Team 0's, between equal teams, by deals played, unwon deals carried, who opens next, and both scores.

    The last layer stands for all later deals. `first_pass_bonus` counts as paid, and a deal that nobody won
    carries the pips that such deals do on average.
    """
    bot = bot or Evaluator(network_named("tuned"))
    (free, usual_pips), (bound, _) = (_outcomes(rules, bot, opener) for opener in ("rotate", "double_six"))
    layers, size, codes = _layers(rules), rules.target + 1, encode(rules)
    chances = np.full((layers, _carries(rules), BY_HOLDER + 1, size, size), 0.5, np.float32)
    for layer in reversed(range(layers)):
        premium = deal_bonus(rules, layer + 1) if layer < min(layers - 1, BONUS_DEALS) else 0
        outcomes = (*_split(free, premium, rules.min_entry), *_split(bound, premium, rules.min_entry))
        _fill(codes, chances, layer, rounded(codes, usual_pips), outcomes)
    return chances


def _outcomes(rules: Rules, bot: Bot, first_opener: str) -> tuple[Words, int]:
    """How a later deal ends, when it is opened freely or by the holder; and the pips in an unwon deal."""
    cede, is_carried = "any_deal" if rules.cede == "later_deals" else rules.cede, rules.tie_carry != "none"
    rules = rules.replace(first_opener=first_opener, cede=cede, deal_bonuses=(), first_pass_bonus=0)
    rules = rules.replace(min_entry=0, pass_bonus_limit=False)
    codes, unwon_pips = list[NDArray[np.int64]](), list[Words]()
    shape = (1 << 19, 1 << 19, NOBODY + 1, 2, BY_HOLDER + 1, 1 << 19)

    def observe(table: Table, sheet: Record) -> None:
        n, lanes = table.size, np.arange(table.size)
        team, winner, due = table.board.opener[:n] & 1, sheet.winner[:n], sheet.next_due[:n]
        won = np.where(winner == NOBODY, NOBODY, winner ^ team)
        opens = np.where(due == HOLDER, BY_HOLDER, (due ^ team) & 1)
        facts = sheet.points[team, lanes], sheet.points[1 - team, lanes], won, 1 - sheet.blocked[:n], opens
        passes = table.board.earned[won & 1, lanes] * (won != NOBODY) * is_carried
        codes.append(np.ravel_multi_index((*facts, passes), shape, mode="clip"))
        unwon_pips.append(sheet.pips[:n][won == NOBODY])

    seating = Seating((bot,) * SEATS)
    play_matches(Setting(rules, _SEED), seating, DEALS_SAMPLED, most_deals=1, observers=[observe])
    distinct, counts = np.unique(np.concatenate(codes), return_counts=True)
    pips = np.concatenate(unwon_pips)
    outcomes = np.column_stack([*np.unravel_index(distinct, shape), counts]).astype(np.int32)
    return outcomes, int(pips.sum()) // max(len(pips), 1)


def _split(outcomes: Words, premium: int, min_entry: int) -> tuple[Words, Words]:
    """Those in which somebody scores, and those that may leave the score as it is."""
    outcomes = outcomes.copy()
    for team in (0, 1):
        outcomes[:, team] += premium * outcomes[:, _WENT_OUT] * (outcomes[:, _WINNER] == team)
    scored = np.maximum(outcomes[:, _POINTS0], outcomes[:, _POINTS1]) >= max(min_entry, 1)
    return outcomes[scored], outcomes[~scored]


@inlined
def _expected(rules: Codes, chances: Any, outcomes: Words, before: Standing) -> float:
    """What these outcomes add to the opening team's chance."""
    total = 0.0
    for k in range(len(outcomes)):
        winner, passes = outcomes[k, _WINNER], outcomes[k, _WINNERS_PASSES]
        passes0, passes1 = pick(winner == 0, passes, 0), pick(winner == 1, passes, 0)
        points0 = team_points(rules, before, 0, winner == 0, outcomes[k, _POINTS0] - passes0, passes0)
        points1 = team_points(rules, before, 1, winner == 1, outcomes[k, _POINTS1] - passes1, passes1)
        after, wiped = after_deal(rules, before, winner, points0, points1, 0)
        opens = pick(wiped, BY_HOLDER, outcomes[k, _OPENS_NEXT])
        total += outcomes[k, _COUNT] * match_chance(rules, chances, after, opens)
    return total / DEALS_SAMPLED


@kernel
def _fill(rules: Codes, chances: Any, layer: int, usual_pips: int, outcomes: tuple[Words, ...]) -> None:
    """Scores only rise, or go back to an even 0-0, so higher totals come first.

    The table is symmetric in the teams, so each cell also gives the one with the scores swapped.
    """
    target, carries = rules.target, chances.shape[1]
    # By kind of opening, and by which score opens.
    scored, value = np.empty((carries, 2, 2)), np.empty((2, 2))
    for total in range(2 * target, -1, -1):
        for a in range(max(0, total - target), total // 2 + 1):
            scores = a, total - a
            # A deal with no points leads back to these same cells, unless it leads to the next layer.
            for sweep in range(_SWEEPS if layer == len(chances) - 1 else 1):
                for carry in range(carries - 1, -1, -1):
                    for kind in range(2):
                        for side in range(2):
                            before = Standing(
                                scores[side], scores[1 - side], layer + 1, carry, carry * usual_pips
                            )
                            if sweep == 0:
                                scored[carry, kind, side] = _expected(
                                    rules, chances, outcomes[2 * kind], before
                                )
                            still = _expected(rules, chances, outcomes[2 * kind + 1], before)
                            value[kind, side] = scored[carry, kind, side] + still
                    _write_cells(chances[layer, carry], scores, value)


@inlined
def _write_cells(chances: Any, scores: tuple[int, int], value: Any) -> None:
    for side in range(2):
        ours, theirs = scores[side], scores[1 - side]
        chances[0, ours, theirs], chances[1, ours, theirs] = value[0, side], 1 - value[0, 1 - side]
        chances[BY_HOLDER, ours, theirs] = (value[1, side] + 1 - value[1, 1 - side]) / 2
