"""The report on a solved position."""

from simdom.deals.pages.narration import team_name
from simdom.deals.results.analysis import SolutionResult
from simdom.language import Language
from simdom.report.charts.intervals import interval_chart
from simdom.report.charts.scale import Point, Scale
from simdom.report.page import Block, DataTable, Page, PageSection
from simdom.report.words.digits import signed
from simdom.report.words.names import rules_name
from simdom.rules import Rules


def page(solution: SolutionResult, say: Language) -> Page:
    team, values = team_name(solution.players, 0, say), solution.values
    answer = say("analysis.solved", team=team, value=signed(solution.value, 0, say))
    points = [
        Point(move, "", value, value, value, signed(value, 0, say), value == solution.value)
        for move, value in values.items()
    ]
    scale = Scale(say("analysis.axis", team=team), lambda value: signed(value, 0, say), 0)
    headings = [say("analysis.column.move"), scale.label]
    csv_rows = [{"move": point.place, "value": point.value} for point in points]
    told: list[Block] = [DataTable("moves", headings, [[p.place, p.text] for p in points], csv_rows)]
    told.append(say("analysis.best_line", line=", ".join(solution.line)))
    rules = rules_name(solution.name, solution.rules or Rules(), say)
    chart = interval_chart("moves", answer, say("analysis.footer", name=rules.label), points, scale)
    title = say("analysis.title", where=rules.where)
    if not points:
        return Page(title, [answer], [])
    return Page(title, [answer], [PageSection("", [chart, *told])], told)
