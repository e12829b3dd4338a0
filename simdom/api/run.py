"""The results of one simulation."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from simdom.api.result import Result
from simdom.errors import SimdomError, fold
from simdom.language import Language
from simdom.report.summary import cautions
from simdom.rules import Rules
from simdom.runs.collect import Outcome
from simdom.runs.findings import Findings
from simdom.stats.intervals import Estimate

if TYPE_CHECKING:
    import pandas as pd


class Run(Result):
    """Made by `simulate`. pandas is imported only when a table is asked for, so that commands start fast."""

    def __init__(self, name: str, outcome: Outcome, index: int = 0) -> None:
        self.name = name
        self._outcome, self._findings = outcome, Findings(outcome.job, outcome.totals, index)
        self._frames: dict[str, pd.DataFrame] = {}

    @property
    def rules(self) -> Rules:
        return self._findings.variant.rules

    @property
    def bots(self) -> tuple[str, ...]:
        """The name of the bot in each seat."""
        return tuple(bot.name for bot in self._findings.variant.lineup)

    @property
    def seed(self) -> int:
        return self._outcome.job.seed

    def summary(self) -> "pd.DataFrame":
        """Each metric's `estimate`, `se`, 95% interval (`low`, `high`) and denominator `n`.

        `.attrs["notes"]` holds any cautions about reading them.
        """
        frame = _estimates(self._findings.summary(), "metric")
        frame.attrs["notes"] = cautions(self.to_dict(), Language())
        return frame

    def breakdown(self, by: str) -> "pd.DataFrame":
        """The share of deals won, ties counting half, at each level of `by` that occurred.

        It is the opening team's share by the opener's `seat`, `lead` or `opener_doubles`, or by `ending`.
        By `most_doubles` (or `most_doubles_dealt`, before any redeal) it is that of the team of the hand
        with most doubles, and by `last_player` that of the team that laid the last tile.
        """
        return _estimates(self._findings.breakdown(by), fold(str(by)))

    def distribution(self, of: str) -> "pd.DataFrame":
        """How often each value of `deals_per_match`, `points_per_deal` or the final `margin` occurred."""
        import pandas as pd

        counts = pd.Series(self._findings.distribution(of)).rename_axis(fold(str(of)))
        return pd.DataFrame({"count": counts, "share": counts / counts.sum()})

    @property
    def matches(self) -> "pd.DataFrame":
        """One row for each match. Needs `keep="matches"` or more."""
        return self._table("matches")

    @property
    def deals(self) -> "pd.DataFrame":
        """One row for each deal. Needs `keep="deals"` or more."""
        return self._table("deals")

    @property
    def moves(self) -> "pd.DataFrame":
        """One row for each turn, passes included. Needs `keep="moves"`."""
        return self._table("moves")

    def to_dict(self) -> dict[str, Any]:
        stopping = {"stopped": self._outcome.stopped, "precision": self._outcome.precision}
        return {"kind": "run", **self._findings.to_dict(self.name), **stopping}

    def _table(self, name: str) -> "pd.DataFrame":
        from simdom.runs.frames import to_frame

        job = self._outcome.job
        if name not in job.tables:
            raise SimdomError(
                f'This run kept only its {job.keep}. For the {name} table, run it with keep="{name}" '
                f"(--keep {name}) and seed={job.seed}."
            )
        if name not in self._frames:
            self._frames[name] = to_frame(self._outcome.parts[self._findings.index][name])
        return self._frames[name]


def _estimates(rows: Mapping[Any, Estimate], index: str) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame(list(rows.values()), index=pd.Index(list(rows), name=index))
