"""A card as an image, as sentences to paste and as a report."""

from collections.abc import Iterator

from msgspec.structs import replace

from simdom.language import Language, capital
from simdom.options import as_flags
from simdom.questions.card import at_large, portrait, when_it_comes_up
from simdom.questions.card.result import MINUTES, USUAL_BOT, CardResult
from simdom.questions.card.sides import Sides, accounting_for, sides_of
from simdom.questions.chapter import Chapter
from simdom.questions.compare import tables
from simdom.questions.compare.page import method_blocks
from simdom.questions.compare.result import MISTAKES
from simdom.questions.compare.words.lookup import in_focus, moved, sample_line
from simdom.questions.compare.words.sentences import notes, unfinished_finding
from simdom.report.charts.canvas import Chart
from simdom.report.charts.poster import PosterBlock, poster
from simdom.report.charts.poster_blocks import Heading, Key, Line, Notice
from simdom.report.page import Block, DataTable, Page, PageSection
from simdom.report.words import method
from simdom.report.words.cautions import on_the_players
from simdom.report.words.digits import estimate_cells, percent, short
from simdom.report.words.names import players
from simdom.report.words.subjects import Subject, metric_subject
from simdom.report.words.voice import Conclusion, fronted, sentence
from simdom.rules.field_scope import live_differences

_MOST_TOLD = 2  # metrics that move, besides those that lead


def page(result: CardResult, say: Language) -> Page:
    own = chapter_with(result, image(result, say), sentences(result, say), _words(result), say)
    return own.alone(result, say)


def chapter(result: CardResult, say: Language) -> Chapter:
    sides = sides_of(result, say)
    proposal = _proposal(sides, say)
    opening = (
        fronted(sides.game.where, proposal, say) if sides.game and proposal else _ways(result, sides, say)
    )
    told = _told(opening, result, sides, say)
    return chapter_with(result, image(result, say), told, _words(result), say)


def chapter_with(
    result: CardResult, drawn: Chart, told: list[str], words: list[str], say: Language
) -> Chapter:
    subjects = dict.fromkeys([*moved(result, say), *in_focus(result, say)])
    figures: list[Block] = [_occasions_table(result, say)] if result.occasions else []
    figures += [tables.flip_table(replace(result, flips=result.own_flips), say)] if result.own_flips else []
    figures += [
        *(tables.metric_table(result, own, say) for own in subjects),
        tables.every_metric(result, say),
    ]
    sections = [PageSection("", [drawn]), PageSection(say("compare.heading.figures"), figures)]
    how = [*method_blocks(result, say), *method_notes(result, say)[1:]]
    question = heading(sides_of(result, say), say)
    return Chapter(question, Conclusion(told), sections, how, in_a_line=sentence(drawn.title), command=words)


def image(result: CardResult, say: Language) -> Chart:
    sides = sides_of(result, say)
    blocks: list[PosterBlock] = [*_key(sides), Notice(" ".join(warnings(result, say)))]
    blocks += _blocks(result, sides, say)
    return poster("card", heading(sides, say), title(result, say), blocks, small_print(result, say))


CHARTS = {"card": image}


def heading(sides: Sides, say: Language) -> str:
    return say("card.heading.rules", rules=sides.game.label) if sides.game else say("card.heading.plain")


def title(result: CardResult, say: Language) -> str:
    return ". ".join(map(capital, _lead(result, sides_of(result, say), say, is_title=True)))


def sentences(result: CardResult, say: Language) -> list[str]:
    """A few, which stand without the image."""
    sides = sides_of(result, say)
    if not sides.game:
        return _told(_ways(result, sides, say) or say("card.heading.plain"), result, sides, say)
    opening = [say("card.intro.game", where=sides.game.where), _proposal(sides, say)]
    return _told(": ".join(filter(None, opening)), result, sides, say)


