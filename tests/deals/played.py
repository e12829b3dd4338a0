"""Deals of any set and hand size, played at random by the independent referee."""

from simdom import Rules
from tests import referee

DEALINGS = [Rules(hand_size=size) for size in (5, 6, 7)]
DEALINGS += [Rules(tile_set="double_nine", hand_size=size) for size in (7, 8, 9, 10)]


def dealt(rules, chance):
    tiles = chance.sample(referee.tiles_of(rules), 4 * rules.hand_size)
    return [tiles[seat::4] for seat in range(4)]


def played_out(deal, chance):
    while not deal.ending:
        deal.lay(chance.choice(deal.legal()))
    return deal


def random_deal(rules, chance):
    """The hands, and the finished deal."""
    hands = dealt(rules, chance)
    return hands, played_out(referee.Deal(rules, hands, chance.randrange(4)), chance)


def spelt(tile):
    return "{}-{}".format(*tile)


def turns_of(deal, passes=True, ends=True):
    return [
        "pass"
        if move is None
        else spelt(move[0]) + (f" on {move[1]}" if ends and move[1] is not None else "")
        for _, move in deal.log
        if move or passes
    ]


def as_text(hands, turns, labels=("A: ", "B: ", "C: ", "D: "), per_line=99):
    lines = [label + " ".join(map(spelt, hand)) for label, hand in zip(labels, hands, strict=True)]
    return "\n".join(lines + [" ".join(turns[at : at + per_line]) for at in range(0, len(turns), per_line)])


def right_score(deal):
    result = deal.result()
    return result.ending, result.winner, result.pips, result.points
