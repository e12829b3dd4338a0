"""The report on a card: the image, its sentences, its figures, and how to make it again."""

from simdom.language import Language
from simdom.report import method
from simdom.report.card import findings
from simdom.report.card.image import Content, card_image
from simdom.report.charts.canvas import Chart
from simdom.report.comparison import sentences, tables
from simdom.report.comparison.page import method_blocks, variant_words
from simdom.report.comparison.rows import in_focus, moved, sample_line
from simdom.report.digits import percent
from simdom.report.page import Block, Code, DataTable, Page, PageSection
from simdom.results.card import MISTAKES, USUAL_BOT, CardResult
from simdom.results.comparison import LabelledRules
from simdom.rules.model import name_parts
from simdom.shell import command_line


def page(result: CardResult, say: Language) -> Page:
    how: list[Block] = [*method_blocks(result, say), _better_pair(result, say), *sentences.notes(result, say)]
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


def method_notes(result: CardResult, say: Language) -> list[str]:
    return [sample_line(result, say), _better_pair(result, say), *sentences.notes(result, say)]


def command(result: CardResult, say: Language) -> str:
    return command_line(method.in_language(_words(result), say))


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
    given = {
        "--bots": result.top_lineup if result.top_lineup != USUAL_BOT else None,
        "--method": result.asked_method if result.asked_method != "auto" else None,
        f"--{result.asked_unit}": result.asked_count,
        "--precision": result.asked_precision,
        "--seed": result.seed,
    }
    options = [word for option, value in given.items() if value is not None for word in (option, str(value))]
    return ["card", *variant_words(result), *method.repeated("--name", own_names), *options]


def _is_as_typed(variant: LabelledRules) -> bool:
    """Whether the command gives it its name anyway."""
    preset, settings = method.preset_and_settings(variant.rules, variant.label)
    return name_parts(variant.label, variant.rules) == (preset, list(settings))
