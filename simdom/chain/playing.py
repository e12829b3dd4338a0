"""Plays the deals of some batches, and notes what a match would need to know of each."""

import numpy as np

from simdom.chain.kinds import Mix
from simdom.compiled import Record, inlined, pick, tile_kernel
from simdom.engine.again import lay_again, score_again
from simdom.engine.dealing import Dealer
from simdom.engine.lanes import LANES, Words
from simdom.engine.matches import play_deal
from simdom.engine.scoring import SHEET
from simdom.engine.seating import Seating
from simdom.engine.table import Needs, Setting, Table
from simdom.game.moves import has
from simdom.game.opening import HOLDER
from simdom.rules.field_scope import paying_passes
from simdom.rules.model import Rules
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

    def __init__(
        self, mix: Mix, batch: int, seating: Seating, seed: int, first_batch: int, needs: Needs
    ) -> None:
        setting, self._batch = Setting(mix.rules, seed, first_batch * batch), batch
        self.table, self.sheet = Table(setting, max(needs, seating.needs)), SHEET.new(setting.word)
        self._dealer, self.most_batches = Dealer(self.table, seating), LANES // batch
        sizes = mix.sizes(batch)
        deal, due, paid = np.repeat(np.array(list(sizes), np.int32), list(sizes.values()), axis=0).T
        seat = np.where(due == HOLDER, HOLDER, (due + mix.period * np.arange(batch)) % SEATS)
        self._starts = np.tile([deal, seat, paid], self.most_batches)

    def play(self, batches: range) -> None:
        """`batches` count from this player's `first_batch`. Their deals stay on the table, to be scored."""
        table, board, n = self.table, self.table.board, len(batches) * self._batch
        table.size, board.slot[:n] = n, batches.start * self._batch + np.arange(n)
        board.deal[:n], board.due[:n], board.first_pass_paid[:n] = self._starts[:, :n]
        board.scores[:, :n] = 1  # `min_entry` then stays out of the points, as the empty carry does
        self.sheet.deal_bonus[:n] = 0
        play_deal(self._dealer, self.sheet)
        self._scored_by = table.setting.rules
        # The batch is the unit, and so takes the match's place in whatever counts deals.
        board.slot[:n] //= self._batch

    def score(self, rules: Rules) -> tuple[Table, Words]:
        """The table as it stands under any rules that would have played the same tiles, and its results."""
        table, n = self.table, self.table.size
        if paying_passes(rules) != paying_passes(table.setting.rules):
            table = lay_again(table, self.sheet, rules, self._starts[2, :n])
        if not rules == table.setting.rules == self._scored_by:
            table, self._scored_by = score_again(table, self.sheet, rules), rules
        results = np.empty((RESULT_ROWS, n), np.int32)
        _note_results(table.board, self.sheet, rules.first_pass_bonus != 0, results, n)
        return table, results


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
