"""Plays the rules at each level, and holds a season against what comes of it."""

from collections.abc import Sequence

import numpy as np

from simdom.bots.lineup import resolve_lineup
from simdom.errors import Phrase, SimdomError
from simdom.questions.check.pace import pace_of
from simdom.questions.check.result import CheckResult, SheetAsRead
from simdom.questions.check.skill import skill_in
from simdom.questions.check.usual import Season, held_against, loser_scores
from simdom.questions.compare.result import MISTAKES
from simdom.questions.run.plan import play_run
from simdom.rules import NamedRules, Rules
from simdom.runs.plan.forecast import deals_per_match
from simdom.runs.plan.job import Job, Variant
from simdom.runs.plan.request import Amount, Execution
from simdom.runs.tables.rows import COLUMNS, MISSING
from simdom.version import ENGINE_VERSION, __version__

# Figures do not move steadily up the ladder, so every rung is played.
LEVELS = ("heavy", "doubles", "suit", "blocker", "partner", "tuned", "adept")
LINEUPS = (*LEVELS, *(f"{own},{own}:mistakes={MISTAKES}" for own in (LEVELS[0], LEVELS[-1])))
# For each line-up. A range allows for the error of this sample, so a small one only widens it.
_FEWEST_MATCHES, _TIMES_THE_SEASON, _MOST_DEALS = 5000, 5, 250_000
_FEWEST_FINISHED = 20


def check_season(sheet: SheetAsRead, named: NamedRules, seed: int, execution: Execution) -> CheckResult:
    count = sample_size(named.rules, len(sheet.matches))
    club, simulated = Season.of(sheet.matches), play_levels(named.rules, count, seed, execution)
    return CheckResult(
        seed=seed,
        version=__version__,
        engine_version=ENGINE_VERSION,
        name=named.name,
        rules=named.rules,
        sheet=sheet,
        table=[*held_against(club, simulated, named.rules.target)],
        loser_scores=loser_scores(club, simulated, named.rules.target),
        skill=skill_in(sheet.matches, seed),
        pace=pace_of(sheet.matches, simulated[LEVELS.index("adept")].deals.mean()),
        lineups=[*LINEUPS],
        simulated=count,
    )


def sample_size(rules: Rules, season: int) -> int:
    wanted = max(_FEWEST_MATCHES, _TIMES_THE_SEASON * season)
    return min(wanted, int(_MOST_DEALS / deals_per_match(rules)))


def play_levels(rules: Rules, count: int, seed: int, execution: Execution) -> Sequence[Season]:
    job = Job(tuple(Variant(rules, resolve_lineup(own)) for own in LINEUPS), seed, keep="matches")
    outcome = play_run("", job, Amount(count, "matches", None), execution).whole()
    seasons = []
    for variant in range(len(LINEUPS)):
        parts = [*outcome.tables.parts(variant, "matches", COLUMNS["matches"])]
        table = {name: np.concatenate([part[name] for part in parts]) for name in COLUMNS["matches"]}
        if table["finished"].sum() < _FEWEST_FINISHED:
            raise SimdomError(
                Phrase("Too few simulated matches end under these rules to compare yours with.")
            )
        own = {name: values[table["finished"]].astype(float) for name, values in table.items()}
        winner = np.where(own["winner"] == MISSING, np.nan, own["winner"])
        seasons.append(
            Season(np.c_[own["score0"], own["score1"]], winner, own["first_opener"] % 2, own["deals"])
        )
    return seasons
