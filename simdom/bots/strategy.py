"""A bot made of advice."""

from collections.abc import Callable, Sequence

from simdom.bots.base import Bot
from simdom.bots.opinions import ClubPlayer
from simdom.compiled import Record
from simdom.engine.lanes import Words
from simdom.engine.policy import Turn
from simdom.engine.table import Needs

# A kernel of (board, the mover's hands, turn, lanes) that narrows the candidates on the board.
Preference = Callable[[Record, Words, int, int], None]


class Strategy(Bot):
    """Follows each preference in order, so that a later one only chooses among what the earlier ones left."""

    def __init__(
        self,
        prefer: Sequence[Preference],
        lead: Sequence[Preference] | None = None,
        needs: Needs = Needs.NOTHING,
    ) -> None:
        self.prefer, self.lead, self.needs = prefer, prefer if lead is None else lead, needs
        self.seconds_per_deal = Bot.seconds_per_deal + 1e-8 * len(prefer)

    def narrow(self, turn: Turn) -> None:
        for preference in self.prefer if turn.number else self.lead:
            preference(turn.table.board, turn.hand, turn.number, turn.table.size)


class ClubStrategy(ClubPlayer, Strategy):
    """With views on ceding and redealing too."""
