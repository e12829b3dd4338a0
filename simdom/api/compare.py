"""Does this rule matter? Variants play the same shuffles, and are compared in pairs."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from simdom.api.flags import read_progress
from simdom.api.interrupted import deliver
from simdom.api.result import Result, frame_of
from simdom.api.run import Run
from simdom.bots.lineup import BotsLike
from simdom.errors import SimdomError, choose
from simdom.files import PathLike
from simdom.language import Language
from simdom.measures.selection import MeasuresLike
from simdom.report.comparison.sentences import flip_caveat, notes
from simdom.report.progress import showing_progress
from simdom.results.comparison import ComparisonResult
from simdom.results.comparison_rows import CellRow
from simdom.rules import NamedRules, RulesLike, resolve_rules
from simdom.rules.warnings import warn_if_endless
from simdom.runs.outcome import Outcome
from simdom.runs.request import Amount, Execution, Number, read_keep, read_seed
from simdom.runs.store.about import Emphasis
from simdom.studies.comparison import comparison_result, play_design
from simdom.studies.contrasts import Contrasts
from simdom.studies.design import Design, design_comparison, design_sweep, read_lineups
from simdom.studies.focus import Focus
from simdom.studies.level_contrasts import LevelContrast, level_contrasts

if TYPE_CHECKING:
    import pandas as pd

_JUDGED = ("diff", "diff_se", "diff_low", "diff_high", "p", "p_adjusted", "verdict", "note")
TABLE_COLUMNS = ("metric", "estimate", "low", "high", "n", *_JUDGED, "pairing")
_FLIPS = (
    "flipped",
    "low",
    "high",
    "toward_opener",
    "against_opener",
    "net",
    "net_low",
    "net_high",
    "n",
    "same_play",
)


class Comparison(Result):
    """Made by `compare`, `sweep` or `load`."""

    def __init__(self, design: Design, outcome: Outcome, emphasis: Emphasis | None = None) -> None:
        self._data: ComparisonResult = comparison_result(design, outcome, emphasis)
        self._design, self._outcome = design, outcome

    @property
    def seed(self) -> int:
        return self._outcome.job.seed

    @cached_property
    def runs(self) -> dict[Any, Run]:
        """By label or, with several line-ups, by `(label, bots)`."""
        lineups = self._data.lineups
        return {
            (label, bots) if len(lineups) > 1 else label: Run(label, self._outcome, self._design.index(i, j))
            for i, bots in enumerate(lineups)
            for j, label in enumerate(self._design.labels)
        }

    def table(self) -> "pd.DataFrame":
        """A row for each variant, line-up and metric, with its difference from the first variant.

        `note` says why a row has no verdict. `pairing` is the factor in sample size that pairing saved.
        """
        frame = self._frame(self._data.rows, *TABLE_COLUMNS)
        frame.attrs["notes"] = notes(self._data, Language())
        return frame

    def breakdown(self, by: str) -> "pd.DataFrame":
        """A row for each variant, line-up and level, with its difference from the first variant."""
        job, totals = self._outcome.job, self._outcome.totals
        rows = level_contrasts(
            Contrasts(self._design, job, totals), choose(by, job.breakdowns, "a breakdown")
        )
        return frame_of([row._asdict() for row in rows], LevelContrast._fields, ("verdict",))

    def flips(self) -> "pd.DataFrame":
        """How often the same shuffles had another winner than under the first variant, by deal and by match.

        The directions are toward or against the team that opened under the first variant, and a change to or
        from a tie counts. Where `same_play` is false the figure includes plain re-randomisation.
        """
        if self._outcome.job.batch:
            raise SimdomError('The chain plays no whole matches, so it has no flips. Use method="play".')
        frame = self._frame(self._data.flips, "level", *_FLIPS)
        frame.attrs["notes"] = flip_caveat(self._data, Language())
        return frame

    def interactions(self) -> "pd.DataFrame":
        """For a sweep: how far changing two fields together is from the sum of changing each alone."""
        return self._frame(self._data.interactions, "metric", *_JUDGED)

    def _frame(self, rows: Sequence[CellRow], *columns: str) -> "pd.DataFrame":
        return frame_of(
            self._data.flatten(rows), ["variant", "bots", *self._design.swept, *columns], ("verdict", "note")
        )


def compare(
    variants: Iterable[RulesLike | NamedRules] | Mapping[str, RulesLike],
    bots: BotsLike | None = None,
    *,
    lineups: Sequence[BotsLike] | None = None,
    measures: MeasuresLike = None,
    metrics: Sequence[str] | str | None = None,
    matters: Number | Mapping[str, Number] = None,
    matches: Number = None,
    deals: Number = None,
    precision: Number = None,
    method: str = "play",
    seed: Number = None,
    jobs: Number = None,
    keep: str = "summary",
    out: PathLike | None = None,
    same_bots: bool = False,
    client: object = None,
    progress: bool | None = None,
) -> Comparison:
    """Compare each of `variants`, a list of rules or `{label: rules}`, with the first.

    Args:
        lineups: several values of `bots`, each of which plays every variant.
        metrics: those to tabulate and chart. By default all are tabulated, and the headlines are charted.
        matters: the size of difference that matters for rates (by default `"0.5%"`), or `{metric: size}`.
        precision: the 95% half-width wanted on the headlines' differences.

    The other arguments are those of `simulate`.
    """
    amount, players = Amount.read(matches, deals, precision, method), read_lineups(bots, lineups)
    focus = Focus.read(amount.single_deals, measures, metrics, matters)
    design = design_comparison(variants, players, amount.single_deals, focus)
    if len(design.variants) == len(players) == 1:
        raise SimdomError(
            "A comparison needs two variants or more, or several line-ups. For one, use run (simulate)."
        )
    return _play(design, amount, seed, keep, Execution.read(jobs, out, client, same_bots), progress)


def sweep(
    rules: RulesLike | NamedRules,
    vary: Mapping[str, Iterable[object]],
    bots: BotsLike | None = None,
    *,
    lineups: Sequence[BotsLike] | None = None,
    measures: MeasuresLike = None,
    metrics: Sequence[str] | str | None = None,
    matters: Number | Mapping[str, Number] = None,
    matches: Number = None,
    deals: Number = None,
    precision: Number = None,
    method: str = "play",
    seed: Number = None,
    jobs: Number = None,
    keep: str = "summary",
    out: PathLike | None = None,
    same_bots: bool = False,
    client: object = None,
    progress: bool | None = None,
) -> Comparison:
    """Compare every combination of `vary`'s values, as in `{"tie": ["none", "blocker"]}`, with the first.

    The other arguments are those of `compare`.
    """
    amount, players = Amount.read(matches, deals, precision, method), read_lineups(bots, lineups)
    focus = Focus.read(amount.single_deals, measures, metrics, matters)
    design = design_sweep(resolve_rules(rules), vary, players, amount.single_deals, focus)
    return _play(design, amount, seed, keep, Execution.read(jobs, out, client, same_bots), progress)


def _play(
    design: Design, amount: Amount, seed: Number, keep: str, execution: Execution, progress: bool | None
) -> Comparison:
    if not amount.single_deals:
        warn_if_endless(design.variants)
    with showing_progress(read_progress(progress)) as meter:
        seed, keep = read_seed(seed, execution.out), read_keep(keep)
        outcome = play_design(design, amount, seed, keep, execution.metered(meter))
    return deliver(Comparison(design, outcome), outcome)
