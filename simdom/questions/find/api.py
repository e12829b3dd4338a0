"""The rules that best give a club what it wants."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Unpack

from simdom.bots.lineup import BotsLike
from simdom.options import Basic, Number, with_options
from simdom.questions.card.api import table_of
from simdom.questions.card.plan import read_pace
from simdom.questions.find.plan import SearchPlan
from simdom.questions.find.result import SearchResult
from simdom.questions.find.wishes import USUAL_PACE, Wishes
from simdom.questions.result import Answer
from simdom.rules import NamedRules, Rules, RulesLike, resolve_rules
from simdom.runs.execute.progress import showing_progress
from simdom.runs.plan.request import Execution, read_seed

if TYPE_CHECKING:
    import pandas as pd


class Suggestion(Answer):
    _data: SearchResult

    @property
    def rules(self) -> list[Rules]:
        """Up to three that meet every need, best first. It is empty if none does."""
        return [self._data.rules_by_label[label] for label in self._data.choices]

    def table(self) -> "pd.DataFrame":
        """As a card's, for today's rules and the choices, or else the nearest. It is from fresh deals."""
        return table_of(self._data)


@with_options()
def find(
    rules: RulesLike | NamedRules,
    vary: Mapping[str, object] | Sequence[str] | str | None = None,
    *,
    need: Sequence[str] | str | None = (),
    best: str | None = None,
    bots: BotsLike | None = None,
    pace: Number = USUAL_PACE,
    **options: Unpack[Basic],
) -> Suggestion:
    """The fewest and smallest changes to today's `rules` that meet every `need`, as in "minutes <= 25".

    `vary` is `{field: values}`, where None means the values that clubs use, and "100..300" round numbers.
    By default it is the target, who opens, and the bonuses that these rules pay.
    `best` is the metric to make greatest or, with a leading "-", least.
    `pace` is the minutes that a deal takes.
    """
    wishes = Wishes.read(need, best, read_pace(USUAL_PACE if pace is None else pace))
    plan, seed = SearchPlan.read(resolve_rules(rules), vary, bots, wishes), read_seed(options["seed"])
    with showing_progress(Execution.read(options), seconds_between_lines=1) as execution:
        return Suggestion(plan.play(seed, execution))
