"""Plays the deals of some batches, and notes what a match would need to know of each."""

import numpy as np

from simdom.chain.kinds import Mix
from simdom.compiled import Record, inlined, pick, tile_kernel
from simdom.engine.dealing import Dealer
from simdom.engine.lanes import LANES, Words
from simdom.engine.matches import play_deal
from simdom.engine.scoring import SHEET
from simdom.engine.seating import Seating
from simdom.engine.table import Setting, Table
from simdom.game.moves import has
from simdom.game.opening import HOLDER
from simdom.tiles import SEATS

# The rows of a table of results. The last three come in pairs, by team.
RESULT_ROWS = 7
EVENTS, FOR_DEAL, FOR_PASSES, BONUS = 0, 1, 3, 5
# Where each of these starts in the word of events. All but the last have two bits.
DUE, OPENER, WINNER, WINNING_SEAT, BLOCKED, TIED, REDEALT, FIRST_PASS_PAID, PIPS = range(0, 18, 2)


@inlined
def event(events: int, place: int) -> int:
    return events >> place & 3


class BatchPlayer:
    """A deal is shuffled by its place in the run, so variants with the same kinds share shuffles."""

    def __init__(self, mix: Mix, batch: int, seating: Seating, seed: int, first_batch: int) -> None:
        setting, self._batch = Setting(mix.rules, seed, first_batch * batch), batch
        self.table, self.sheet = Table(setting, seating.needs), SHEET.new(setting.word)
        self._dealer, self.most_batches = Dealer(self.table, seating), LANES // batch
        sizes = mix.sizes(batch)
        deal, due, paid = np.repeat(np.array(list(sizes), np.int32), list(sizes.values()), axis=0).T
        seat = np.where(due == HOLDER, HOLDER, (due + mix.period * np.arange(batch)) % SEATS)
        self._starts = np.tile([deal, seat, paid], self.most_batches)

    def play(self, batches: range) -> Words:
        """The results of these batches, counted from the first. Their deals stay on the table."""
        table, board, n = self.table, self.table.board, len(batches) * self._batch
        table.size, board.slot[:n] = n, batches.start * self._batch + np.arange(n)
        board.deal[:n], board.due[:n], board.first_pass_paid[:n] = self._starts[:, :n]
        board.scores[:, :n] = 1  # `min_entry` then stays out of the points, as the empty carry does
        play_deal(self._dealer, self.sheet)
        results = np.empty((RESULT_ROWS, n), np.int32)
        _note_results(board, self.sheet, table.setting.rules.first_pass_bonus != 0, results, n)
        return results


@tile_kernel
def _note_results(board: Record, sheet: Record, pays_first_pass: bool, results: Words, n: int) -> None:
    for i in range(n):
        results[EVENTS, i] = (
            sheet.due[i] << DUE
            | board.opener[i] << OPENER
            | sheet.winner[i] << WINNER
            | sheet.winning_seat[i] << WINNING_SEAT
            | sheet.blocked[i] << BLOCKED
            | sheet.tied[i] << TIED
            | pick(sheet.redeals[i] != 0, 1, 0) << REDEALT
            | pick(pays_first_pass, board.first_pass_paid[i], 0) << FIRST_PASS_PAID
            | sheet.pips[i] << PIPS
        )
    for team in range(2):
        for i in range(n):
            earned = pick(has(board.opener[i] + team, 1), board.earned[1, i], board.earned[0, i])
            results[FOR_DEAL + team, i] = sheet.points[team, i] - earned
            results[FOR_PASSES + team, i], results[BONUS + team, i] = earned, sheet.bonus[team, i]
