"""What happened in written deals, as plain values: the line, the result and the reason for it."""

from collections.abc import Mapping, Sequence
from typing import Any

from simdom.game.codes import encode
from simdom.game.ending import compared
from simdom.game.position import Position
from simdom.records.deal import Deal
from simdom.rules import NamedRules
from simdom.tiles import SEATS, Move, spell_hand


def account_of(deals: Mapping[int, Deal], rules: Sequence[NamedRules]) -> dict[str, Any]:
    """The deals under the first rules and, if there are more, under each."""
    return {
        "kind": "replay",
        "name": rules[0].name,
        "rules": rules[0].rules.to_dict(),
        "deals": [
            {"place": place, **deal.to_dict(), **told(deal, rules[0])}
            | (
                {"by_rules": {named.name: result_of(deal._position(named.rules)) for named in rules}}
                if rules[1:]
                else {}
            )
            for place, deal in deals.items()
        ],
    }


def told(deal: Deal, rules: NamedRules) -> dict[str, Any]:
    position = deal._position(rules.rules)
    shown = {"players": list(deal.names), "left": list(map(spell_hand, position.hands))}
    return {**result_of(position), **shown, "line": line_of(deal.moves)}


def result_of(position: Position) -> dict[str, Any]:
    """A deal that stops short has only its open ends, its turn and any bonuses so far."""
    if not position.is_over:
        undecided = dict.fromkeys(("ending", "winner", "pips", "points"))
        return {**undecided, "ends": position.ends and [*map(int, position.ends)], "to_move": position.seat}
    ending = position.ending()
    pips, last = ending.pips, ending.last_player
    result = {"ending": "block" if ending.blocked else "out", "winner": ending.winner, "pips": list(pips)}
    result |= {
        "points": list(ending.points),
        "bonus": list(ending.bonus),
        "last_player": last,
        "tied": ending.tied,
    }
    if ending.blocked and position.rules.block_winner != "none":
        seats = sorted((last, (last + 1) % SEATS), key=lambda seat: seat % 2)
        result["compared"] = [
            int(compared(encode(position.rules), pips[seat], pips[seat ^ 2])) for seat in seats
        ]
    return result


def line_of(moves: Sequence[Move | None]) -> list[list[int]]:
    """The tiles as they lie, from left to right: each tile's two halves, and its turn."""
    line: list[list[int]] = []
    for turn, move in enumerate(moves):
        if move and move.end is None:
            line.append([*move.tile, turn])
        elif move and move.end == line[-1][1]:
            line.append([line[-1][1], move.tile.pips - line[-1][1], turn])
        elif move:
            line.insert(0, [move.tile.pips - line[0][0], line[0][0], turn])
    return line
