"""The report on a card: the image, its sentences, its figures, and how to make it again."""

from simdom.language import Language
from simdom.options import as_flags
from simdom.questions.card import findings
from simdom.questions.card.image import Content, card_image
from simdom.questions.card.result import MISTAKES, USUAL_BOT, CardResult
from simdom.questions.compare import tables
from simdom.questions.compare.page import method_blocks
from simdom.questions.compare.result import LabelledRules
from simdom.questions.compare.words.lookup import in_focus, moved, sample_line
from simdom.questions.compare.words.sentences import notes
from simdom.report.charts.canvas import Chart
from simdom.report.page import Block, Code, DataTable, Page, PageSection
from simdom.report.words import method
from simdom.report.words.digits import percent
from simdom.rules.model import name_parts


def page(result: CardResult, say: Language) -> Page:
    how: list[Block] = [*method_blocks(result, say), _better_pair(result, say), *notes(result, say)]
    sections = [
        PageSection("", [image(result, say)]),
        PageSection(
            say("compare.heading.figures"), [*figures(result, say), tables.every_metric(result, say)]
        ),
        PageSection(say("report.heading.method"), [*how, *method.closing(result, _words(result), say)]),
    ]
    return Page(
        findings.heading(result, say),
        findings.sentences(result, say),
        sections,
        ["", Code(command(result, say))],
    )


def image(result: CardResult, say: Language) -> Chart:
    parts = (
        findings.heading,
        findings.title,
        findings.warnings,
        findings.sides,
        findings.row_groups,
        findings.small_print,
    )
    return card_image(Content._make(part(result, say) for part in parts))


CHARTS = {"card": image}


def figures(result: CardResult, say: Language) -> list[DataTable]:
    subjects = dict.fromkeys([*moved(result, say), *in_focus(result, say)])
    return [tables.metric_table(result, subject, say) for subject in subjects]


def sentences(result: CardResult, say: Language) -> list[str]:
    return findings.sentences(result, say)


def method_notes(result: CardResult, say: Language) -> list[str]:
    return [sample_line(result, say), _better_pair(result, say), *notes(result, say)]


def command(result: CardResult, say: Language) -> str:
    return method.to_paste(_words(result), say)


def _better_pair(result: CardResult, say: Language) -> str:
    size = method.counted(result.better_pair_unit or result.unit, result.better_pair_count, say)
    return say(
        "card.method", bot=result.top_lineup, mistakes=MISTAKES, share=percent(MISTAKES, say), size=size
    )


def _words(result: CardResult) -> list[str]:
    """It needs no file: a user's rules are spelt as changes to a preset, and then given their name."""
    own_names = ["" if _is_as_typed(variant) else variant.label for variant in result.variants]
    while own_names and not own_names[-1]:
        own_names.pop()
    flags = as_flags(
        name=own_names,
        bots=result.top_lineup != USUAL_BOT and result.top_lineup,
        method=result.asked_method != "auto" and result.asked_method,
        **{str(result.asked_unit): result.asked_count},
        precision=result.asked_precision,
        seed=result.seed,
    )
    return ["card", *(method.rules_word(own.rules, own.label) for own in result.variants), *flags]


def _is_as_typed(variant: LabelledRules) -> bool:
    """Whether the command gives it its name anyway."""
    preset, settings = method.preset_and_settings(variant.rules, variant.label)
    return name_parts(variant.label, variant.rules) == (preset, list(settings))
