"""One deal: what may be laid, who wins, and the points."""

import copy
from typing import NamedTuple


class Foul(AssertionError):
    """The rules were broken, or a table says something that did not happen."""


def require(condition, complaint):
    if not condition:
        raise Foul(complaint)


class Carry(NamedTuple):
    """What the latest run of deals with no winner leaves to the next winners."""

    deals: int = 0
    pips: int = 0


NO_CARRY = Carry()


class Result(NamedTuple):
    ending: str
    last_player: int
    tied: bool
    winner: int | None
    winning_player: int | None
    pips: list
    points: list
    bonus: list
    paid: list  # the name of each bonus field, once for each tile that earned it
    first_pass_paid: bool
    earned: list  # the points before `min_entry`


class Deal:
    """A deal in play. Passes are made for the players, so `seat` can move until there is an `ending`."""

    def __init__(self, rules, hands, opener, number=1, first_pass_paid=False, scores=(0, 0), carry=NO_CARRY):
        self.rules, self.opener, self.number, self.first_pass_paid = rules, opener, number, first_pass_paid
        self.scores, self.carry = tuple(scores), carry  # as they stood before the deal
        self.hands = [sorted(tuple(sorted(tile)) for tile in hand) for hand in hands]
        self.seat = opener
        self.ends = self.ending = self.last_player = None
        self.log = []  # (seat, move or None)
        self.capicua = False
        self.awards = []  # (team, bonus field, amount)
        self.withheld = []  # likewise, what `pass_bonus_limit` left unpaid

    def moves_of(self, seat):
        if self.ends is None:
            return [(tile, None) for tile in self.hands[seat]]
        ends = sorted(set(self.ends))
        return [(tile, end) for tile in self.hands[seat] for end in ends if end in tile]

    def legal(self):
        return [] if self.ending else self.moves_of(self.seat)

    def after(self, move):
        """The position after this move, leaving this one as it is."""
        deal = copy.copy(self)
        deal.hands = [list(hand) for hand in self.hands]
        deal.log, deal.awards, deal.withheld = list(self.log), list(self.awards), list(self.withheld)
        deal.lay(move)
        return deal

    def lay(self, move):
        tile, end = move
        seat, before = self.seat, self.ends
        if (tile, end) not in self.legal():
            raise Foul(f"seat {seat} cannot lay {tile} on {end} with ends {before}")
        self.hands[seat].remove(tile)
        self.log.append((seat, (tile, end)))
        self.last_player = seat
        if before is None:
            self.ends = tuple(tile)
        else:
            self.ends = (before[1] if before[0] == end else before[0], sum(tile) - end)
        if self.hands[seat]:
            self._go_round(seat, lead=tile if before is None else None)
        else:
            self.ending = "out"
            self._award_going_out(seat, tile, before)

    def _go_round(self, layer, lead):
        passers = []
        for seat in [(layer + step) % 4 for step in (1, 2, 3, 4)]:
            if self.moves_of(seat):
                self.seat = seat
                self.log += [(passer, None) for passer in passers]
                break
            passers.append(seat)
        else:
            self.ending = "block"
        if passers:
            self._award_passes(layer % 2, self._earned_by(layer, lead, passers))

    def _earned_by(self, layer, lead, passers):
        """The bonus fields that one tile earns by these passes, each as often as it is earned."""
        rules, fields = self.rules, []
        if lead:
            times = {"by_lead": len(set(lead)), "flat": 1, "partner_plays": int(len(passers) == 1)}
            fields += ["opening_pass_bonus"] * times[rules.opening_pass]
        for passer in passers:
            if passer % 2 != layer % 2:
                first = rules.first_pass_bonus and not self.first_pass_paid
                fields.append("first_pass_bonus" if first else "pass_bonus")
                self.first_pass_paid = True
        if len(passers) == 3:
            fields.append("round_pass_bonus")
        return fields

    def _award_passes(self, team, fields):
        rules = self.rules
        awards = [
            (team, field, fields.count(field) * getattr(rules, field)) for field in dict.fromkeys(fields)
        ]
        awards = [award for award in awards if award[2]]
        would_have = self.scores[team] + total(self.awards + awards, team)
        is_allowed = would_have < rules.target or (would_have == rules.target and rules.pass_bonus_may_reach)
        if rules.pass_bonus_limit and not is_allowed:
            self.withheld += awards
        else:
            self.awards += awards

    def _award_going_out(self, seat, tile, ends):
        rules, differ, double = self.rules, ends[0] != ends[1], tile[0] == tile[1]
        if self.number <= len(rules.deal_bonuses):
            self._award(seat, "deal_bonuses", rules.deal_bonuses[self.number - 1])
        if not double and ends[0] in tile and ends[1] in tile and (differ or rules.capicua_ends == "any"):
            self.capicua = True
            self._award(seat, "capicua_bonus")
        if tile == (0, 0) and (differ or rules.chuchazo_ends == "any"):
            self._award(seat, "chuchazo_bonus")
        if double:
            self._award(seat, "double_bonus" if differ else "dominao_bonus")
        if self.ends[0] == self.ends[1]:
            self._award(seat, "milo_bonus")

    def _award(self, seat, field, amount=None):
        amount = getattr(self.rules, field) if amount is None else amount
        if amount:
            self.awards.append((seat % 2, field, amount))

    def result(self):
        require(self.ending, f"the deal stops while seat {self.seat} can still play")
        rules, last = self.rules, self.last_player
        pips = [sum(sum(tile) or rules.double_blank for tile in hand) for hand in self.hands]
        tied, winner, player = (False, last % 2, last) if self.ending == "out" else self._settle(pips)
        awards = list(self.awards)
        if self.ending == "block" and winner is not None and rules.block_bonus:
            awards.append((winner, "block_bonus", rules.block_bonus))
        factors = [rules.capicua_factor if self.capicua else 1] * 2
        if self.ending == "block" and winner == 1 - last % 2:
            factors[winner] = rules.lost_block_factor
            awards += [(winner, "lost_block_bonus", rules.lost_block_bonus)] * bool(rules.lost_block_bonus)
        for_passes = [award for award in awards if "pass" in award[1]]
        for_winning = [award for award in awards if award not in for_passes]
        earned, points, bonus = [], [], []
        for team in (0, 1):
            amount = self._base(team, winner, pips) * factors[team]
            amount += total(for_winning, team)
            if team == winner:
                amount = self._with_carry(amount)
            amount += total(for_passes, team)
            enters = self.scores[team] > 0 or amount >= rules.min_entry
            earned.append(amount)
            points.append(amount if enters else 0)
            bonus.append(total(awards, team) if enters else 0)
        paid = [field for _, field, _ in awards]
        return Result(
            self.ending, last, tied, winner, player, pips, points, bonus, paid, self.first_pass_paid, earned
        )

    def _base(self, team, winner, pips):
        rules = self.rules
        counted = rules.scoring
        if self.ending == "block" and rules.block_points != "winner":
            counted = rules.block_points
        if team != winner and counted != "both":
            return 0
        if counted == "wins":
            return 1
        return rounded(rules, sum(pips if counted == "all" else pips[1 - team :: 2]))

    def _with_carry(self, amount):
        k = self.carry.deals
        if k == 0:
            return amount
        return {
            "none": amount,
            "plus_one": amount + k,
            "double": 2 * amount,
            "multiply": (k + 1) * amount,
            "pips": amount + self.carry.pips,
        }[self.rules.tie_carry]

    def _settle(self, pips):
        """Whether a block is tied, the team that wins it, and the winning player."""
        rules, blocker = self.rules, self.last_player
        if rules.block_winner == "none":
            return False, None, None
        order = [(blocker + step) % 4 for step in range(4)]
        counted = order[:2] if rules.block_winner == "duel" else order
        sides = [[seat for seat in counted if seat % 2 == team] for team in (0, 1)]
        weigh = sum if rules.block_winner == "team" else min
        weights = [weigh(pips[seat] for seat in side) for side in sides]
        tied = weights[0] == weights[1]
        winner = self._break_tie() if tied else weights.index(min(weights))
        if winner is None:
            return tied, None, None
        if tied and rules.tie == "blocker":
            return tied, winner, blocker
        return tied, winner, min(sides[winner], key=lambda seat: pips[seat])

    def _break_tie(self):
        held = [len(self.hands[team]) + len(self.hands[team + 2]) for team in (0, 1)]
        return {
            "none": None,
            "opener": self.opener % 2,
            "more_tiles": None if held[0] == held[1] else held.index(max(held)),
            "blocker": self.last_player % 2,
            "against_blocker": 1 - self.last_player % 2,
        }[self.rules.tie]


def total(awards, team):
    return sum(amount for to, _, amount in awards if to == team)


def rounded(rules, pips):
    tens, units = divmod(pips, 10)
    return {
        "none": pips,
        "tenth": max(tens, 1) if pips else 0,
        "down_to_ten": 10 * tens,
        "nearest_ten": 10 * (tens + (units >= 5)),
    }[rules.rounding]


def play_deal(rules, hands, opener, moves, *state, **named_state):
    """The `Deal` after these moves; passes (None) may be left out. A finished one has a `result()`."""
    deal = Deal(rules, hands, opener, *state, **named_state)
    for move in filter(None, moves):
        deal.lay(move)
    return deal
