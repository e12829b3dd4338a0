"""The report on refereed deals, or on one match, written or simulated."""

from msgspec import UNSET

from simdom.deals.pages import narration
from simdom.deals.pages.narration import flaws_in_play, heading, team_name, verdict
from simdom.deals.results.replay import DealAccount, MatchAccount, ReplayResult
from simdom.language import Language
from simdom.report.page import Block, Code, DataTable, Page, PageSection
from simdom.report.words.names import lineup_name, rules_name

__all__ = ["flaws_in_play", "page"]
MOST_IN_FULL = 20
_MOST_OF_A_MATCH, _MOST_DRAWN, _MOST_NOTES = 500, 30, 1_000


def page(replay: ReplayResult, say: Language) -> Page:
    deals, match = replay.deals, replay.match
    in_full = len(deals) <= (_MOST_OF_A_MATCH if match else MOST_IN_FULL)
    sections, glance = [], list[Block]()
    results, rules = _results(deals, say), rules_name(replay.name, replay.rules, say)
    for index, deal in enumerate(deals if in_full else ()):
        told = [*narration.written_out(deal, say), *[verdict(deal, say)] * (len(deals) > 1 or bool(match))]
        told += _by_rules(deal, say)
        if match:
            told.append(_score_after(match, deals, index, say))
        drawn = narration.drawings(deal, rules, say) if index < _MOST_DRAWN else []
        sections.append(PageSection(heading(deal, say), [*drawn, *told, *narration.notes_on(deal, say)]))
        glance += ["", *[heading(deal, say)] * (len(deals) > 1 or bool(deal.title or deal.deal)), *told]
    if not in_full:
        lines = [". ".join(row) for row in results.rows]
        if match:
            lines = [f"{line} {_score_after(match, deals, index, say)}" for index, line in enumerate(lines)]
        glance = [Code("\n".join(lines)), *_totals(deals, say), say("deals.one_in_full")]
        notes = narration.as_bullets(narration.first_notes(deals, say, _MOST_NOTES))
        sections.append(PageSection("", [*_totals(deals, say), *notes]))
    left_out = [say("deals.left_out", names=", ".join(replay.left_out))] if replay.left_out else []
    sections.append(PageSection("", [*left_out, results]))
    return Page(_title(replay, rules.where, say), _answer(replay, say), sections, [*glance, *left_out])


def _title(replay: ReplayResult, where: str, say: Language) -> str:
    if not (match := replay.match):
        return say("deals.title", where=where)
    if match.seed is UNSET:
        return say("deals.written_match_title", where=where)
    bots = lineup_name(match.bots or "", say).where
    return say("deals.match_title", where=where, number=match.number, seed=match.seed, bots=bots)


def _score_after(match: MatchAccount, deals: list[DealAccount], index: int, say: Language) -> str:
    a, b = match.scores[index]
    return say("deals.score", team=team_name(deals[0].players, 0, say), a=a, b=b)


def _answer(replay: ReplayResult, say: Language) -> list[str]:
    deals, match = replay.deals, replay.match
    if match:
        (a, b), winner = match.scores[-1], match.winner
        key = "unfinished" if not match.finished else "drawn" if winner is None else "won"
        team = team_name(deals[0].players, winner or 0, say)
        played = len(deals) if match.counted is UNSET else match.counted
        return [say(f"deals.match.{key}", team=team, high=max(a, b), low=min(a, b), n=played)]
    if len(deals) == 1:
        return [verdict(deals[0], say)]
    wins = [sum(deal.winner == team for deal in deals) for team in (0, 1)]
    return [say("deals.tally", n=len(deals), a=wins[0], b=wins[1])]


def _by_rules(deal: DealAccount, say: Language) -> list[DataTable]:
    if not deal.by_rules or deal.ending is None:
        return []
    teams = [team_name(deal.players, team, say) for team in (0, 1)]
    rows = [
        [name, say("deals.no_team") if own.winner is None else teams[own.winner], *map(str, own.points)]
        for name, own in deal.by_rules.items()
        if own.points
    ]
    headings = [say("deals.column.rules"), say("deals.column.winner"), *teams]
    return [DataTable(f"deal{deal.place}-rules", headings, rows, text_columns=2)]


def _totals(deals: list[DealAccount], say: Language) -> list[Block]:
    """Under each of several rules, over all the finished deals."""
    finished, rows = [deal.by_rules for deal in deals if deal.by_rules is not UNSET and deal.ending], []
    for name in finished[0] if finished else ():
        scored = [own[name] for own in finished if name in own]
        if len(by_deal := [own.points for own in scored if own.points]) < len(finished):
            continue  # a deal with no hands cannot be scored under these rules
        wins = [sum(own.winner == team for own in scored) for team in (0, 1)]
        rows.append([name, *map(str, (*wins, *map(sum, zip(*by_deal, strict=True))))])
    pairs = [say(f"deals.pair.{team}") for team in (0, 1)]
    headings = [say(f"deals.column.{key}", team=pair) for key in ("won", "points") for pair in pairs]
    return [DataTable("rules", [say("deals.column.rules"), *headings], rows)] if rows else []


def _results(deals: list[DealAccount], say: Language) -> DataTable:
    csv_rows = []
    for deal in deals:
        row = {"place": deal.place, "title": deal.title or None, "ending": deal.ending, "winner": deal.winner}
        for name, values in (("pips", deal.pips), ("points", deal.points), ("score", deal.score)):
            row |= {f"{name}{i}": value for i, value in enumerate(values or ())}
        csv_rows.append(row)
    rows = [[heading(deal, say), verdict(deal, say)] for deal in deals]
    headings = ["", say("deals.column.result")]
    return DataTable("deals", headings, rows, csv_rows, say("deals.results"), 2, folded=True)
