"""Re-plays a run's tables, cell by cell."""

from collections import defaultdict
from itertools import zip_longest

from tests.referee.deal import Foul, require
from tests.referee.match import HOLDER, LONGEST_MATCH, Match, always, calls_redeal, opening, opening_tile
from tests.referee.tiles import DOUBLE_NINE, doubles, tiles_of

TILE_NAMED = {f"[{low}-{high}]": (low, high) for low, high in DOUBLE_NINE}


def rows_of(table):
    """A DataFrame as plain dicts, with None for what is missing."""
    names, cells = list(table), table.to_numpy(object, copy=True)
    cells[table.isna().to_numpy()] = None
    return [dict(zip(names, row, strict=True)) for row in cells.tolist()]


def hands_of(row):
    masks = [row[f"hand{seat}"] for seat in range(4)]
    return [[tile for number, tile in enumerate(DOUBLE_NINE) if mask >> number & 1] for mask in masks]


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
        match = Match(rules, number)
        for row in rows:
            try:
                move_rows = moves_of.pop((number, row["deal"]), [])
                played.append(check_deal(match, row, move_rows, wants_open, wants_redeal))
            except Foul as foul:
                raise Foul(f"match {number} deal {row['deal']}: {foul}") from None
        if match_rows is not None:
            require(match.finished or match.deals == LONGEST_MATCH, f"match {number} stops too soon")
            compare(match_rows[number], match_row(match), f"match {number}: ")
    require(not moves_of, "some moves belong to no deal")
    return played


def compare(row, right, place=""):
    for column, value in right.items():
        if row[column] != value:
            raise Foul(f"{place}{column} is {row[column]}, should be {value}")


def match_row(match):
    facts = {name: getattr(match, name) for name in ("first_opener", "deals", "finished", "winner")}
    return facts | {"score0": match.scores[0], "score1": match.scores[1]}


def check_deal(match, row, move_rows, wants_open, wants_redeal):
    require(not match.finished and match.deals < LONGEST_MATCH, "the match was already over")
    rules, hands, number = match.rules, hands_of(row), match.deals + 1
    check_dealing(rules, row, hands, wants_redeal)
    due = match.due
    if due is None:
        due = row["due"]
        require(due in range(4), f"due is {due}")
    elif due == HOLDER:
        due = next(seat for seat in range(4) if opening_tile(rules, hands) in hands[seat])
    opener, leads = opening(rules, hands, number, due, match.due == HOLDER, wants_open)
    compare(row, {"deal": number, "due": due, "opener": opener})
    deal = match.next_deal(hands, opener)
    check_play(deal, leads, move_rows)
    result = match.count(deal, due)

    right = {name: getattr(result, name) for name in ("ending", "last_player", "tied", "winner")}
    lists = {"pips": result.pips, "points": result.points, "bonus": result.bonus, "score": match.scores}
    for name, values in (lists | {"doubles": [len(doubles(hand)) for hand in hands]}).items():
        right |= {f"{name}{index}": value for index, value in enumerate(values)}
    compare(row, right | {"lead": move_rows[0]["tile"]})
    return deal


def check_dealing(rules, row, hands, wants_redeal):
    size, dealt = rules.hand_size, {tile for hand in hands for tile in hand}
    require(all(row[f"hand{seat}"].bit_count() == size for seat in range(4)), f"a hand has not {size} tiles")
    require(len(dealt & set(tiles_of(rules))) == 4 * size, "a tile is dealt twice, or is not of the set")
    require(not calls_redeal(rules, hands, wants_redeal), "these hands called for a redeal")
    has_redeals = rules.redeal_doubles or rules.redeal_suit
    require(row["redeals"] == 0 or (row["redeals"] > 0 and has_redeals), "redeals is wrong")


def check_play(deal, leads, rows):
    moves = [None if row["tile"] is None else (TILE_NAMED[row["tile"]], row["end"]) for row in rows]
    require(moves and moves[0] and moves[0][0] in leads, f"the lead must be one of {leads}")
    for move in filter(None, moves):
        deal.lay(move)
    for turn, (row, move, right) in enumerate(zip_longest(rows, moves, deal.log)):
        if not row or (row["seat"], move) != right:
            raise Foul(f"turn {turn} is {row}, should be {right}")
        compare(row, {"turn": turn, "end": move[1] if move else None})
