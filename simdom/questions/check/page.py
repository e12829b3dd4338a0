"""A check as an image, as sentences to paste and as a report."""

from collections.abc import Iterator

from simdom.language import Language, capital
from simdom.options import as_flags
from simdom.questions.check import words
from simdom.questions.check.blocks import Gauge, Gauges
from simdom.questions.check.reasons import REASONS
from simdom.questions.check.result import FIGURE_COLUMNS, CheckResult, ClubFigure, Skill
from simdom.report.charts.canvas import Chart
from simdom.report.charts.colours import BAND, BLUE, GREYS
from simdom.report.charts.poster import PosterBlock, poster
from simdom.report.charts.poster_blocks import Bar, Bars, Heading, Line, Notice, Spread, Spreads
from simdom.report.page import LONG_TABLE, Block, Code, DataTable, Page, PageSection
from simdom.report.words import method
from simdom.report.words.digits import figure, short
from simdom.report.words.names import rules_name
from simdom.report.words.voice import sentence

_MOST_RATED, _LONGEST_NAME = 6, 40  # in the image


def page(result: CheckResult, say: Language) -> Page:
    figures: list[Block] = [_figures_table(result, say)]
    figures += [_ratings_table(result.skill, say)] if result.skill else []
    how: list[Block] = [
        method.rules_in_words(result.name, result.rules, say),
        *_method(result, say),
        *[say("check.method.skill")] * bool(result.skill),
        *method.closing(result, _words(result), say),
    ]
    sections = [
        PageSection("", [image(result, say)]),
        PageSection(say("compare.heading.figures"), figures),
        PageSection(say("check.heading.sheet"), [*_on_the_sheet(result, say), *_sheet_tables(result, say)]),
        PageSection(say("report.heading.method"), how),
    ]
    glance: list[Block] = [*figures, *_on_the_sheet(result, say), "", Code(command(result, say))]
    return Page(_heading(result, say), sentences(result, say)[1:], sections, glance)


def image(result: CheckResult, say: Language) -> Chart:
    found = [words.verdict(result, say), *([words.luck_or_skill(result.skill, say)] if result.skill else [])]
    blocks: list[PosterBlock] = [
        Notice(" ".join(map(sentence, words.warnings(result, say)))),
        Heading(say("check.heading.figures"), say("check.note.figures")),
        Gauges(
            [_gauge(own, say) for own in result.table if not own.is_fixed] or [_gauge(result.table[0], say)]
        ),
        Line(sentence(words.on_the_figures(result, say)[-1])),
        *_loser_scores(result, say),
        *(_ratings(result.skill, result.sheet.has_draws, say) if result.skill else ()),
    ]
    played = say("check.played", matches=short(result.simulated * len(result.lineups), say, 2))
    small_print = [*map(sentence, words.on_pace(result, say)), played, say("card.made")]
    return poster(
        "check", _heading(result, say), ". ".join(map(capital, found)), blocks, " ".join(small_print)
    )


CHARTS = {"check": image}


def sentences(result: CheckResult, say: Language) -> list[str]:
    found = [
        _heading(result, say),
        words.verdict(result, say),
        *words.on_the_figures(result, say),
        *(words.on_skill(result.skill, result.sheet.has_draws, say) if result.skill else ()),
        *words.warnings(result, say),
        *words.on_pace(result, say),
    ]
    return [*map(sentence, found), *filter(None, [words.find_command(result, say)])]


def method_notes(result: CheckResult, say: Language) -> list[str]:
    return [*_on_the_sheet(result, say), *_method(result, say)]


def command(result: CheckResult, say: Language) -> str:
    return method.to_paste(_words(result), say)


def _heading(result: CheckResult, say: Language) -> str:
    return say("card.heading.rules", rules=rules_name(result.name, result.rules, say).label)


def _on_the_sheet(result: CheckResult, say: Language) -> list[str]:
    return [*map(sentence, [*words.on_the_sheet(result, say), *words.on_rows_left_out(result.sheet, say)])]


def _method(result: CheckResult, say: Language) -> list[str]:
    return [say("check.method.range", matches=say.number(result.simulated), bots="; ".join(result.lineups))]


def _label(own: ClubFigure, say: Language) -> str:
    return say(f"check.figure.{own.metric}", of=say.number(own.n))


