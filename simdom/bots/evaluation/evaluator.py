"""The bot that plays whichever move a network scores highest."""

from simdom.bots.evaluation.move_scores import best_keeper
from simdom.bots.evaluation.network import Network
from simdom.bots.opening_decisions import StrongPlayer
from simdom.engine.policy import Follower, Turn
from simdom.engine.table import Needs, Table


class Evaluator(StrongPlayer):
    needs = Needs.RECORD
    seconds_per_deal = 3.5e-7

    def __init__(self, network: Network) -> None:
        self.network = network

    def narrow(self, turn: Turn) -> None:
        self.follower(turn.table).narrow(turn)

    def follower(self, table: Table) -> Follower:
        return best_keeper(table, self.network)
