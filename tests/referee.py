"""A second, slow and literal reading of the rules, which shares no code with simdom.

A tile is a pair `(low, high)`, a move is `(tile, end)` with `end` None for a lead, and `rules` is
anything with the rule fields as attributes. `Deal` and `play_deal` referee one deal; `check_tables`
re-plays a whole run.
"""

import copy
from collections import defaultdict
from itertools import zip_longest
from typing import NamedTuple

TILES = [(low, high) for high in range(7) for low in range(high + 1)]
SIX = (6, 6)
LONGEST_MATCH = 10_000


class Foul(AssertionError):
    """The rules were broken, or a table says something that did not happen."""


def require(condition, complaint):
    if not condition:
        raise Foul(complaint)


def doubles(hand):
    return [tile for tile in hand if tile[0] == tile[1]]


class Result(NamedTuple):
    ending: str
    last_player: int
    tied: bool
    winner: int | None
    winning_player: int | None
    pips: list
    points: list
    bonus: list
    paid: list  # the name of each bonus field, once for each time that it was paid
    first_pass_paid: bool


class Deal:
    """A deal in play. Passes are made for the players, so `seat` can move until there is an `ending`."""

    def __init__(self, rules, hands, opener, number=1, first_pass_paid=False):
        self.rules, self.opener, self.number, self.first_pass_paid = rules, opener, number, first_pass_paid
        self.hands = [sorted(tuple(sorted(tile)) for tile in hand) for hand in hands]
        self.seat = opener
        self.ends = self.ending = self.last_player = None
        self.log = []  # (seat, move or None)
        self.awards = []  # (team, bonus field, amount)

    def moves_of(self, seat):
        if self.ends is None:
            return [(tile, None) for tile in self.hands[seat]]
        return [(tile, end) for tile in self.hands[seat] for end in sorted(set(self.ends)) if end in tile]

    def legal(self):
        return [] if self.ending else self.moves_of(self.seat)

    def after(self, move):
        """The position after this move, leaving this one as it is."""
        deal = copy.copy(self)
        deal.hands = [list(hand) for hand in self.hands]
        deal.log, deal.awards = list(self.log), list(self.awards)
        deal.lay(move)
        return deal

    def lay(self, move):
        tile, end = move
        seat, before = self.seat, self.ends
        require((tile, end) in self.legal(), f"seat {seat} cannot lay {tile} on {end} with ends {before}")
        if seat == self.last_player:
            self._award(seat, "round_pass_bonus")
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
        if lead and passers:
            self._award(layer, "opening_pass_bonus", self.rules.opening_pass_bonus * len(set(lead)))
        for passer in passers:
            if passer % 2 != layer % 2:
                first = self.rules.first_pass_bonus and not self.first_pass_paid
                self._award(layer, "first_pass_bonus" if first else "pass_bonus")
                self.first_pass_paid = True

    def _award_going_out(self, seat, tile, ends):
        rules, differ, double = self.rules, ends[0] != ends[1], tile[0] == tile[1]
        if self.number <= len(rules.deal_bonuses):
            self._award(seat, "deal_bonuses", rules.deal_bonuses[self.number - 1])
        if not double and ends[0] in tile and ends[1] in tile and (differ or rules.capicua_ends == "any"):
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
        base = [0, 0]
        if self.ending == "block" and rules.block_points == "both":
            base = [rounded(rules, pips[1] + pips[3]), rounded(rules, pips[0] + pips[2])]
        elif winner is not None:
            counted = pips if rules.scoring == "all" else pips[1 - winner :: 2]
            base[winner] = 1 if rules.scoring == "wins" else rounded(rules, sum(counted))
        bonus = [sum(amount for to, _, amount in self.awards if to == team) for team in (0, 1)]
        points = [base[team] + bonus[team] for team in (0, 1)]
        paid = [field for _, field, _ in self.awards]
        return Result(
            self.ending, last, tied, winner, player, pips, points, bonus, paid, self.first_pass_paid
        )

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


def rounded(rules, pips):
    tens, units = divmod(pips, 10)
    return {
        "none": pips,
        "tenth": max(tens, 1) if pips else 0,
        "down_to_ten": 10 * tens,
        "nearest_ten": 10 * (tens + (units >= 5)),
    }[rules.rounding]


def play_deal(rules, hands, opener, moves, number=1, first_pass_paid=False):
    """The `Deal` after these moves; passes (None) may be left out. A finished one has a `result()`."""
    deal = Deal(rules, hands, opener, number, first_pass_paid)
    for move in filter(None, moves):
        deal.lay(move)
    return deal


def opening(rules, hands, number, due, bound_to_six, wants_open):
    """The seat that lays the lead, and the tiles that it may lead."""
    opener, partner = due, (due + 2) % 4
    may_cede = rules.cede == "any_deal" or (rules.cede == "later_deals" and number > 1)
    if may_cede and not wants_open(due, hands[due]) and wants_open(partner, hands[partner]):
        opener, partner, bound_to_six = partner, due, False
    if bound_to_six:
        return opener, [SIX]
    if rules.lead == "double":
        for seat in (opener, partner):
            if doubles(hands[seat]):
                return seat, doubles(hands[seat])
    return opener, hands[opener]


def next_due(rules, due, result):
    """The seat that is due after this deal, or SIX for whoever will hold that tile."""
    if result.winner is None and rules.after_no_winner != "usual":
        return due if rules.after_no_winner == "same" else SIX
    if rules.next_opener == "double_six":
        return SIX
    if rules.next_opener == "winner" and result.winner is not None:
        return result.winning_player
    return (due + 1) % 4


def always(seat, hand):
    return True