def _told(opening: str, result: CardResult, sides: Sides, say: Language) -> list[str]:
    found = [opening, *_lead(result, sides, say, is_title=False)]
    if sides.all[1:] and _can_conclude(result):
        led = at_large.leading(result, sides, say)
        found += [say("card.flips.held", finding=own) for own in when_it_comes_up.flips(result, sides, say)]
        found += _beside(result, led, sides, say)
    if opening and not sides.all[1:]:
        found[:2] = [f"{found[0]}: {found[1]}"]
    found += [*at_large.on_the_edge(result, sides, say), *pace_taken(result, say)]
    return [*map(sentence, filter(None, found)), *warnings(result, say)]


def warnings(result: CardResult, say: Language) -> list[str]:
    """What a reader must know before trusting the figures."""
    return [*map(sentence, unfinished_finding(result, say)), *on_the_players(result, say)]


def pace_taken(result: CardResult, say: Language) -> list[str]:
    return [say("card.pace", x=short(result.pace, say), n=result.pace)] if result.pace else []


def small_print(result: CardResult, say: Language) -> str:
    parts = [
        say("card.played", deals=short(result.deals_played, say, 2), players=players(result.top_lineup, say)),
        say(
            "card.margin" + "_at_large" * bool(result.occasions),
            margin=at_large.margin_of_shares(result, say),
        ),
        *map(sentence, pace_taken(result, say)),
        say("card.weaker_pair", slips=say.number(1 / MISTAKES)),
        say("card.made"),
    ]
    return " ".join(parts)


def method_notes(result: CardResult, say: Language) -> list[str]:
    size = method.counted(result.better_pair_unit or result.unit, result.better_pair_count, say)
    weaker = say(
        "card.method", bot=result.top_lineup, mistakes=MISTAKES, share=percent(MISTAKES, say), size=size
    )
    return [
        sample_line(result, say),
        weaker,
        *[say("card.held")] * bool(result.own_flips),
        *notes(result, say),
    ]


def command(result: CardResult, say: Language) -> str:
    return method.to_paste(_words(result), say)


def _can_conclude(result: CardResult) -> bool:
    first, *others = result.all_rules()
    return not result.often_unfinished and (not others or any(live_differences(first, own) for own in others))


def _lead(result: CardResult, sides: Sides, say: Language, is_title: bool) -> list[str]:
    """The answer to the argument that was made."""
    if result.often_unfinished:
        (side,) = (own for own in sides.all if own.label == result.often_unfinished[-1].variant)
        return [fronted(side.where if sides.all[1:] else "", say("card.nothing.unfinished"), say)]
    if not sides.all[1:]:
        return [portrait.title(result, say)] if is_title else portrait.findings(result, say)
    if not _can_conclude(result):
        return [say("card.nothing." + ("idle" if result.changed else "identical"))]
    led, cases = at_large.leading(result, sides, say), when_it_comes_up.cases(result, sides)
    found = [at_large.finding(result, own, sides, say, is_title and own is led[0]) for own in led]
    if is_title and led:
        moves = [own in at_large.changed(result, say) for own in led]
        return found if moves == [False, True] else found[:1]
    oftens, flips = (
        [when_it_comes_up.how_often(own, say) for own in cases],
        when_it_comes_up.flips(result, sides, say),
    )
    gains = [when_it_comes_up.who_gains(own, sides, say, is_title) for own in cases]
    if not is_title:
        return [*found, *(text for both in zip(oftens, gains, strict=True) for text in both)]
    is_about_points = len(cases) > 1 or (not cases[0].is_share and cases[0].can_be_judged)
    return [
        say.listed(oftens),
        *(flips if is_about_points and len(sides.all) == 2 and flips else gains[: len(cases) == 1]),
    ]


def _proposal(sides: Sides, say: Language) -> str:
    changes = say.listed((own.changes for own in sides.all[1:]), "or")
    return changes and say(
        "card.intro.proposals" if sides.all[2:] else "card.intro.proposal", changes=changes
    )


