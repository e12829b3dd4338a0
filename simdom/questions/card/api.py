"""A proposal, answered on one image."""

from typing import TYPE_CHECKING, Unpack

from simdom.bots.lineup import BotsLike
from simdom.options import Number, Sized, with_options
from simdom.questions.card.plan import CardPlan
from simdom.questions.card.result import OCCASION_COLUMNS, CardResult
from simdom.questions.compare.api import FLIP_COLUMNS, TABLE_COLUMNS
from simdom.questions.compare.plan.design import VariantsLike
from simdom.questions.result import Answer, frame_of
from simdom.runs.execute.progress import showing_progress
from simdom.runs.plan.request import Amount, Execution, read_seed

if TYPE_CHECKING:
    import pandas as pd


class Card(Answer):
    _data: CardResult

    def table(self) -> "pd.DataFrame":
        """As a comparison's, for the card's questions and for any other metric that a change moves."""
        return table_of(self._data)

    def occasions(self) -> "pd.DataFrame":
        """For each proposal, the deals in which its rule comes up, and a figure for them today and under it.

        `compare` gives the same for the measure `FIGURE where OCCASION`.
        """
        return frame_of(
            [row.flat() for row in self._data.occasions], OCCASION_COLUMNS, ("variant", "occasion", "figure")
        )

    def flips(self) -> "pd.DataFrame":
        """As a comparison's, with play held as under today's rules, so that each is the rule's own effect.

        There is a `match` row only if later deals open as they did. If not, `deal` is of first deals.
        """
        return frame_of(
            self._data.flatten(self._data.own_flips),
            ["variant", "bots", "level", *FLIP_COLUMNS],
            ("variant", "bots", "level"),
        )


def table_of(card: CardResult) -> "pd.DataFrame":
    return frame_of(card.flatten(card.rows), ["variant", "bots", *TABLE_COLUMNS], ("verdict", "note"))


@with_options(method="auto")
def card(
    variants: VariantsLike = "standard",
    bots: BotsLike | None = None,
    *,
    pace: Number = None,
    **options: Unpack[Sized],
) -> Card:
    """Today's rules and up to three proposals, as `compare` takes them. One set of rules gives its portrait.

    `bots` is one bot for all seats, by default `adept`. It plays until its shares are good to half a point.
    `pace` is the minutes that a deal takes, and adds the time within which nine matches in ten end.
    """
    plan, seed = CardPlan.read(variants, bots, Amount.read(options), pace), read_seed(options["seed"])
    with showing_progress(Execution.read(options), seconds_between_lines=1) as execution:
        return Card(plan.play(seed, execution))
