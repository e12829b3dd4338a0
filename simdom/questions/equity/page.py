"""The report on the chances of winning a match from each score."""

from typing import cast

from simdom.errors import choose
from simdom.language import Language
from simdom.options import as_flags
from simdom.questions.equity.result import OPENERS, EquityResult, Opens
from simdom.report.charts.canvas import Chart
from simdom.report.charts.grid import heat_map
from simdom.report.charts.points import share_scale
from simdom.report.charts.scale import Point
from simdom.report.page import Block, DataTable, Page, PageSection
from simdom.report.words import method
from simdom.report.words.digits import estimate_cells
from simdom.report.words.names import lineup_name, rules_name
from simdom.rules.fields import halves_matter

_SURE_ENOUGH = 1000  # positions in a band


def page(result: EquityResult, say: Language) -> Page:
    rules = result.rules
    holder_opens = "double_six" in (rules.next_opener, rules.after_no_winner) or rules.streak
    openers: list[Opens] = ["we", "double_six"] if holder_opens else ["we"]
    notes = [say("equity.reading")]
    notes += [say("equity.later", n=result.after_bonus_deals)] if result.after_bonus_deals else []
    notes += [say("equity.streak")] if rules.streak else []
    notes += [say("equity.carry")] if rules.tie_carry != "none" else []
    if rules.max_deals and "max_deals" not in result.stand_ins:
        notes.append(say("equity.clock", n=rules.max_deals - result.after_bonus_deals))
    notes += [say(f"equity.rough.{field}") for field in result.stand_ins]
    tables, check = {opens: _table(result, opens, say) for opens in openers}, _check_table(result, say)
    grids: list[Block] = [own for opens in openers for own in (heatmap(result, say, opens), tables[opens])]
    sections = [
        PageSection("", [*notes, *grids]),
        PageSection(say("equity.heading"), [check]),
        method.section(_method(result, say), say),
    ]
    glance: list[Block] = [_footer(result, say), *notes, *tables.values(), check]
    title = say("equity.question", where=rules_name(result.name, result.rules, say).where)
    return Page(title, _answer(result, say), sections, glance)


def heatmap(result: EquityResult, say: Language, opens: str = "we") -> Chart:
    opens, scores = cast(Opens, choose(opens, OPENERS, "who opens")), list(map(str, result.scores))
    points = [
        Point(theirs, ours, chance, chance, chance, say.number(100 * chance))
        for ours, row in zip(scores, result.chances[opens], strict=True)
        for theirs, chance in zip(scores, row, strict=True)
    ]
    middle = len(scores) // 2
    ahead = _share(result, result.chances[opens][middle][0], 0, say)
    title = say("equity.title", opens=say(f"equity.opens.{opens}"), score=scores[middle], chance=ahead)
    sides = (say("equity.ours"), scores), (say("equity.theirs"), scores)
    scale = share_scale(say("equity.axis"), say)
    return heat_map(f"chances-{opens}", title, _footer(result, say), points, scale, *sides)


CHARTS = {"heatmap": heatmap}


def _share(result: EquityResult, chance: float, decimals: int, say: Language) -> str:
    text = say.number(100 * chance, decimals) + "%"
    return say("summary.equivalent", x=text) if halves_matter(result.rules, "matches") else text


def _answer(result: EquityResult, say: Language) -> list[str]:
    answer = [say("equity.start", chance=_share(result, result.start, 1, say))]
    if bands := [(band.forecast, band.interval) for band in result.check if band.n >= _SURE_ENOUGH]:
        gap = max(abs(seen.value - forecast) for forecast, seen in bands)
        inside = sum(seen.low <= forecast <= seen.high for forecast, seen in bands)
        texts = {"matches": say.number(result.count), "gap": say.number(100 * gap, 1)}
        answer.append(say("equity.checked", inside=inside, bands=len(bands), **texts))
    return answer


def _table(result: EquityResult, opens: Opens, say: Language) -> DataTable:
    pairs = list(zip(result.scores, result.chances[opens], strict=True))
    rows = [[str(ours), *(say.number(100 * chance, 1) for chance in row)] for ours, row in pairs]
    csv_rows = [
        {"ours": ours, "theirs": theirs, "chance": chance}
        for ours, row in pairs
        for theirs, chance in zip(result.scores, row, strict=True)
    ]
    caption = say("equity.caption", opens=say(f"equity.opens.{opens}"))
    headings = [say("equity.corner"), *map(str, result.scores)]
    return DataTable(f"chances-{opens}", headings, rows, csv_rows, caption)


def _check_table(result: EquityResult, say: Language) -> DataTable:
    cells = estimate_cells([band.interval for band in result.check], True, say)
    rows = [
        [say.number(100 * band.forecast, 1) + "%", *figures, say.number(band.n)]
        for band, figures in zip(result.check, cells, strict=True)
    ]
    keys = ("equity.forecast", "equity.seen", "summary.column.interval", "equity.positions")
    csv_rows = [band.to_dict() for band in result.check]
    return DataTable("check", [*map(say, keys)], rows, csv_rows, say("equity.check"), text_columns=0)


def _method(result: EquityResult, say: Language) -> list[Block]:
    flags = as_flags(bots=result.bots, matches=result.count, seed=result.seed)
    return [
        method.rules_in_words(result.name, result.rules, say),
        say("equity.method", n=say.number(result.deals_sampled)),
        *method.closing(result, ["equity", method.rules_word(result.rules, result.name), *flags], say),
    ]


def _footer(result: EquityResult, say: Language) -> str:
    name, bots = rules_name(result.name, result.rules, say).label, lineup_name(result.bots, say).label
    halves = [say("summary.halves")] * halves_matter(result.rules, "matches")
    return method.footer(say("equity.sample", name=name, bots=bots, seed=result.seed), say, *halves)
