"""The report on refereed deals, or on one match, written or simulated."""

from collections.abc import Iterator

from msgspec import UNSET

from simdom.deals.pages.narration import (
    drawings,
    first_notes,
    flaws_in_deals,
    heading,
    listed,
    notes_on,
    team_name,
    verdict,
    written_out,
)
from simdom.deals.results.replay import DealAccount, MatchAccount, ReplayResult
from simdom.language import Language
from simdom.report.page import Block, Code, DataTable, Page, PageSection
from simdom.report.words.names import lineup_name, rules_name
from simdom.results.consistency import Flaw

MOST_IN_FULL = 20
_MOST_OF_A_MATCH, _MOST_DRAWN, _MOST_NOTES = 500, 30, 1_000


def page(replay: ReplayResult, say: Language) -> Page:
    deals, match = replay.deals, replay.match
    in_full = len(deals) <= (_MOST_OF_A_MATCH if match else MOST_IN_FULL)
    sections, glance = [], list[Block]()
    results = _results(deals, say)
    for index, deal in enumerate(deals if in_full else ()):
        told = [
            *written_out(deal, say),
            *[verdict(deal, say)] * (len(deals) > 1 or bool(match)),
            *_by_rules(deal, say),
        ]
        if match:
            told.append(_score_after(match, deals, index, say))
        drawn = drawings(deal, rules_name(replay.name, replay.rules, say), say) if index < _MOST_DRAWN else []
        sections.append(PageSection(heading(deal, say), [*drawn, *told, *listed(notes_on(deal, say))]))
        glance += ["", *[heading(deal, say)] * (len(deals) > 1 or bool(deal.title or deal.deal)), *told]
    if not in_full:
        lines = [". ".join(row) for row in results.rows]
        if match:
            lines = [f"{line} {_score_after(match, deals, index, say)}" for index, line in enumerate(lines)]
        glance = [Code("\n".join(lines)), *_totals(deals, say), say("deals.one_in_full")]
        sections.append(
            PageSection("", [*_totals(deals, say), *listed(first_notes(deals, say, _MOST_NOTES))])
        )
    left_out = [say("deals.left_out", names=", ".join(replay.left_out))] if replay.left_out else []
    sections.append(PageSection("", [*left_out, results]))
    return Page(_title(replay, say), _answer(replay, say), sections, [*glance, *left_out])


def flaws_in_play(replay: ReplayResult) -> Iterator[Flaw]:
    return flaws_in_deals(replay.deals)


def _title(replay: ReplayResult, say: Language) -> str:
    where = rules_name(replay.name, replay.rules, say).where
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
        team, played = (
            team_name(deals[0].players, winner or 0, say),
            len(deals) if match.counted is UNSET else match.counted,
        )
        return [say(f"deals.match.{key}", team=team, high=max(a, b), low=min(a, b), n=played)]
    if len(deals) == 1:
        return [verdict(deals[0], say)]
    wins = [sum(deal.winner == team for deal in deals) for team in (0, 1)]
    return [say("deals.tally", n=len(deals), a=wins[0], b=wins[1])]


def _by_rules(deal: DealAccount, say: Language) -> list[DataTable]:
    if not deal.by_rules or deal.ending is None:
        return []
    players, results = deal.players, deal.by_rules.items()
    rows = [
        [
            name,
            say("deals.no_team") if own.winner is None else team_name(players, own.winner, say),
            *map(str, own.points),
        ]
        for name, own in results
        if own.points
    ]
    headings = [
        say("deals.column.rules"),
        say("deals.column.winner"),
        *(team_name(players, team, say) for team in (0, 1)),
    ]
    return [DataTable(f"deal{deal.place}-rules", headings, rows, text_columns=2)]


def _totals(deals: list[DealAccount], say: Language) -> list[Block]:
    """Under each of several rules, over all the finished deals."""
    finished, rows = [deal.by_rules for deal in deals if deal.by_rules is not UNSET and deal.ending], []
    for name in finished[0] if finished else ():
        scored = [
            (found.winner, found.points) for own in finished if (found := own.get(name)) and found.points
        ]
        if len(scored) < len(finished):  # a deal with no hands cannot be scored under them
            continue
        wins = [sum(winner == team for winner, _ in scored) for team in (0, 1)]
        points = [sum(both[team] for _, both in scored) for team in (0, 1)]
        rows.append([name, *map(str, (*wins, *points))])
    headings = [
        say(f"deals.column.{key}", team=say(f"deals.pair.{team}"))
        for key in ("won", "points")
        for team in (0, 1)
    ]
    return [DataTable("rules", [say("deals.column.rules"), *headings], rows)] if rows else []


def _results(deals: list[DealAccount], say: Language) -> DataTable:
    csv_rows = [
        {"place": deal.place, "title": deal.title or None, "ending": deal.ending, "winner": deal.winner}
        | {
            f"{name}{i}": value
            for name, values in (("pips", deal.pips), ("points", deal.points), ("score", deal.score))
            for i, value in enumerate(values or ())
        }
        for deal in deals
    ]
    rows = [[heading(deal, say), verdict(deal, say)] for deal in deals]
    return DataTable(
        "deals", ["", say("deals.column.result")], rows, csv_rows, say("deals.results"), 2, folded=True
    )
