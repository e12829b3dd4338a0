"""Draws matches from the results of a batch's deals, a round of matches at a time, in lockstep.

The deals of one kind stand in a ring. At each step a row of matches takes neighbouring deals, from a place
that the row has not used yet. So loads are contiguous, no match meets a deal twice, and every deal is drawn
about equally often, which takes out most of the noise of drawing.

Each round has a twin, in which the other team opens and each pair of steps is swapped. Both teams then get
much the same deals as before, and little but the opening tells the two apart.
"""

from typing import NamedTuple

import numpy as np

from simdom.chain.drawn_matches import DRAWN_MATCHES, ROUND, add_deal, kind_code, start_matches
from simdom.chain.kinds import Mix
from simdom.chain.playing import FOR_PASSES, RESULT_ROWS
from simdom.compiled import Record, each, kernel, pick, stage
from simdom.engine.lanes import Words
from simdom.engine.randomness import Dice, dice_for, threefry
from simdom.engine.tally import TALLIES
from simdom.game.codes import Codes, encode
from simdom.game.match import MOST_DEALS
from simdom.rules.fields import bonuses
from simdom.tiles import SEATS

# The last word of the generator's key, which is 0 in all that the engine draws.
_KEY = 1
_LOW_BITS = 30
# Two matches a whole ring apart in one row would be the same match, so a row is no longer than most rings.
_ROWS = 4
_ROW = ROUND // _ROWS


class _Plan(NamedTuple):
    period: int
    first_deal_is_apart: bool
    rounds: int  # for each batch
    parts: int  # the rows of results that are not all 0
    # By kind:
    codes: Words
    first_deals: Words
    last_deals: Words
    sizes: Words
    starts: Words  # in the batch; its ring starts a row further on for each kind before it
    # The deal at each place of the rings. Each ring is unrolled for a row beyond its end.
    sources: Words


class DrawnMatches(NamedTuple):
    tally: dict[str, Words]  # as the engine's, batch after batch
    uses: Words  # how often each deal was drawn


class MatchDrawer:
    def __init__(self, mix: Mix, batch: int, seed: int, matches: float) -> None:
        """It draws about so many `matches` from each batch."""
        needs, sizes = mix.needs(), np.array(list(mix.sizes(batch).values()))
        starts, rounds = np.cumsum(sizes) - sizes, 2 * max(round(matches / (2 * ROUND)), 1)
        rings = [start + np.arange(size + _ROW) % size for start, size in zip(starts, sizes, strict=True)]
        arrays = (
            [kind_code(kind.due, kind.first_pass_paid, SEATS) for kind in needs],
            [need.deals[0] for need in needs.values()],
            [need.deals[-1] for need in needs.values()],
            *(sizes, starts, np.concatenate(rings)),
        )
        parts = RESULT_ROWS if any(bonuses(mix.rules)) else FOR_PASSES
        by_kind = (np.array(values, np.int32) for values in arrays)
        self._plan = _Plan(mix.period, mix.first_deal_is_apart, rounds, parts, *by_kind)
        self._codes, self._dice, self._lanes = encode(mix.rules), dice_for(seed, 0), DRAWN_MATCHES.new()
        self._batch, self.matches = batch, rounds * ROUND

    def draw(self, results: Words, first_batch: int) -> DrawnMatches:
        """From the results of whole batches."""
        batches, results = results.shape[1] // self._batch, np.ascontiguousarray(results)
        tallies = np.empty((len(TALLIES), batches * self.matches), np.int32)
        uses, lanes = np.zeros(results.shape[1], np.int32), self._lanes
        _draw(self._codes, self._plan, self._dice, first_batch, results, lanes, lanes.rows, tallies, uses)
        return DrawnMatches(dict(zip(TALLIES, tallies, strict=True)), uses)


@kernel
def _draw(
    rules: Codes, plan: _Plan, dice: Dice, first_batch: int, results: Words, lanes: Record, rows: Words,
    tallies: Words, uses: Words,
) -> None:  # fmt: skip
    # With `sum`, loading this kernel would import SciPy's linear algebra, for a tenth of a second.
    size, places = plan.starts[-1] + plan.sizes[-1], len(plan.sources)
    rings, taken = np.empty((RESULT_ROWS, places), np.int32), np.empty(places, np.int32)
    order = np.empty((_ROWS, size), np.int32)
    for batch in range(len(uses) // size):
        for part in range(plan.parts):
            for place in range(places):
                rings[part, place] = results[part, np.uint32(batch * size + plan.sources[place])]
        taken[:] = 0
        for number in range(plan.rounds):
            start_matches(rules, lanes, number, plan.period, plan.first_deal_is_apart)
            for step in range(MOST_DEALS):
                if step % 2 == 0:
                    _shuffle_two_places(plan, dice, first_batch + batch, number // 2, step, order)
                _take_deals(plan, order, step, number % 2, rings, lanes, taken)
                if not add_deal(rules, lanes, step + 1, plan.period):
                    break
            filed = np.uint64((batch * plan.rounds + number) * ROUND)
            for tally in range(len(tallies)):
                for i in each(ROUND):
                    tallies[tally, filed + i] = rows[tally, i]
        for place in range(places):
            uses[np.uint32(batch * size + plan.sources[place])] += taken[place]


@stage
def _shuffle_two_places(plan: _Plan, dice: Dice, batch: int, twins: int, step: int, order: Words) -> None:
    """Fisher and Yates's shuffle of each ring's places, carried only as far as this step and the next."""
    for kind in range(len(plan.sizes)):
        start, size = plan.starts[kind], plan.sizes[kind]
        if step == 0:
            for row in range(_ROWS):
                for place in range(size):
                    order[row, np.uint32(start + place)] = place
        for own in (step, step + 1):
            counter = batch & (1 << _LOW_BITS) - 1, batch >> _LOW_BITS, own | kind << 16, twins
            random, used = threefry(counter, (dice.seed_low, dice.seed_high, 0, _KEY)), own % size
            for row in range(_ROWS):
                a, b = start + used, start + used + ((random[row] & 0xFFFFFFFF) * (size - used) >> 32)
                order[row, a], order[row, b] = order[row, b], order[row, a]


@stage
def _take_deals(
    plan: _Plan, order: Words, step: int, is_twin: int, rings: Words, lanes: Record, taken: Words
) -> None:
    """Give each match a deal of the kind that it calls for.

    Its rows are cleared and added to, since storing to some lanes only is slow on many processors.
    """
    for part in range(plan.parts):
        for i in each(ROUND):
            lanes.result[part, i] = 0
    for kind in range(len(plan.sizes)):
        if not plan.first_deals[kind] <= step + 1 <= plan.last_deals[kind]:
            continue
        start, code, turn = plan.starts[kind], plan.codes[kind], (step ^ is_twin) % plan.sizes[kind]
        for row in range(_ROWS):
            lane, place = np.uint64(row * _ROW), np.uint64(start + kind * _ROW + order[row, start + turn])
            for part in range(plan.parts):
                for i in each(_ROW):
                    offered = rings[part, place + i]
                    lanes.result[part, lane + i] += pick(lanes.kind[lane + i] == code, offered, 0)
            for i in each(_ROW):
                taken[place + i] += lanes.kind[lane + i] == code
