"""One deal in words and as dominoes."""

from collections.abc import Iterator, Sequence

from msgspec import UNSET

from simdom.deals.notes import in_words
from simdom.deals.read.json_deal import read_tiles
from simdom.deals.read.settings import number_in_title
from simdom.deals.referee.account import deal_in
from simdom.deals.results.analysis import AnalysisResult
from simdom.deals.results.replay import DealAccount, DealOutcome, LaidTiles, ReplayResult
from simdom.errors import SimdomError
from simdom.language import Language
from simdom.report.charts.canvas import Chart
from simdom.report.charts.dominoes import PER_ROW, PlacedTile, Row, dominoes, in_rows
from simdom.report.page import Block, Bullets, Code
from simdom.report.words.names import Name
from simdom.results.consistency import Flaw
from simdom.tiles import SEATS, Tile

_MOST_NOTES = 20


def team_name(players: Sequence[str], team: int, say: Language) -> str:
    return say("deals.team", a=players[team], b=players[team + 2])


def verdict(result: DealAccount, say: Language) -> str:
    """The result and the reason for it, as in "Blocked by C; 30 pips against 46. A and C score 46."."""
    winner, players = result.winner, result.players
    if result.ending is None:
        player = players[result.to_move or 0]
        if not result.ends:
            return say("deals.unstarted", player=player)
        return say("deals.unfinished", player=player, a=result.ends[0], b=result.ends[1])
    why = say(f"deals.{result.ending}", player=players[result.last_player or 0])
    if result.compared:
        low, high = sorted(result.compared)
        why += "; " + say("deals.tied" if result.tied else "deals.count", low=low, high=high)
    sentences = [why + ".", *[say("deals.nobody")] * (winner is None)]
    for team in (winner or 0, 1 - (winner or 0)):
        sentences += _points_of(team, team_name(players, team, say), result, say)
    return " ".join(sentences + [say("deals.confirmed")] * (result.written_result_is_right is True))


def _points_of(team: int, name: str, result: DealOutcome, say: Language) -> Iterator[str]:
    points, bonus = (both[team] if both else 0 for both in (result.points, result.bonus))
    reasons = result.reasons
    key = "wins" if team == result.winner else "scores"
    if reasons and team in reasons.below_entry:
        yield say(f"deals.below_entry.{key}", team=name, entry=reasons.entry)
    elif points or team == result.winner:
        of_bonuses = say("deals.bonus", bonus=bonus) if bonus else ""
        yield f"{say(f'deals.{key}', team=name, points=points)}{of_bonuses}."
        if reasons and team == result.winner:
            yield from [say(f"deals.factor.{result.ending}", factor=reasons.factor)] * (reasons.factor > 1)
            yield from [say("deals.carry", carry=reasons.carry)] * bool(reasons.carry)
    if reasons and reasons.unpaid[team]:
        limit = "past" if reasons.may_reach else "to"
        yield say(f"deals.unpaid.{limit}", team=name, points=reasons.unpaid[team])


def heading(deal: DealAccount, say: Language) -> str:
    """A title such as "Deal 3" needs no number before it."""
    if deal.title and (number := number_in_title(deal.title)) and deal.deal in (UNSET, number):
        return deal.title + _place(deal, number, say)
    return _numbered(deal, say) + (f": {deal.title}" if deal.title else "")


def _numbered(deal: DealAccount, say: Language) -> str:
    number = deal.deal or number_in_title(deal.title or "") or deal.place
    return say("deals.numbered", n=number) + _place(deal, number, say)


def _place(deal: DealAccount, number: int, say: Language) -> str:
    """Faults and `--deal` go by the place in the file, so it is given where the number would mislead."""
    return say("deals.place", n=deal.place) * (deal.place not in (1, number))


def as_bullets(notes: list[str]) -> list[Block]:
    return [Bullets(notes)] if notes else []


def notes_on(deal: DealAccount, say: Language) -> list[Block]:
    return as_bullets([in_words(note, say) for note in deal.notes])


def first_notes(deals: Sequence[DealAccount], say: Language, most: int = _MOST_NOTES) -> list[str]:
    """The notes on several deals. If some must be left out, those on skipped words go first."""
    notes = [(deal, note) for deal in deals for note in deal.notes]
    if len(notes) > most:
        notes.sort(key=lambda placed: str(placed[1]["kind"]).startswith("skipped"))
    shown = [
        (_numbered(deal, say) + ". ") * (len(deals) > 1) + in_words(note, say) for deal, note in notes[:most]
    ]
    return shown + [say("deals.more_notes", n=len(notes) - most)] * (len(notes) > most)


def written_out(deal: DealAccount, say: Language) -> list[Block]:
    """The hands and the moves, the line, and what was left."""
    text = deal_in(deal).to_text(say.code).rstrip()
    line = "".join(f"[{left}-{right}]" for left, right, _ in deal.line)
    blocks: list[Block] = [Code(text), *[say("deals.line", line=line)] * bool(line)]
    if deal.pips:
        left = zip(deal.players, deal.left, deal.pips, strict=True)
        hands = (f"{name} ?" if n is None else f"{name} {tiles or '–'} ({n})" for name, tiles, n in left)
        blocks.append(say("deals.left", hands="; ".join(hands)))
    return blocks + [say("deals.asleep", tiles=deal.asleep)] * bool(deal.asleep)


def tiles_in(hand: str) -> list[Tile]:
    return [token.tile for token in read_tiles(hand) if token.tile]


def drawings(deal: DealAccount, rules: Name, say: Language) -> list[Chart]:
    players, prefix, hands = deal.players, f"deal{deal.place}", list[Row]()
    for seat, hand in enumerate(deal_in(deal).hands):
        left = (deal.pips and deal.left[seat]) or ""
        hands.append((players[seat], [PlacedTile(*own, seat % 2, marked=str(own) in left) for own in hand]))
    asleep = [PlacedTile(*tile) for tile in tiles_in(deal.asleep or "")]
    hands += in_rows(say("deals.asleep_label"), asleep, max(PER_ROW, len(hands[0][1])))
    key = " ".join([say("deals.hands_key"), *[say("deals.asleep_key")] * bool(asleep)])
    charts = [dominoes(f"{prefix}-hands", say("deals.hands"), key, hands)] if deal.hands else []
    if deal.line:
        title = verdict(deal, say)
        charts.append(line_drawing(f"{prefix}-line", title, rules, deal.line, deal.opener, players, say))
    return charts


def line_drawing(
    name: str, title: str, rules: Name, line: LaidTiles, opener: int, players: Sequence[str], say: Language
) -> Chart:
    tiles = []
    for left, right, turn in line:
        seat = (opener + turn) % SEATS
        tiles.append(PlacedTile(left, right, seat % 2, f"{turn + 1} {players[seat]}", marked=turn == 0))
    return dominoes(name, title, say("deals.line_key", where=rules.where), in_rows("", tiles, PER_ROW))


def flaws_in_play(result: ReplayResult | AnalysisResult) -> Iterator[Flaw]:
    """Each of a stored result's deals must be legal, with every pass written, or it cannot be shown."""
    for place, deal in enumerate(result.deals):
        try:
            if len(deal_in(deal).moves) != len(deal.moves):
                yield Flaw(f"deals[{place}].moves", "a pass is missing or one too many")
        except SimdomError as error:
            yield Flaw(f"deals[{place}]", str(error))