def _ways(result: CardResult, sides: Sides, say: Language) -> str:
    """How the sides differ, where they are not changes to one game."""
    if sides.game or not result.changed:
        return ""
    led = at_large.leading(result, sides, say) if sides.are_regions and _can_conclude(result) else []
    ways = [
        say("card.intro.plays", where=own.where, changes=changes)
        for own in sides.all
        if (changes := accounting_for(led[0].name, own, sides.all, say) if led else own.changes)
    ]
    return say("card.intro.sides", sides="; ".join(ways)) if ways else ""


def _beside(result: CardResult, told: list[Subject], sides: Sides, say: Language) -> list[str]:
    """What else moves, and what does not."""
    others = [own for own in at_large.changed(result, say) if own not in told][:_MOST_TOLD]
    found = [at_large.finding(result, own, sides, say, is_placed=False) for own in others]
    rest = [at_large.the_rest(result, told, sides, say)] * (not sides.are_regions)
    return [*([say.listed(found)] if sides.is_one_proposal else found), *rest]


def _key(sides: Sides) -> Iterator[Key]:
    """Several proposals are named by what they propose, and regions have their rules beside their bars."""
    listed = sides.all[:1] if sides.game and sides.all[2:] else sides.all
    if sides.all[1:] and not sides.are_regions:
        yield Key([(own.name, capital(own.changes)) for own in listed])


def _blocks(result: CardResult, sides: Sides, say: Language) -> Iterator[PosterBlock]:
    edges = Line(" ".join(map(sentence, at_large.on_the_edge(result, sides, say))))
    if not sides.all[1:]:
        if result.pace:
            yield from at_large.lead_blocks(result, metric_subject(result, MINUTES, say), sides, say)
        yield from (edges, portrait.bars(result, sides, say))
        return
    led = at_large.leading(result, sides, say) if _can_conclude(result) else []
    cases = when_it_comes_up.cases(result, sides) if _can_conclude(result) else []
    for subject in led:
        yield from at_large.lead_blocks(result, subject, sides, say)
    for case in cases:
        yield from when_it_comes_up.blocks(case, sides, say, is_alone=len(cases) == 1 and not led)
    if flips := when_it_comes_up.flips(result, sides, say):
        yield from (Heading(say("card.flips.heading")), Line(" ".join(map(sentence, flips))))
    columns = at_large.columns(result, led, say)
    yield at_large.grid(result, columns, sides, say)
    if sides.game and _can_conclude(result):
        unshown = [own for own in at_large.changed(result, say) if own not in (*led, *columns)][:1]
        also = [
            at_large.finding(result, own, sides, say, is_placed=False)
            for own in unshown
            if sides.is_one_proposal
        ]
        yield Line(" ".join(map(sentence, filter(None, [*also, at_large.the_rest(result, led, sides, say)]))))
    yield edges


def _occasions_table(result: CardResult, say: Language) -> DataTable:
    rows = [
        [
            row.variant,
            f"{row.figure} where {row.occasion}",
            *estimate_cells([row.how_often.interval], True, say)[0][:1],
            *(
                f"{value} ({span})"
                for value, span in estimate_cells(
                    [row.today.interval, row.proposed.interval], row.is_share, say
                )
            ),
        ]
        for row in result.occasions
    ]
    headings = [
        say("compare.column.variant"),
        say("summary.column.metric"),
        say("summary.column.summary"),
        say("card.today"),
        say("card.proposal"),
    ]
    return DataTable(
        "occasions", headings, rows, [own.flat() for own in result.occasions], say("card.occasions"), 2
    )


def _words(result: CardResult) -> list[str]:
    flags = as_flags(
        bots=result.top_lineup != USUAL_BOT and result.top_lineup,
        pace=result.pace and f"{result.pace:g}",
        method=result.asked_method != "auto" and result.asked_method,
        **{str(result.asked_unit): result.asked_count},
        precision=result.asked_precision,
        seed=result.seed,
    )
    return ["card", *method.named_rules_words(result.rules_by_label), *flags]
