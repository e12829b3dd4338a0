"""From a result to its page, its charts and its terminal view.

Each kind of result has a module with:

- `page(result, say) -> Page`;
- optionally `CHARTS`, which maps the kinds of `.plot()`, the default first, to functions of
  `(result, say, **options) -> Chart`. Without it, `.plot()` chooses among the page's charts by name;
- optionally `default_chart(result, say)`, where the default depends on the result;
- for a question that one image answers, `image`, `sentences`, `command` and `method_notes`;
- for one that a study can ask, `chapter(result, say) -> Chapter`;
- optionally `languages(result)`, in which its report is also written;
- optionally `flaws_in_play(result)`, for what only the referee can find wrong with a stored result.
"""

import inspect
from collections.abc import Iterator
from dataclasses import replace
from types import ModuleType
from typing import TYPE_CHECKING

from rich.console import RenderableType

from simdom.errors import SimdomError, choose
from simdom.language import Language
from simdom.questions.table import question_of
from simdom.report.charts.canvas import Chart
from simdom.report.formats.terminal import page_view
from simdom.report.page import Page
from simdom.results.base import ResultData

if TYPE_CHECKING:
    from simdom.results.consistency import Flaw


def page_of(result: ResultData, say: Language) -> Page:
    return page_module(result).page(result, say)


def view_of(result: ResultData, say: Language, in_full: bool = False) -> RenderableType:
    return page_view(page_of(result, say), in_full)


def chart_of(
    result: ResultData, say: Language, kind: str | None, title: object = None, **options: object
) -> Chart:
    builders = getattr(page_module(result), "CHARTS", None) or {
        chart.name: lambda result, say, chart=chart: chart for chart in page_of(result, say).charts
    }
    if not builders:
        raise SimdomError("This result has no chart.")
    usual = getattr(page_module(result), "default_chart", lambda *_: next(iter(builders)))
    kind = usual(result, say) if kind is None else choose(kind, builders, "a chart of this result")
    known = list(inspect.signature(builders[kind]).parameters)[2:]
    for option in options.keys() - set(known):
        takes = ", ".join(f"{name}=" for name in (*known, "title") if name != "chart")
        raise SimdomError(f"The {kind} chart takes {takes}, not {option}=.")
    chart = builders[kind](result, say, **options)
    return chart if title is None else replace(chart, title=" ".join(str(title).split()))


def flaws_in_play(result: ResultData) -> "Iterator[Flaw]":
    module = page_module(result)
    return module.flaws_in_play(result) if hasattr(module, "flaws_in_play") else iter(())


def page_module(result: ResultData) -> ModuleType:
    return question_of(result.kind).page(result.kind)
