"""How a match starts, and what is counted of its deals, whether they are played or drawn by the chain."""

from simdom.compiled import Record, inlined, pick, word
from simdom.game.ending import NOBODY

# What is known of a match so far.
TALLIES = (
    *("deals", "first_opener", "first_winner", "score0", "score1", "state"),
    *("opener_wins", "team0_wins", "unwon", "blocked", "tied", "redealt", "points", "bonus"),
)


@inlined
def start_match(board: Record, i: int) -> None:
    board.scores[0, i] = board.scores[1, i] = board.carry[0, i] = board.carry[1, i] = 0


@inlined
def tally_deal(
    tally: Record, i: int, is_first: bool, counts: bool, opener: int, winner: int,
    blocked: int, tied: int, redealt: int, points: int, bonus: int,
) -> None:  # fmt: skip
    """A first deal clears what the lane's last match left. One after the end `counts` for nothing."""
    tally.first_opener[i] = pick(is_first, opener, tally.first_opener[i])
    tally.first_winner[i] = pick(is_first, winner, tally.first_winner[i])
    tally.opener_wins[i] = _added(tally.opener_wins[i], is_first, counts & (winner == word(opener & 1)), 1)
    tally.team0_wins[i] = _added(tally.team0_wins[i], is_first, counts & (winner == word(0)), 1)
    tally.unwon[i] = _added(tally.unwon[i], is_first, counts & (winner == word(NOBODY)), 1)
    tally.blocked[i] = _added(tally.blocked[i], is_first, counts, blocked)
    tally.tied[i] = _added(tally.tied[i], is_first, counts, tied)
    tally.redealt[i] = _added(tally.redealt[i], is_first, counts, redealt)
    tally.points[i] = _added(tally.points[i], is_first, counts, points)
    tally.bonus[i] = _added(tally.bonus[i], is_first, counts, bonus)


@inlined
def _added(so_far: int, is_first: bool, counts: bool, more: int) -> int:
    return pick(is_first, 0, so_far) + pick(counts, more, 0)
