"""The results of one simulation."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from simdom.bots.lineup import BotsLike, resolve_lineup
from simdom.errors import SimdomError, choose, fold
from simdom.language import Language
from simdom.measures.selection import read_measures
from simdom.numbers import fraction
from simdom.options import Kept, Number, with_options
from simdom.questions.result import Result, deliver
from simdom.questions.run.plan import AboutRun, play_run, run_result
from simdom.questions.run.result import RunResult
from simdom.questions.run.summary import notes
from simdom.rules import NamedRules, Rules, RulesLike, resolve_rules
from simdom.rules.warnings import warn_if_endless
from simdom.runs.execute.outcome import Outcome
from simdom.runs.execute.progress import showing_progress
from simdom.runs.plan.forecast import check_table_fits
from simdom.runs.plan.job import Job, Variant
from simdom.runs.plan.request import Amount, Execution, read_keep, read_seed
from simdom.runs.store.manifest import RunManifest, read_about
from simdom.runs.store.reader import read_outcome
from simdom.runs.tables.rows import COLUMNS, Columns
from simdom.runs.totals.estimates import Estimates
from simdom.stats.intervals import Estimate
from simdom.stats.quantiles import Quantile

if TYPE_CHECKING:
    import pandas as pd

    from simdom.questions.replay.api import Replay


class Run(Result):
    """Made by `simulate` or `load`. Slow imports wait until they are needed, so that commands start fast."""

    def __init__(self, name: str, outcome: Outcome, index: int = 0) -> None:
        self.name = name
        self._outcome, self._estimates = outcome, Estimates(outcome.job, outcome.totals, index)

    @property
    def rules(self) -> Rules:
        return self._estimates.variant.rules

    @property
    def bots(self) -> tuple[str, ...]:
        """The name of the bot in each seat."""
        return tuple(bot.name for bot in self._estimates.variant.lineup)

    @property
    def seed(self) -> int:
        return self._outcome.job.seed

    def summary(self) -> "pd.DataFrame":
        """Each metric's `estimate`, `se`, 95% interval (`low`, `high`) and denominator `n`.

        `.attrs["notes"]` holds any cautions about reading them.
        """
        frame = _frame(self._estimates.summary(), "metric")
        frame.attrs["notes"] = notes(self._data, Language())
        return frame

    def breakdown(self, by: str) -> "pd.DataFrame":
        """The share of deals won, ties counting half, at each level of `by` that occurred.

        It is the opening team's share by the opener's `seat`, `lead` or `opener_doubles`, by who was dealt
        the `double_six`, or by `ending`.
        By `most_doubles` (or `most_doubles_dealt`, before any redeal) it is that of the team of the hand
        with most doubles, and by `last_player` that of the team that laid the last tile.

        `by` may also be the name of a measure of your own that has a level.
        """
        by = choose(by, self._outcome.job.breakdowns, "a breakdown")
        return _frame(self._estimates.breakdown(by), by)

    def distribution(self, of: str) -> "pd.DataFrame":
        """How often each value of `deals_per_match`, `points_per_deal` or the final `margin` occurred.

        With the chain, the counts are of the matches that it drew.
        """
        import pandas as pd

        counts = pd.Series(self._estimates.distribution(of)).rename_axis(fold(str(of)))
        return pd.DataFrame({"count": counts, "share": counts / counts.sum()})

    def quantile(self, of: str, share: Number) -> Quantile:
        """The least value of a distribution that this `share` of cases does not exceed, as in `0.9`.

        It has `estimate`, `low` and `high`, the `share` that it really covers, and `on_the_edge`.
        """
        return self._estimates.quantile(of, fraction(share, "share", 1e-6, 1 - 1e-6))

    @cached_property
    def matches(self) -> "pd.DataFrame":
        """One row for each match. Needs `keep="matches"` or more."""
        return self.read("matches")

    @cached_property
    def deals(self) -> "pd.DataFrame":
        """One row for each deal. Needs `keep="deals"` or more."""
        return self.read("deals")

    @cached_property
    def moves(self) -> "pd.DataFrame":
        """One row for each turn, passes included. Needs `keep="moves"`."""
        return self.read("moves")

    def read(self, table: str, columns: Sequence[str] | None = None) -> "pd.DataFrame":
        """A kept table, or some of its columns. From a stored run, only those are read."""
        from simdom.runs.tables.frames import to_frame

        table, columns = self._columns(table, columns)
        matches, deals = self._outcome.totals.moments.units, self._estimates.total("deals")
        check_table_fits(self.rules, table, len(columns), matches, deals)
        return to_frame(list(self._parts(table, columns)), self._estimates.variant.tile_set)

    def parts(self, table: str, columns: Sequence[str] | None = None) -> Iterator["pd.DataFrame"]:
        """A kept table in pieces of whole matches, in order, for when it is larger than memory."""
        from simdom.runs.tables.frames import to_frame

        tile_set = self._estimates.variant.tile_set
        return (to_frame([part], tile_set) for part in self._parts(*self._columns(table, columns)))

    def replay(self, match: int | str, *, bots: BotsLike | None = None) -> "Replay":
        """One match, move by move. Unless the moves were kept, it is played again from the seed.

        A stored run of your own bots needs them again as `bots`, since loading never imports code.
        """
        from simdom.questions.replay.api import replay_match

        return replay_match(self.name, self._outcome, self._estimates.index, match, bots)

    @cached_property
    def _data(self) -> RunResult:  # type: ignore[override]
        return run_result(self.name, self._outcome, self._estimates)

    def _columns(self, table: str, columns: Sequence[str] | None) -> tuple[str, Sequence[str]]:
        table, job = choose(table, COLUMNS, "a table"), self._outcome.job
        if job.batch:
            raise SimdomError(
                f'The chain keeps no tables. For the {table} table, play whole matches with keep="{table}".'
            )
        if table not in job.tables:
            raise SimdomError(
                f'This run kept only its {job.keep}. For the {table} table, run it with keep="{table}" '
                f"(--keep {table}) and seed={job.seed}."
            )
        is_one = isinstance(columns, str) or not isinstance(columns, Iterable | None)
        asked = [columns] if is_one else [*(() if columns is None else columns)] or COLUMNS[table]
        return table, [*dict.fromkeys(choose(name, COLUMNS[table], f"a column of {table}") for name in asked)]

    def _parts(self, table: str, columns: Sequence[str]) -> Iterator[Columns]:
        return self._outcome.tables.parts(self._estimates.index, table, columns)


def _frame(rows: Mapping[Any, Estimate], index: str) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame(list(rows.values()), index=pd.Index(list(rows), name=index), columns=Estimate._fields)


@with_options()
def simulate(
    rules: RulesLike | NamedRules = "standard", bots: BotsLike | None = None, **options: Unpack[Kept]
) -> Run:
    """Play whole `matches`, or independent first `deals`, and return the results.

    Args:
        rules: a preset's name, a TOML file, or a `Rules` value.
        bots: one for all seats, two for the teams, or four for the seats. Each is a name,
            `"name:option=value"`, `"file.py:function"` or a function of `(view, rng)`.
    """
    named, amount, execution = resolve_rules(rules), Amount.read(options), Execution.read(options)
    variant = Variant(named.rules, resolve_lineup(bots))
    measures = read_measures(options["measures"], amount.single_deals)
    seed, keep = read_seed(options["seed"], execution.out), read_keep(options["keep"])
    job = Job((variant,), seed, amount.single_deals, keep, measures=measures)
    if not amount.single_deals:
        warn_if_endless([named])
    with showing_progress(execution) as execution:
        outcome = play_run(named.name, job, amount, execution)
    return deliver(Run(named.name, outcome), outcome)


def restore(folder: Path, manifest: RunManifest, verify: bool) -> Run:
    return Run(read_about(folder, manifest, AboutRun).name, read_outcome(folder, manifest, verify))
