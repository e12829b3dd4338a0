"""A bot made of advice."""

from collections.abc import Callable, Sequence

from simdom.bots.base import Bot
from simdom.compiled import Record
from simdom.engine.lanes import Words
from simdom.engine.policy import Turn

# A kernel of (board, the mover's hands, turn, lanes) that narrows the candidates on the board.
Preference = Callable[[Record, Words, int, int], None]


class Strategy(Bot):
    """Follows each preference in order, so that a later one only chooses among what the earlier ones left."""

    def __init__(self, prefer: Sequence[Preference]) -> None:
        self.prefer = prefer

    def narrow(self, turn: Turn) -> None:
        for preference in self.prefer:
            preference(turn.table.board, turn.hand, turn.number, turn.table.size)
