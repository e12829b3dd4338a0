"""A page as HTML that needs no other file and no network."""

import base64
from collections.abc import Mapping
from functools import cache
from typing import get_args

import jinja2

from simdom.language import Language
from simdom.report.page import Block, Page


def to_html(page: Page, drawings: Mapping[str, bytes], say: Language) -> str:
    """`drawings` holds each chart's SVG, by name."""
    return _render("page.html", drawings, page=page, lang=say.tag)


def to_notebook(page: Page) -> str:
    """The answer, the first chart and the tables that a terminal shows."""
    charts = page.charts[:1]
    drawings = {chart.name: chart.files(("svg",))["svg"] for chart in charts}
    return _render("notebook.html", drawings, page=page, blocks=[*charts, *page.glance])


def _render(template: str, drawings: Mapping[str, bytes], **values: object) -> str:
    images = {name: base64.b64encode(svg).decode() for name, svg in drawings.items()}
    return _templates().get_template(template).render(images=images, **values)


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("simdom.report.formats"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["kind"] = lambda block: next(
        kind.__name__ for kind in get_args(Block) if isinstance(block, kind)
    )
    return environment
