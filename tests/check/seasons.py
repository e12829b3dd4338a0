"""Sample sheets, and seasons made to order."""

import io
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

import simdom
from simdom.questions.check.result import ClubMatch
from simdom.questions.check.sheet.season import read_season
from simdom.rules import resolve_rules

EXAMPLES = Path(__file__).parents[2] / "examples"
# The first four samples hold the same 120 Dominican matches.
SEASON, SHEETS = EXAMPLES / "season.csv", Path(__file__).with_name("sheets")


def read(sheet, rules="dominican", **columns):
    """Text stands for a file, and in it " / " for a line's end."""
    sheet = io.StringIO(sheet.replace(" / ", "\n")) if isinstance(sheet, str) else sheet
    return read_season(sheet, resolve_rules(rules).rules, columns)


def scores(sheet):
    return [own.scores for own in sheet.matches]


def reasons(sheet):
    return {own.line: own.reason for own in sheet.left_out}


@cache
def checked(path=SEASON):
    return simdom.check(path, "dominican", seed=1, jobs=1)


def played(rules, bots, matches, seed=7):
    table = simdom.simulate(rules, bots, matches=matches, seed=seed, jobs=1, keep="matches").matches
    opened = np.where(table.first_opener % 2, "b", "a")
    return pd.DataFrame(
        {"score_a": table.score0, "score_b": table.score1, "opened": opened, "deals": table.deals}
    )


def match(names, winner=0, time=None, deals=None):
    return ClubMatch(
        line=2, match=None, time=time, names=[*names], scores=(1, 0), winner=winner, opened=None, deals=deals
    )


def league(strengths, matches, each_side, rng):
    """Random fixtures, in which a side's log odds are its members' strengths less its rivals'."""
    seats = rng.random((matches, len(strengths))).argsort(axis=1)[:, : 2 * each_side]
    leads = strengths[seats[:, :each_side]].sum(axis=1) - strengths[seats[:, each_side:]].sum(axis=1)
    winners = rng.logistic(size=matches) > leads
    return [match(map(str, own), int(winner)) for own, winner in zip(seats, winners, strict=True)]
