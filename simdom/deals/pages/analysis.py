"""The report on what each move of a deal was worth."""

from collections.abc import Iterator

from msgspec.structs import replace

from simdom.deals.pages.narration import drawings, flaws_in_play, heading, notes_on, team_name, verdict
from simdom.deals.pages.values import clearly_behind, contenders, how_sampled, value_cells, value_headings
from simdom.deals.referee.account import deal_in
from simdom.deals.results.analysis import AnalysedDeal, AnalysisResult, Decision
from simdom.language import Language
from simdom.report.charts.canvas import Chart
from simdom.report.charts.points import number_scale
from simdom.report.charts.scale import Scale
from simdom.report.charts.steps import step_chart
from simdom.report.page import Block, Bullets, DataTable, Page, PageSection
from simdom.report.words import method
from simdom.report.words.digits import signed
from simdom.report.words.names import Name, rules_name
from simdom.tiles import SEATS

__all__ = ["flaws_in_play", "page"]
_WORTH_A_REMARK = 1.0  # points


def page(analysis: AnalysisResult, say: Language) -> Page:
    deals, sections, glance = analysis.deals, [], list[Block]()
    rules = rules_name(analysis.name, analysis.rules, say)
    for deal in deals:
        told: list[Block] = [*(_summary(deal, say) if len(deals) > 1 else [])]
        told += [Bullets(list(_remarks(deal, say))), _table(deal, say)]
        charts = [_advantage(deal, rules, say), *drawings(deal, rules, say)]
        sections.append(PageSection(heading(deal, say), [*charts, *told, *notes_on(deal, say)]))
        glance += ["", *[heading(deal, say)] * (len(deals) > 1), *told]
    how = [say("analysis.exact"), how_sampled(analysis, say)]
    sections.append(method.section([method.rules_in_words(analysis.name, analysis.rules, say), *how], say))
    answer = _summary(deals[0], say) if len(deals) == 1 else []
    return Page(say("analysis.title", where=rules.where), answer, sections, [*glance, *how])


def _summary(deal: AnalysedDeal, say: Language) -> list[str]:
    start = say("analysis.start", worth=_worth(deal.advantage[0], deal, say))
    return [verdict(deal, say), f"{start} {_turning_point(deal, say)}."]


def _turning_point(deal: AnalysedDeal, say: Language) -> str:
    if not deal.turning_points:
        return say("analysis.no_turn")
    values = deal.advantage
    turn = max(deal.turning_points, key=lambda turn: abs(values[turn + 1] - values[turn]))
    decision = next(own for own in deal.decisions if own.turn == turn)
    return say("analysis.turn", size=abs(values[turn + 1] - values[turn]), **_who(deal, decision))


def _remarks(deal: AnalysedDeal, say: Language) -> Iterator[str]:
    """On each move that lost points with open hands, or that its player could have known to be worse."""
    for decision in deal.decisions:
        moves, who = decision.moves, _who(deal, decision)
        played = next((row for row in moves if row.move == decision.played), None)
        perfect, likely = max(moves, key=lambda row: row.exact), max(moves, key=lambda row: row.points)
        level = contenders(moves)
        if played is None:
            yield say("analysis.next", perfect=perfect.move, likely=say.listed(level, "or"), **who)
            continue
        is_behind = clearly_behind(played, moves)
        if played.exact == perfect.exact and not (is_behind and played.loss >= _WORTH_A_REMARK):
            continue
        own, its = signed(played.exact, 0, say), signed(perfect.exact, 0, say)
        key = "best" if played.exact == perfect.exact else "worse"
        open_hands = say(f"analysis.open.{key}", best=perfect.move, own=own, its=its)
        key = "worse" if is_behind else "best" if len(level) == 1 else "close"
        rival = next(move for move in level if move != played.move) if key == "close" else likely.move
        known = say(f"analysis.known.{key}", best=rival, loss=say.number(played.loss, 1), **who)
        yield f"{say('analysis.move', **who)} {open_hands} {known}"


def _table(deal: AnalysedDeal, say: Language) -> DataTable:
    rows, csv_rows = [], []
    for decision in deal.decisions:
        ranked = replace(decision, moves=sorted(decision.moves, key=lambda row: -row.points))
        csv_rows += ranked.flatten()
        for place, row in enumerate(ranked.moves):
            move = row.move + " ←" * (row.move == decision.played)
            where = [str(decision.round), deal.players[decision.seat]] if place == 0 else ["", ""]
            rows.append([*where, move, signed(row.exact, 0, say), *value_cells(row, say)])
    columns = (say(f"analysis.column.{key}") for key in ("player", "move", "exact"))
    headings = [say("deals.round"), *columns, *value_headings(say)]
    return DataTable(f"deal{deal.place}-moves", headings, rows, csv_rows, say("analysis.caption"), 3)


def _advantage(deal: AnalysedDeal, rules: Name, say: Language) -> Chart:
    players, moves = deal.players, deal_in(deal).moves
    marks = {
        turn + 1: f"{players[(deal.opener + turn) % SEATS]} {moves[turn]}" for turn in deal.turning_points
    }
    scale = Scale(say("analysis.axis", team=team_name(players, 0, say)), lambda value: signed(value, 0, say))
    name, footer = f"deal{deal.place}-advantage", say("analysis.footer", name=rules.label)
    across = number_scale(say("analysis.turns"), say)
    return step_chart(name, _turning_point(deal, say), footer, deal.advantage, scale, across, marks)


def _who(deal: AnalysedDeal, decision: Decision) -> dict[str, object]:
    return {"player": deal.players[decision.seat], "round": decision.round, "move": decision.played}


def _worth(value: int, deal: AnalysedDeal, say: Language) -> str:
    team = team_name(deal.players, int(value < 0), say)
    return say("analysis.worth", team=team, points=abs(value)) if value else say("analysis.level")
