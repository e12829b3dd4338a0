"""Why do these two differ?"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from simdom.language import Language
from simdom.questions.card.result import LENGTH, OPENING
from simdom.questions.compare.result import BETTER_PAIR
from simdom.questions.explain.page import page
from simdom.questions.explain.result import ExplanationResult
from simdom.report.page import DataTable
from simdom.serve.inputs import LEVEL, Input

if TYPE_CHECKING:
    from simdom.serve.address import Asked

ENTRIES, INPUTS = (2,), (Input("metric", ("", LENGTH, OPENING, BETTER_PAIR, "blocked")), LEVEL)


def arguments(asked: "Asked", attached: Mapping[str, str], say: Language) -> dict[str, Any]:
    first, second = (entry.named for entry in asked.entries)
    return {
        "first": first,
        "second": second,
        "bots": asked.inputs["level"],
        "metrics": asked.inputs["metric"],
    }


def details(result: ExplanationResult, say: Language) -> dict[str, Any]:
    """The report's tables, without the names of the fields."""
    groups = [
        {
            "heading": f"{section.heading}. {table.caption}".strip(". "),
            "rows": [_row(*own) for own in table.rows],
        }
        for section in page(result, say).sections
        for table in section.blocks
        if isinstance(table, DataTable)
    ]
    return {"headings": [say(f"explain.column.{own}") for own in ("effect", "alone")], "groups": groups}


def _row(label: str, fields: str, effect: str, span: str, alone: str) -> dict[str, Any]:
    return {"label": label, "cells": [{"text": effect, "span": span}, {"text": alone}]}
