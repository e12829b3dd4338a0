"""One deal, one turn at a time, in plain Python: the same rules that the engine compiles."""

from typing import NamedTuple

from simdom.game.bonuses import deal_bonus, pass_bonus
from simdom.game.codes import encode
from simdom.game.ending import NOBODY, pips_left
from simdom.game.moves import Hands, lay, legal, moves_of, pip_of, seen_from
from simdom.game.points import Finish, Standing, score
from simdom.rules.fields import pays_for_passes
from simdom.rules.model import Rules
from simdom.tiles import SEATS, SUITS, Mask, Move


class Ending(NamedTuple):
    """By seat and by team. `points` include `bonus`."""

    blocked: bool
    tied: bool
    last_player: int
    winner: int | None
    pips: tuple[int, ...]
    points: tuple[int, int]
    bonus: tuple[int, int]


class Position(NamedTuple):
    """Make one with `start`, and the next with `play`."""

    rules: Rules
    hands: Hands  # by seat
    opener: int
    deal: int
    first_pass_paid: bool
    history: tuple[Move | None, ...] = ()  # from the lead on, with None for a pass
    left: Mask = 0
    right: Mask = 0
    earned: tuple[int, int] = (0, 0)  # pass bonuses, by team
    scores: tuple[int, int] = (0, 0)  # before the deal
    carry: tuple[int, int] = (0, 0)  # deals running that nobody won, and the pips left in them

    @classmethod
    def start(cls, rules: Rules, hands: Hands, opener: int, deal: int = 1) -> "Position":
        """Before a free lead. From deal 2 on, the match's first pass counts as paid."""
        return cls(rules, hands, opener, deal, first_pass_paid=deal > 1)

    @property
    def standing(self) -> Standing:
        return Standing(*self.scores, self.deal, *self.carry)

    @property
    def seat(self) -> int:
        """Whose turn it is."""
        return (self.opener + len(self.history)) % SEATS

    @property
    def ends(self) -> tuple[int, int] | None:
        return (pip_of(self.left), pip_of(self.right)) if self.history else None

    @property
    def is_over(self) -> bool:
        a, b, c, d = self.hands
        return bool(self.history) and not (all(self.hands) and (a | b | c | d) & (self.left | self.right))

    @property
    def legal(self) -> tuple[Move, ...]:
        """Empty if the seat must pass."""
        hand = self.hands[self.seat]
        on_left, on_right = legal(hand, self.left, self.right) if self.history else (hand, 0)
        return moves_of(on_left, on_right, self.ends)

    def is_on_right(self, move: Move) -> bool:
        return move.end is not None and SUITS[move.end] != self.left

    def signed(self, move: Move) -> int:
        """A move as searches hold it: its tile's mask, negated for the right end."""
        return (-1 if self.is_on_right(move) else 1) << move.tile.number

    def play(self, move: Move | None) -> "Position":
        """The position after one of `legal`, or after a pass if there is none. Nothing is checked."""
        history = (*self.history, move)
        if move is None:
            return self._replace(history=history)
        seat, tile = self.seat, 1 << move.tile.number
        if move.end is None:
            left, right = SUITS[move.tile.low], SUITS[move.tile.high]
        else:
            left, right = lay(tile, self.is_on_right(move), self.left, self.right)
        a, b, c, d = self.hands
        hands = a & ~tile, b & ~tile, c & ~tile, d & ~tile
        earned, paid = list(self.earned), int(self.first_pass_paid)
        if pays_for_passes(self.rules):
            in_order, codes = seen_from(hands, seat), encode(self.rules)
            so_far = self.scores[seat % 2] + earned[seat % 2]
            points, paid = pass_bonus(codes, in_order, tile, left | right, move.end is None, paid, so_far)
            earned[seat % 2] += int(points)
        facts = self.rules, hands, self.opener, self.deal, bool(paid)
        return Position(*facts, history, left, right, (earned[0], earned[1]), self.scores, self.carry)

    def ending(self) -> Ending:
        """How a deal that `is_over` came out."""
        codes = encode(self.rules)
        turn, last = [(turn, move) for turn, move in enumerate(self.history) if move][-1]
        hands, tile = seen_from(self.hands, self.opener), 1 << last.tile.number
        finish = Finish(hands, self.opener, turn % SEATS, tile, self.left, self.right, *self.earned)
        scored = score(codes, finish, self.standing, deal_bonus(self.rules, self.deal))
        return Ending(
            blocked=bool(scored.blocked),
            tied=bool(scored.tied),
            last_player=(self.opener + turn) % SEATS,
            winner=None if scored.winner == NOBODY else int(scored.winner),
            pips=tuple(int(pips_left(codes, hand)) for hand in self.hands),
            points=(int(scored.points0), int(scored.points1)),
            bonus=(int(scored.bonus0), int(scored.bonus1)),
        )
