"""Is that true of our table?"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from simdom.errors import SimdomError
from simdom.language import Language
from simdom.questions.check import words
from simdom.questions.check.page import sentences
from simdom.questions.check.result import CheckResult, ClubFigure, Rating
from simdom.report.words.digits import figure
from simdom.report.words.voice import sentence
from simdom.serve import sheet

if TYPE_CHECKING:
    from simdom.serve.address import Asked

ENTRIES, INPUTS = (1,), ()
_MOST_RATED = 30  # the report has them all


def arguments(asked: "Asked", attached: Mapping[str, str], say: Language) -> dict[str, Any]:
    """A sheet that gives no season is refused here, before it waits its turn."""
    named = asked.entries[0].named
    try:
        season = sheet.season_in(attached, named.rules)
    except SimdomError as error:
        raise SimdomError(sheet.in_words(error, say)) from None
    return {"sheet": sheet.opened(attached), "rules": named, "columns": season.given}


def details(result: CheckResult, say: Language) -> dict[str, Any]:
    """The form shows the columns, and a button stands in for the command that uses the club's pace."""
    _columns, *on_the_sheet = words.on_the_sheet(result, say)
    groups = [_group("figures", ("observed", "verdict"), [_figure(own, say) for own in result.table], say)]
    if result.skill:
        rows = [_rating(own, say) for own in result.skill.ratings[:_MOST_RATED]]
        groups.append(_group("ratings", ("matches", "won", "share"), rows, say))
    return {
        "text": " ".join(own for own in sentences(result, say) if own != words.find_command(result, say)),
        "notes": [*map(sentence, [*on_the_sheet, *words.on_rows_left_out(result.sheet, say)])],
        "groups": groups,
        "next": {"q": "find", "pace": f"{result.pace.minutes:.2g}"} if result.pace else None,
    }


def _group(name: str, columns: tuple[str, ...], rows: list[Any], say: Language) -> dict[str, Any]:
    headings = [say(f"check.column.{own}") for own in columns]
    return {"heading": say(f"check.heading.{name}"), "headings": headings, "rows": rows}


def _figure(own: ClubFigure, say: Language) -> dict[str, Any]:
    observed, low, high = words.spelt(own, say)
    verdict = {"text": say(f"check.verdict.{own.verdict}"), "span": say("check.span", low=low, high=high)}
    if own.verdict == "unusual":
        verdict["change"] = say("page.change.more" if own.observed > own.high else "page.change.fewer")
    label = say(f"check.figure.{own.metric}", of=say.number(own.n))
    return {"label": label, "cells": [{"text": observed}, verdict]}


def _rating(own: Rating, say: Language) -> dict[str, Any]:
    share, low, high = (figure(value, True, 0, say) + "%" for value in (own.share, own.low, own.high))
    chance = {"text": share, "span": say("check.span", low=low, high=high)}
    counts = [{"text": say.number(count)} for count in (own.matches, own.won)]
    return {"label": own.name, "cells": [*counts, chance]}