def _gauge(own: ClubFigure, say: Language) -> Gauge:
    return Gauge(
        _label(own, say), *zip((own.observed, own.low, own.high), words.spelt(own, say), strict=True)
    )


def _loser_scores(result: CheckResult, say: Language) -> Iterator[PosterBlock]:
    scores = result.loser_scores
    if (steps := len(scores.simulated)) == 1:
        return
    # A step of 1 is a score, which is written under its column. Wider steps are marked at their edges.
    places = range(steps) if scores.step == 1 else range(0, steps + 1, 2 if steps > 6 else 1)
    ticks = [(at + 0.45 * (scores.step == 1), say.number(at * scores.step)) for at in places]
    yield Heading(say("check.heading.losers"), say("check.note.losers"))
    yield Spreads([Spread("", scores.simulated, colour=BAND, over=scores.observed)], ticks, 0.5)


def _ratings(skill: Skill, has_draws: bool, say: Language) -> Iterator[PosterBlock]:
    shown = skill.ratings[:_MOST_RATED]
    note = [say(f"check.note.{skill.of}")]
    note += [say("check.note.halfway")] * (len(shown) == 2) + [say("check.note.draws")] * has_draws
    note += [say("check.note.top", top=len(shown), n=len(skill.ratings))] * (shown != skill.ratings)
    yield Heading(say("check.heading.ratings"), " ".join(note))
    bars = [
        Bar(
            own.name if len(own.name) <= _LONGEST_NAME else own.name[:_LONGEST_NAME] + "…",
            figure(own.share, True, 0, say) + "%",
            own.share,
            BLUE if skill.has_best and own is shown[0] else GREYS[1],
            start=0.5,
            reach=(own.low, own.high),
            mark=0.5,
        )
        for own in shown
    ]
    reach = 0.03 + max(abs(end - 0.5) for own in shown for end in (own.low, own.high))
    yield Bars(bars, 0.5 + reach, 0.5 - reach)
    yield Line(sentence(words.how_often_by_luck(skill, say)))


def _figures_table(result: CheckResult, say: Language) -> DataTable:
    rows = [
        [_label(own, say), *words.spelt(own, say), say(f"check.verdict.{own.verdict}")]
        for own in result.table
    ]
    headings = [say(f"check.column.{own}") for own in ("figure", "observed", "low", "high", "verdict")]
    in_full = [{name: getattr(own, name) for name in ("metric", *FIGURE_COLUMNS)} for own in result.table]
    return DataTable("figures", headings, rows, in_full, say("check.heading.figures"))


def _ratings_table(skill: Skill, say: Language) -> DataTable:
    rows = []
    for own in skill.ratings:
        share, low, high = (figure(value, True, 0, say) + "%" for value in (own.share, own.low, own.high))
        span = say("summary.span", low=low, high=high)
        rows.append([own.name, say.number(own.matches), say.number(own.won), share, span])
    headings = [say(f"check.column.{own}") for own in ("name", "matches", "won", "share")]
    in_full = [own.to_dict() for own in skill.ratings]
    caption = say("check.heading.ratings")
    return DataTable("ratings", [*headings, say("summary.column.interval")], rows, in_full, caption)


def _sheet_tables(result: CheckResult, say: Language) -> Iterator[DataTable]:
    """Every row, used or not."""
    left_out = [
        {"line": own.line, "reason": say.translated(REASONS[own.reason])} for own in result.sheet.left_out
    ]
    for name, found in (("matches", result.sheet.match_rows()), ("left-out", left_out)):
        if found:
            rows = [["" if value is None else str(value) for value in row.values()] for row in found]
            caption, is_long = say(f"check.heading.{name}"), len(rows) > LONG_TABLE
            yield DataTable(name, [*found[0]], rows, found, caption, len(found[0]), folded=is_long)


def _words(result: CheckResult) -> list[str]:
    path = result.sheet.path or "season.csv"
    columns = [f"{role}={heading}" for role, heading in result.sheet.given.items()]
    return [
        "check",
        "./" * path.startswith("-") + path,
        "--rules",
        *method.named_rules_words({result.name: result.rules}),
        *as_flags(column=columns, seed=result.seed),
    ]
