"""From a result's document to its page, its charts and its terminal view.

Each kind of result has a module with:

- `page(document, say) -> Page`;
- optionally `CHARTS`, which maps the kinds of `.plot()`, the default first, to functions of
  `(document, say, **options) -> Chart`. Without it, `.plot()` chooses among the page's charts by name;
- optionally `default_chart(document)`, where the default depends on the result;
- optionally `view(document, say)`, for a terminal. Without it, that shows the page's answer and `glance`.
"""

import inspect
from importlib import import_module
from types import ModuleType

from rich.console import RenderableType

from simdom.errors import SimdomError, choose
from simdom.language import Language
from simdom.report.charts.canvas import Chart
from simdom.report.page import Document, Page
from simdom.report.terminal import page_view

_MODULES = {
    "run": "run",
    "comparison": "comparison.page",
    "sweep": "comparison.page",
    "tournament": "tournament",
    "study": "study",
    "equity": "equity",
    **{kind: f"deals.{kind}" for kind in ("replay", "analysis", "advice", "solution")},
}


def page_of(document: Document, say: Language) -> Page:
    return _module(document).page(document, say)


def view_of(document: Document, say: Language) -> RenderableType:
    module = _module(document)
    return module.view(document, say) if hasattr(module, "view") else page_view(module.page(document, say))


def chart_of(document: Document, say: Language, kind: str | None, **options: object) -> Chart:
    builders = getattr(_module(document), "CHARTS", None) or {
        chart.name: lambda document, say, chart=chart: chart for chart in page_of(document, say).charts
    }
    if not builders:
        raise SimdomError("This result has no chart.")
    usual = getattr(_module(document), "default_chart", lambda _: next(iter(builders)))
    kind = usual(document) if kind is None else choose(kind, builders, "a chart of this result")
    known = list(inspect.signature(builders[kind]).parameters)[2:]
    for option in options.keys() - set(known):
        takes = ", ".join(f"{name}=" for name in known if name != "chart") or "no options"
        raise SimdomError(f"The {kind} chart takes {takes}, not {option}=.")
    return builders[kind](document, say, **options)


def _module(document: Document) -> ModuleType:
    kind = choose(document.get("kind"), _MODULES, "a kind of result")
    return import_module(f"simdom.report.{_MODULES[kind]}")
