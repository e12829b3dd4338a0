"""Which bot is stronger?"""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from simdom.bots.lineup import BotLike
from simdom.numbers import truth
from simdom.options import Long, with_options
from simdom.questions.result import Result, deliver, frame_of
from simdom.questions.tournament.plan import AboutTournament, RoundRobin, play_round_robin, tournament_result
from simdom.questions.tournament.result import PairRow, TournamentResult
from simdom.rules import NamedRules, RulesLike, resolve_rules
from simdom.rules.warnings import warn_if_endless
from simdom.runs.execute.outcome import Outcome
from simdom.runs.execute.progress import showing_progress
from simdom.runs.plan.request import Amount, Execution, read_seed
from simdom.runs.store.manifest import RunManifest, checking, read_about
from simdom.runs.store.reader import read_outcome

if TYPE_CHECKING:
    import pandas as pd


class Tournament(Result):
    """Made by `tournament` or `load`."""

    def __init__(self, plan: RoundRobin, outcome: Outcome) -> None:
        self._data: TournamentResult = tournament_result(plan, outcome)

    @property
    def seed(self) -> int:
        return self._data.seed

    def table(self) -> "pd.DataFrame":
        """A row for each ordered pair. `n` counts the matches, each of which was played from both sides.

        `low` and `high` are of `match_share` or, for single deals, of `deal_share`. `p_adjusted` tests that
        share against a half, with Holm's correction over the pairs.
        """
        return frame_of([row.to_dict() for row in self._data.rows], PairRow.__struct_fields__)


@with_options()
def tournament(
    bots: Iterable[BotLike] | str,
    rules: RulesLike | NamedRules = "standard",
    *,
    timed: bool = False,
    **options: Unpack[Long],
) -> Tournament:
    """Every pair of `bots` meets in duplicate: each match is played again with the teams swapped.

    `timed` also measures each bot's cost on this machine, a figure that the seed does not fix.
    """
    amount, named = Amount.read(options), resolve_rules(rules)
    plan = RoundRobin.read(bots, named, amount.single_deals, truth(timed, "timed"))
    if not amount.single_deals:
        warn_if_endless([named])
    with showing_progress(Execution.read(options)) as execution:
        plan, outcome = play_round_robin(plan, amount, read_seed(options["seed"], execution.out), execution)
    return deliver(Tournament(plan, outcome), outcome)


def restore(folder: Path, manifest: RunManifest, verify: bool) -> Tournament:
    about, outcome = read_about(folder, manifest, AboutTournament), read_outcome(folder, manifest, verify)
    with checking(folder, "about"):
        return Tournament(RoundRobin.from_stored(about, outcome.job), outcome)
