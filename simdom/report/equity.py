"""The report on the chances of winning a match from each score."""

from simdom.errors import choose
from simdom.language import Language
from simdom.report import method
from simdom.report.charts.canvas import Chart
from simdom.report.charts.grid import heat_map
from simdom.report.charts.scale import Point
from simdom.report.digits import number
from simdom.report.page import Block, Document, Page, Section, Table
from simdom.report.plotting import share_scale
from simdom.report.summary import estimate_cells

_SURE_ENOUGH = 1000  # positions in a band


def page(result: Document, say: Language) -> Page:
    preset, *settings = method.rules_words(result["rules"], result["name"])
    command = ["equity", preset, *method.repeated("--set", settings), "--bots", result["bots"]]
    rules = result["rules"]
    openers = [
        "we",
        *["double_six"]
        * ("double_six" in (rules["next_opener"], rules["after_no_winner"]) or rules["streak"]),
    ]
    notes = [
        say("equity.reading"),
        *[say("equity.later", n=result["after_bonus_deals"])] * bool(result["after_bonus_deals"]),
    ]
    notes += [say("equity.streak")] * rules["streak"]
    check = _check_table(result, say)
    how: list[Block] = [
        method.rules_in_words(result["name"], rules, say),
        say("equity.method", n=number(result["deals_sampled"], 0, say)),
    ]
    tables: list[Block] = [
        block for opens in openers for block in (heatmap(result, say, opens), _table(result, opens, say))
    ]
    sections = [Section("", [*notes, *tables]), Section(say("equity.heading"), [check])]
    sections += [
        Section(
            say("report.heading.method"),
            [*how, *method.closing(result, command + method.sample_words(result, result["matches"]), say)],
        )
    ]
    glance: list[Block] = [
        _footer(result, say),
        *notes,
        *(_table(result, opens, say) for opens in openers),
        check,
    ]
    return Page(say("equity.question", name=result["name"]), _answer(result, say), sections, glance)


def heatmap(result: Document, say: Language, opens: str = "we") -> Chart:
    opens, scores = choose(opens, result["chances"], "who opens"), list(map(str, result["scores"]))
    points = [
        Point(theirs, ours, chance, chance, chance, number(100 * chance, 0, say))
        for ours, row in zip(scores, result["chances"][opens], strict=True)
        for theirs, chance in zip(scores, row, strict=True)
    ]
    middle = len(scores) // 2
    ahead = number(100 * result["chances"][opens][middle][0], 0, say) + "%"
    title = say("equity.title", opens=say(f"equity.opens.{opens}"), score=scores[middle], chance=ahead)
    sides = (say("equity.ours"), scores), (say("equity.theirs"), scores)
    return heat_map(
        f"chances-{opens}", title, _footer(result, say), points, share_scale(say("equity.axis"), say), *sides
    )


CHARTS = {"heatmap": heatmap}


def _answer(result: Document, say: Language) -> list[str]:
    answer = [say("equity.start", chance=number(100 * result["start"], 1, say) + "%")]
    if bands := [row for row in result["check"] if row["n"] >= _SURE_ENOUGH]:
        gap = max(abs(row["estimate"] - row["forecast"]) for row in bands)
        inside = sum(row["low"] <= row["forecast"] <= row["high"] for row in bands)
        texts = {"matches": number(result["matches"], 0, say), "gap": number(100 * gap, 1, say)}
        answer.append(say("equity.checked", inside=inside, bands=len(bands), **texts))
    return answer


def _table(result: Document, opens: str, say: Language) -> Table:
    pairs = list(zip(result["scores"], result["chances"][opens], strict=True))
    rows = [[str(ours), *(number(100 * chance, 1, say) for chance in row)] for ours, row in pairs]
    records = [
        {"ours": ours, "theirs": theirs, "chance": chance}
        for ours, row in pairs
        for theirs, chance in zip(result["scores"], row, strict=True)
    ]
    caption = say("equity.caption", opens=say(f"equity.opens.{opens}"))
    return Table(
        f"chances-{opens}", [say("equity.corner"), *map(str, result["scores"])], rows, records, caption
    )


def _check_table(result: Document, say: Language) -> Table:
    rows = [
        [
            number(100 * row["forecast"], 1, say) + "%",
            *estimate_cells(row, True, say),
            number(row["n"], 0, say),
        ]
        for row in result["check"]
    ]
    headings = [
        say("equity.forecast"),
        say("equity.seen"),
        say("summary.column.interval"),
        say("equity.positions"),
    ]
    return Table("check", headings, rows, result["check"], say("equity.check"), text_columns=0)


def _footer(result: Document, say: Language) -> str:
    return say("equity.sample", name=result["name"], bots=result["bots"], seed=result["seed"])