def calls_redeal(rules, hands, wants_redeal=always):
    return any(
        0 < rules.redeal_doubles <= len(doubles(hand))
        and (rules.redeal == "forced" or wants_redeal(seat, hand))
        for seat, hand in enumerate(hands)
    )


def rows_of(table):
    """A DataFrame as plain dicts, with None for what is missing."""
    columns = [
        [
            None if absent else value
            for value, absent in zip(table[name].tolist(), table[name].isna(), strict=True)
        ]
        for name in table
    ]
    return [dict(zip(table, row, strict=True)) for row in zip(*columns, strict=True)]


def hands_of(row):
    masks = [row[f"hand{seat}"] for seat in range(4)]
    return [[tile for number, tile in enumerate(TILES) if mask >> number & 1] for mask in masks]


def check_tables(rules, matches, deals, moves, wants_open=always, wants_redeal=always):
    """Re-play a run's tables, raising `Foul` at the first wrong cell. Returns each finished `Deal`.

    The two questions are functions of `(seat, hand)`. With `matches` None, each deal stands alone.
    """
    deals_of, moves_of = defaultdict(list), defaultdict(list)
    for row in rows_of(deals):
        deals_of[row["match"]].append(row)
    for row in rows_of(moves):
        moves_of[row["match"], row["deal"]].append(row)
    match_rows = None if matches is None else {row["match"]: row for row in rows_of(matches)}
    require(deals_of, "there are no deals")
    if match_rows is not None:
        require(list(matches["match"]) == list(deals_of), "matches and deals list different matches")
    played = []
    for number, rows in deals_of.items():
        match = Match(rules, number, wants_open, wants_redeal)
        for row in rows:
            try:
                played.append(match.check_deal(row, moves_of.pop((number, row["deal"]), [])))
            except Foul as foul:
                raise Foul(f"match {number} deal {row['deal']}: {foul}") from None
        if match_rows is not None:
            require(match.finished or match.deals == LONGEST_MATCH, f"match {number} stops too soon")
            compare(match_rows[number], match.row(), f"match {number}: ")
    require(not moves_of, "some moves belong to no deal")
    return played


def compare(row, right, place=""):
    for column, value in right.items():
        require(row[column] == value, f"{place}{column} is {row[column]}, should be {value}")


class Match:
    def __init__(self, rules, number, wants_open, wants_redeal):
        self.rules, self.wants_open, self.wants_redeal = rules, wants_open, wants_redeal
        self.due = {"double_six": SIX, "rotate": number % 4, "draw": None}[rules.first_opener]
        self.deals, self.scores, self.first_pass_paid, self.first_opener = 0, [0, 0], False, None

    @property
    def finished(self):
        return max(self.scores) >= self.rules.target and self.scores[0] != self.scores[1]

    def row(self):
        rules, low = self.rules, min(self.scores)
        drawn = low < rules.draw_if_losers_below or 0 < rules.draw_if_losers_reach <= low
        winner = self.scores.index(max(self.scores)) if self.finished and not drawn else None
        facts = {"first_opener": self.first_opener, "deals": self.deals, "finished": self.finished}
        return facts | {"winner": winner, "score0": self.scores[0], "score1": self.scores[1]}

    def check_deal(self, row, move_rows):
        require(not self.finished and self.deals < LONGEST_MATCH, "the match was already over")
        rules, hands = self.rules, hands_of(row)
        self.deals += 1
        self._check_dealing(row, hands)
        due = self.due
        if due is None:
            due = row["due"]
            require(due in range(4), f"due is {due}")
        elif due == SIX:
            due = next(seat for seat in range(4) if SIX in hands[seat])
        opener, leads = opening(rules, hands, self.deals, due, self.due == SIX, self.wants_open)
        compare(row, {"deal": self.deals, "due": due, "opener": opener})
        deal = self._check_play(hands, opener, leads, move_rows)
        result = deal.result()

        wiped = rules.streak and result.winner is not None and self.scores[1 - result.winner] > 0
        self.scores = [0 if wiped else self.scores[team] + result.points[team] for team in (0, 1)]
        self.due = SIX if wiped else next_due(rules, due, result)
        self.first_pass_paid = result.first_pass_paid
        self.first_opener = opener if self.deals == 1 else self.first_opener

        right = {name: getattr(result, name) for name in ("ending", "last_player", "tied", "winner")}
        lists = {"pips": result.pips, "points": result.points, "bonus": result.bonus, "score": self.scores}
        for name, values in (lists | {"doubles": [len(doubles(hand)) for hand in hands]}).items():
            right |= {f"{name}{index}": value for index, value in enumerate(values)}
        compare(row, right | {"lead": move_rows[0]["tile"]})
        return deal

    def _check_dealing(self, row, hands):
        require(all(row[f"hand{seat}"].bit_count() == 7 for seat in range(4)), "a hand has not seven tiles")
        require({tile for hand in hands for tile in hand} == set(TILES), "the hands are not the 28 tiles")
        require(not calls_redeal(self.rules, hands, self.wants_redeal), "these hands called for a redeal")
        require(row["redeals"] == 0 or (row["redeals"] > 0 and self.rules.redeal_doubles), "redeals is wrong")

    def _check_play(self, hands, opener, leads, rows):
        tile_named = {f"[{low}-{high}]": (low, high) for low, high in TILES}
        moves = [None if row["tile"] is None else (tile_named[row["tile"]], row["end"]) for row in rows]
        require(moves and moves[0] and moves[0][0] in leads, f"the lead must be one of {leads}")
        deal = play_deal(self.rules, hands, opener, moves, self.deals, self.first_pass_paid)
        for turn, (row, move, right) in enumerate(zip_longest(rows, moves, deal.log)):
            require(row and (row["seat"], move) == right, f"turn {turn} is {row}, should be {right}")
            compare(row, {"turn": turn, "end": move[1] if move else None})
        return deal
