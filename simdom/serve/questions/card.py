"""What would this rule do?"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from simdom.language import Language
from simdom.questions.card import at_large
from simdom.questions.card.result import MINUTES, MOST_VARIANTS, CardResult
from simdom.questions.card.sides import sides_of
from simdom.questions.compare.words.lookup import about, in_focus, moved
from simdom.report.words.digits import column_decimals, spell
from simdom.report.words.subjects import Subject
from simdom.serve.inputs import LEVEL, PACE

if TYPE_CHECKING:
    from simdom.serve.address import Asked

ENTRIES, INPUTS = tuple(range(1, MOST_VARIANTS + 1)), (PACE, LEVEL)


def arguments(asked: "Asked", attached: Mapping[str, str], say: Language) -> dict[str, Any]:
    variants = [entry.named for entry in asked.entries]
    return {"variants": variants, "bots": asked.inputs["level"], "pace": asked.inputs["pace"]}


def details(card: CardResult, say: Language) -> dict[str, Any]:
    subjects = dict.fromkeys([*at_large.changed(card, say), *in_focus(card, say), *moved(card, say)])
    return {
        "headings": [side.name for side in sides_of(card, say).all],
        "groups": [{"heading": say("card.at_large"), "rows": [_row(card, own, say) for own in subjects]}],
    }


def _row(card: CardResult, subject: Subject, say: Language) -> dict[str, Any]:
    rows = about(subject, card.rows)
    # Minutes are a whole number of deals times the pace, so rounding them would contradict the image.
    decimals = (
        at_large.decimals_for(card, subject)
        if subject.name == MINUTES
        else min(column_decimals([row.interval for row in rows], subject.is_share), 1)
    )
    cells = [
        {
            "text": "–" if card.is_spoilt(row) else spelt.value,
            "span": "" if card.is_spoilt(row) else spelt.span,
            "change": say.optional("page.change", at_large.change(card, row)),
        }
        for row in rows
        for spelt in [spell(row.interval, subject.is_share, say, decimals)]
    ]
    return {"label": subject.label, "cells": cells}
