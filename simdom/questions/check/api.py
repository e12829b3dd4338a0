"""Whether what the simulation says is true of a club's own table."""

from collections.abc import Mapping
from typing import Unpack

import pandas as pd

from simdom.options import Basic, with_options
from simdom.questions.check.plan import check_season
from simdom.questions.check.reasons import REASONS
from simdom.questions.check.result import FIGURE_COLUMNS, RATING_COLUMNS, CheckResult
from simdom.questions.check.sheet.cells import SheetLike
from simdom.questions.check.sheet.roles import read_columns
from simdom.questions.check.sheet.season import read_season
from simdom.questions.result import Answer, frame_of
from simdom.rules import NamedRules, RulesLike, resolve_rules
from simdom.runs.execute.progress import showing_progress
from simdom.runs.plan.request import Execution, read_seed


class Check(Answer):
    _data: CheckResult

    def table(self) -> pd.DataFrame:
        """Each of the club's figures. `low` to `high` is where a simulated season of `n` matches falls."""
        rows = [own.to_dict() for own in self._data.table]
        return frame_of(rows, ["metric", *FIGURE_COLUMNS]).set_index("metric")

    @property
    def matches(self) -> pd.DataFrame:
        """As read, each with its first `line`. `opened` is `a` or `b`."""
        frame = pd.DataFrame(self._data.sheet.match_rows())
        kinds = {"time": "datetime64[s]", "deals": "Int64"}
        return frame.astype({role: kind for role, kind in kinds.items() if role in frame})

    @property
    def left_out(self) -> pd.DataFrame:
        """The `line` and `reason` of each row that is no part of a finished match."""
        rows = [(own.line, str(REASONS[own.reason])) for own in self._data.sheet.left_out]
        return pd.DataFrame(rows, columns=["line", "reason"]).astype({"line": int, "reason": str})

    @property
    def luck(self) -> float | None:
        """The chance that equal players, with the same fixtures, would have records at least this uneven."""
        return self._data.skill.luck if self._data.skill else None

    def ratings(self) -> pd.DataFrame:
        """Each name's `share`: its chance against average opponents, drawn toward 50% if evidence is thin.

        Players are rated, each with an average partner, if partners change, and otherwise pairs are.
        """
        rated = self._data.skill.ratings if self._data.skill else []
        return frame_of([own.to_dict() for own in rated], RATING_COLUMNS, ["name"])

    @property
    def pace(self) -> float | None:
        """Minutes a deal, from the times of matches that the same players played in a row."""
        return self._data.pace.minutes if self._data.pace else None


@with_options()
def check(
    sheet: SheetLike,
    rules: RulesLike | NamedRules = "standard",
    *,
    columns: Mapping[str, str] | None = None,
    **options: Unpack[Basic],
) -> Check:
    """Hold a club's score sheet against simulated seasons, and say whether its records show skill.

    `sheet` is a CSV or XLSX file, by its path or open, or a DataFrame, with a row for each match or deal.
    `columns` gives roles to headings that are not known, as in `{"score_a": "Reds", "score_b": "Blues"}`.
    """
    named, seed, execution = resolve_rules(rules), read_seed(options["seed"]), Execution.read(options)
    season = read_season(sheet, named.rules, read_columns(columns))
    with showing_progress(execution, seconds_between_lines=1) as execution:
        return Check(check_season(season, named, seed, execution))
