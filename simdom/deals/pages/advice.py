"""The report on what to do with one hand."""

from simdom.deals.dealing import Dealing
from simdom.deals.pages.narration import line_drawing, tiles_in
from simdom.deals.pages.values import contenders, how_sampled, value_cells, value_headings
from simdom.deals.results.analysis import AdviceResult
from simdom.game.codes import encode
from simdom.game.opening import opening_tile
from simdom.language import Language
from simdom.report.charts.canvas import Chart
from simdom.report.charts.dominoes import PlacedTile, dominoes
from simdom.report.charts.intervals import interval_chart
from simdom.report.charts.scale import Point, Scale
from simdom.report.page import Block, DataTable, Page, PageSection
from simdom.report.words import method
from simdom.report.words.digits import signed, spell
from simdom.report.words.names import rules_name
from simdom.results.figures import Interval
from simdom.tiles import SEATS, spell_hand


def page(advice: AdviceResult, say: Language) -> Page:
    rows = [[row.move, *value_cells(row, say)] for row in advice.moves]
    headings = [say("analysis.column.move"), *value_headings(say)]
    table = DataTable("moves", headings, rows, [row.to_dict() for row in advice.moves])
    told: list[Block] = [*[table] * bool(rows), *_bound_lead(advice, say)]
    how: list[Block] = [method.rules_in_words(advice.name, advice.rules, say), how_sampled(advice, say)]
    sections = [PageSection("", [*_charts(advice, say), *told]), method.section(how, say)]
    title = say("advice.title", hand=advice.hand, where=rules_name(advice.name, advice.rules, say).where)
    return Page(title, [_choice(advice, say) + ".", *_redeal(advice, say)], sections, [*told, how[1]])


def _choice(advice: AdviceResult, say: Language) -> str:
    if not advice.moves:
        return say("advice.pass")
    (best, *others), level = advice.moves, contenders(advice.moves)
    key = "forced" if not others else "clear" if len(level) == 1 else "close"
    second = {"second": others[0].move, "loss": say.number(others[0].loss, 1)} if others else {}
    verb, choices = say("advice.play" if advice.history else "advice.lead"), say.listed(level, "or")
    return say(f"advice.{key}", verb=verb, best=choices, points=signed(best.points, 1, say), **second)


def _bound_lead(advice: AdviceResult, say: Language) -> list[str]:
    rules, dealing = advice.rules, Dealing.of(advice.rules)
    if advice.history or rules.first_opener != "double_six":
        return []
    sentence = say("advice.bound", tile=spell_hand(opening_tile(encode(rules), dealing.tiles)))
    return [f"{sentence} {say('advice.if_asleep')}" if dealing.asleep else sentence]


def _redeal(advice: AdviceResult, say: Language) -> list[str]:
    if not (redeal := advice.redeal):
        return []
    text = spell(Interval(redeal.share, redeal.share_low, redeal.share_high), True, say)
    key = "ask" if redeal.share_high < 0.5 else "keep" if redeal.share_low > 0.5 else "even"
    if not redeal.allowed or advice.rules.redeal == "forced":
        key = "forced" if redeal.allowed else "barred"
    figure = say("advice.redeal.figure", estimate=text.value, low=text.low, high=text.high)
    return [f"{say(f'advice.redeal.{key}')} {figure}"]


def _charts(advice: AdviceResult, say: Language) -> list[Chart]:
    rules, level = rules_name(advice.name, advice.rules, say), contenders(advice.moves)
    points = [
        Point(row.move, "", *row.interval("points"), signed(row.points, 1, say), row.move in level)
        for row in advice.moves
    ]
    scale = Scale(say("analysis.column.points"), lambda value: signed(value, 1, say))
    footer = say("advice.footer", hand=advice.hand, where=rules.where, samples=say.number(advice.samples))
    charts = [interval_chart("moves", _choice(advice, say), footer, points, scale)] if points else []
    seat, best, held = len(advice.history) % SEATS, " ".join(level), tiles_in(advice.hand)
    tiles = [PlacedTile(*tile, seat % 2, marked=str(tile) in best) for tile in held]
    charts.append(dominoes("hand", say("advice.hand"), say("advice.hand_key"), [("", tiles)]))
    if advice.line:
        players = [say(f"advice.player.{(other - seat) % SEATS}") for other in range(SEATS)]
        charts.append(line_drawing("line", say("advice.line"), rules, advice.line, 0, players, say))
    return charts
