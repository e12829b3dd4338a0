"""Why two sets of rules give different games."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Unpack

from simdom.bots.lineup import BotsLike
from simdom.options import Precise, with_options
from simdom.questions.explain.plan import ExplanationPlan
from simdom.questions.explain.result import COLUMNS, ExplanationResult
from simdom.questions.result import Answer, frame_of
from simdom.rules import NamedRules, RulesLike
from simdom.runs.execute.progress import showing_progress
from simdom.runs.plan.request import Amount, Execution, read_seed

if TYPE_CHECKING:
    import pandas as pd


class Explanation(Answer):
    _data: ExplanationResult

    def table(self) -> "pd.DataFrame":
        """A row for each metric and rule. A metric's effects add up to the whole difference.

        `effect` is what the rule adds, averaged over the orders in which the changes could be made.
        `alone` is what it adds if it is the only change to the first rules.
        """
        rows = [row.to_dict() for metric in self._data.gaps for row in self._data.effects(metric)]
        return frame_of(rows, COLUMNS, COLUMNS[:2])


@with_options()
def explain(
    first: RulesLike | NamedRules,
    second: RulesLike | NamedRules,
    bots: BotsLike | None = None,
    *,
    metrics: Sequence[str] | str | None = None,
    **options: Unpack[Precise],
) -> Explanation:
    """Share each difference between two sets of rules among the rules that differ.

    `bots` is by default `adept`, and `metrics` a card's and `opener_deal_share`.
    `.plot(metric=)` goes from the first rules to the second, a step for each rule.
    """
    plan = ExplanationPlan.read([first, second], bots, metrics, Amount.read(options))
    with showing_progress(Execution.read(options), seconds_between_lines=1) as execution:
        return Explanation(plan.play(read_seed(options["seed"]), execution))
