"""Does this rule matter? Variants play the same shuffles, and are compared in pairs."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from msgspec import structs

from simdom.bots.lineup import BotsLike, Lineup
from simdom.errors import SimdomError, choose, fold
from simdom.language import Language
from simdom.options import Compared, with_options
from simdom.questions.compare.about import AboutComparison, AboutSweep, Emphasis
from simdom.questions.compare.plan.conclude import comparison_result, distribution_rows, play_design
from simdom.questions.compare.plan.contrasts import Contrasts
from simdom.questions.compare.plan.design import (
    Design,
    VariantsLike,
    design_comparison,
    design_sweep,
    read_lineups,
)
from simdom.questions.compare.plan.focus import Focus
from simdom.questions.compare.plan.level_contrasts import LevelContrast, level_contrasts
from simdom.questions.compare.result import NO_FLIPS_IN_THE_CHAIN, ComparisonResult
from simdom.questions.compare.rows import CellRow
from simdom.questions.compare.words.sentences import flip_caveat, notes
from simdom.questions.result import Result, deliver, frame_of
from simdom.questions.run.api import Run
from simdom.rules import NamedRules, RulesLike, resolve_rules
from simdom.rules.warnings import warn_if_endless
from simdom.runs.execute.outcome import Outcome
from simdom.runs.execute.progress import showing_progress
from simdom.runs.plan.request import Amount, Execution, read_keep, read_seed
from simdom.runs.store.manifest import RunManifest, checking, read_about
from simdom.runs.store.reader import read_outcome

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_JUDGED = ("diff", "diff_se", "diff_low", "diff_high", "p", "p_adjusted", "verdict", "note")
TABLE_COLUMNS = ("metric", "estimate", "low", "high", "n", *_JUDGED, "pairing")
FLIP_COLUMNS = (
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
            raise SimdomError(NO_FLIPS_IN_THE_CHAIN)
        frame = self._frame(self._data.flips, "level", *FLIP_COLUMNS)
        frame.attrs["notes"] = flip_caveat(self._data, Language())
        return frame

    def interactions(self) -> "pd.DataFrame":
        """For a sweep: how far changing two fields together is from the sum of changing each alone."""
        return self._frame(self._data.interactions, "metric", *_JUDGED)

    def plot(
        self, kind: str | None = None, *, ax: "Axes | None" = None, lang: str = "en", **options: object
    ) -> "Figure":
        """As any result's. The kind `distribution`, with `of=`, has every variant's on one chart."""
        if fold(str(kind)) != "distribution":
            return super().plot(kind, ax=ax, lang=lang, **options)
        job = self._outcome.job
        known = job.measures.shown_distributions(job.single_deals)
        of = choose(options.pop("of", known[0]), known, "a distribution of this result")
        counts = distribution_rows(Contrasts(self._design, job, self._outcome.totals), of)
        return Result(structs.replace(self._data, distributions={of: counts})).plot(
            kind, ax=ax, lang=lang, **options
        )

    def _frame(self, rows: Sequence[CellRow], *columns: str) -> "pd.DataFrame":
        return frame_of(
            self._data.flatten(rows), ["variant", "bots", *self._design.swept, *columns], ("verdict", "note")
        )


@with_options()
def compare(variants: VariantsLike, bots: BotsLike | None = None, **options: Unpack[Compared]) -> Comparison:
    """Compare each of `variants`, a list of rules or `{label: rules}`, with the first."""
    design = design_comparison(variants, *_asked(bots, options))
    if len(design.variants) == len(design.lineups) == 1:
        raise SimdomError(
            "A comparison needs two variants or more, or several line-ups. For one, use run (simulate)."
        )
    return _play(design, options)


@with_options()
def sweep(
    rules: RulesLike | NamedRules,
    vary: Mapping[str, Iterable[object]],
    bots: BotsLike | None = None,
    **options: Unpack[Compared],
) -> Comparison:
    """Compare every combination of `vary`'s values, as in `{"tie": ["none", "blocker"]}`, with the first."""
    return _play(design_sweep(resolve_rules(rules), vary, *_asked(bots, options)), options)


def restore(
    folder: Path, manifest: RunManifest, verify: bool, emphasis: Emphasis | None = None
) -> Comparison:
    about = read_about(folder, manifest, AboutSweep if manifest.kind == "sweep" else AboutComparison)
    outcome = read_outcome(folder, manifest, verify)
    with checking(folder, "about"):
        return Comparison(Design.from_stored(about, outcome.job), outcome, emphasis)


def _asked(bots: BotsLike | None, options: Compared) -> tuple[tuple[Lineup, ...], bool, Focus]:
    single_deals, lineups = Amount.read(options).single_deals, read_lineups(bots, options["lineups"])
    return (
        lineups,
        single_deals,
        Focus.read(single_deals, options["measures"], options["metrics"], options["matters"]),
    )


def _play(design: Design, options: Compared) -> Comparison:
    amount, execution = Amount.read(options), Execution.read(options)
    seed, keep = read_seed(options["seed"], execution.out), read_keep(options["keep"])
    if not amount.single_deals:
        warn_if_endless(design.variants)
    with showing_progress(execution) as execution:
        outcome = play_design(design, amount, seed, keep, execution)
    return deliver(Comparison(design, outcome), outcome)
