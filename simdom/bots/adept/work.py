"""The scratch rows for a block of decisions, few enough to stay in a fast cache."""

from simdom.bots.evaluation.choices import DECISION_ROWS
from simdom.compiled import Record, stage
from simdom.compiled.blocks import lane_at
from simdom.engine.lanes import Layout, Words
from simdom.tiles import SEATS, SUIT_COUNT

BLOCK = 256
# Blocks of rows by player are in playing order from the mover.
NEXT, PARTNER, PREVIOUS, MOVER = range(SEATS)
OTHERS = 3
SUIT_WORDS, MOVE_WORDS = 5, 10
END_WORDS = SUIT_WORDS + 1
FEATURE_WORDS = 3 * END_WORDS + MOVE_WORDS
MOST_HIDDEN_WORDS = 16

WORK = (
    Layout(
        **DECISION_ROWS,
        played=SEATS,
        shown=SEATS,
        led=SEATS,
        lacks=OTHERS,
        passed_up=OTHERS,
        tile=1,  # the move being described
        ends=3,
        first_kept=1,  # the end that the first half of `line` describes
    )
    .and_floats(pips=OTHERS)
    .and_narrow(
        tiles=OTHERS,
        expected=SUIT_COUNT,  # tiles, in a byte for each player
        none=SUIT_COUNT,  # likewise, the chance of holding none
        prizes=1,  # two features: this deal's own bonus, and the first pass's
        line=2 * SUIT_WORDS,
        features=FEATURE_WORDS,
        hidden=2 * MOST_HIDDEN_WORDS,
    )
    .for_lanes(BLOCK)
)


@stage
def gather_decisions(board: Record, hand: Words, position: int, lanes: Words, work: Record) -> None:
    """All that a mover may know. `unplayed` does not tell the tiles asleep from those in the other hands."""
    for k in range(len(lanes)):
        i = lane_at(lanes, k)
        work.on_left[k], work.on_right[k] = board.on_left[i], board.on_right[i]
        work.left[k], work.right[k] = board.left[i], board.right[i]
        work.hand[k], work.unseen[k] = hand[i], board.unplayed[i] ^ hand[i]
    for player in range(SEATS):
        at = (position + 1 + player) & 3
        for k in range(len(lanes)):
            i = lane_at(lanes, k)
            work.played[player, k], work.shown[player, k] = board.played[at, i], board.shown[at, i]
            work.led[player, k] = board.led[at, i]
            if player < OTHERS:
                work.lacks[player, k], work.passed_up[player, k] = board.lacks[at, i], board.passed_up[at, i]
