from simdom.bots.base import Reads, Recipe
from simdom.bots.opening_decisions import StrongPlayer
from simdom.bots.search.options import AIM, aim_for
from simdom.bots.search.rollouts import offer
from simdom.engine.policy import Turn
from simdom.engine.table import Setting
from simdom.game.moves import moves_of, pip_of, seen_from
from simdom.game.position import Position
from simdom.solver.solver import Solver
from simdom.tiles import SUITS


class Omniscient(StrongPlayer):
    gathered = True
    seconds_per_deal, double_nine_cost = 5e-3, 200

    def __init__(self, aim: str) -> None:
        self.aim = aim

    def narrow(self, turn: Turn) -> None:
        board, solver = turn.table.board, turn.table.workspace(_new_solver)
        solver.aim = aim_for(self.aim, turn.table.setting.rules)
        for i in range(turn.table.size):
            position = _position(turn, i)
            offered = moves_of(int(board.on_left[i]), int(board.on_right[i]), position.ends)
            move, _ = solver.best_move(position, offered, int(board.due[i]))
            offer(turn.table, slice(i, i + 1), position.signed(move))


def _new_solver(_setting: Setting) -> Solver:
    return Solver()


def _position(turn: Turn, i: int) -> Position:
    """The solver needs to know how many turns there were, not what they were."""
    board, opener = turn.table.board, int(turn.table.board.opener[i])
    hands = seen_from(turn.table.hands[:, i].tolist(), -opener)
    earned = int(board.earned[opener % 2, i]), int(board.earned[1 - opener % 2, i])
    facts = turn.table.setting.rules, hands, opener, int(board.deal[i]), bool(board.first_pass_paid[i])
    left, right = (
        SUITS[pip_of(end)] if turn.number else 0 for end in (int(board.left[i]), int(board.right[i]))
    )
    before = tuple(board.scores[:, i].tolist()), tuple(board.carry[:, i].tolist())
    return Position(*facts, (None,) * turn.number, left, right, earned, *before)


RECIPE = Recipe(
    "sees all four hands and plays perfectly: a bound, not fair play",
    Omniscient,
    {"aim": AIM},
    rung=100,
    reads=Reads.RULES | Reads.SCORE | Reads.ALL_HANDS,
    leans_on=("tuned",),
)
