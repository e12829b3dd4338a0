"""What the page is told: of its form, of a card, and of a written deal. It is all text, never markup."""

import base64
from typing import Any

from simdom.deals.dealing import Flags
from simdom.deals.files import read_record
from simdom.deals.notes import DealNote, in_words
from simdom.deals.pages.narration import drawings, heading, verdict
from simdom.deals.referee.account import account_of, first_to_score
from simdom.errors import Phrase, SimdomError
from simdom.files import in_plain_lines
from simdom.language import Language, capital
from simdom.questions.card import at_large, page
from simdom.questions.card.result import CardResult
from simdom.questions.card.sides import sides_of
from simdom.questions.compare.words.lookup import about, in_focus
from simdom.report.words.digits import spell
from simdom.report.words.names import rules_name
from simdom.report.words.subjects import Subject
from simdom.rules import NamedRules, describe, differences
from simdom.rules.warnings import idle_fields
from simdom.rules.words import explain
from simdom.serve.form import option_words, values_of
from simdom.serve.question import Asked, Entry

LONGEST_RECORD, MOST_DEALS = 20_000, 10


def on_form(question: Asked, say: Language) -> dict[str, Any]:
    return {
        "errors": question.errors,
        "sound": question.is_sound,
        "entries": [_on_entry(entry, question.entries[0], say) for entry in question.entries],
    }


def on_card(card: CardResult, say: Language) -> dict[str, Any]:
    sides, subjects = sides_of(card, say), dict.fromkeys([*at_large.changed(card, say), *in_focus(card, say)])
    return {
        "alt": f"{page.heading(sides, say)}. {page.title(card, say)}. {say('page.alt')}",
        "text": " ".join(page.sentences(card, say)),
        "command": page.command(card, say),
        "headings": [side.name for side in sides.all],
        "groups": [{"heading": say("card.at_large"), "rows": [_on_row(card, own, say) for own in subjects]}],
    }


def on_deals(text: str, named: NamedRules, say: Language) -> dict[str, Any]:
    if len(text) > LONGEST_RECORD:
        raise SimdomError(say("page.deal.too_long", most=say.number(LONGEST_RECORD)))
    text = in_plain_lines(text.replace("\0", " "))
    try:
        reading = read_record(text, "").without_refused(lambda deal: first_to_score(deal, [named]), "")
    except SimdomError as error:
        return {"deals": [], "faults": [_on_fault(error.args[0], text, say)]}
    if len(reading.deals) + len(reading.faults) > MOST_DEALS:
        raise SimdomError(say("page.deal.too_many", most=MOST_DEALS))
    rules, deals = rules_name(named.name, named.rules, say), []
    for deal in account_of(reading.deals, [named]).deals:
        images = [
            {"alt": chart.title, "svg": base64.b64encode(chart.files(["svg"])["svg"]).decode()}
            for chart in drawings(deal, rules, say)
        ]
        told = {"heading": heading(deal, say), "verdict": verdict(deal, say)}
        deals.append(told | {"notes": [_on_note(note, say) for note in deal.notes], "images": images})
    return {"deals": deals, "faults": [_on_fault(fault, text, say) for fault in reading.faults]}


def _on_row(card: CardResult, subject: Subject, say: Language) -> dict[str, Any]:
    cells = [
        {
            "text": at_large.cell(card, subject, row, say),
            "span": "" if card.is_spoilt(row) else spell(row.interval, subject.is_share, say).span,
            "change": say.optional("page.change", at_large.change(card, row)),
        }
        for row in about(subject, card.rows)
    ]
    return {"label": subject.label, "cells": cells}


def _on_entry(entry: Entry, today: Entry, say: Language) -> dict[str, Any]:
    rules = entry.named.rules
    return {
        "errors": entry.errors,
        "start": values_of(entry.start),
        "options": option_words(rules, say),
        "idle": list(idle_fields(rules)),
        "words": [[topic, " ".join(sentences)] for topic, sentences in describe(rules, say).items()],
        "differences": [
            [explain(rules, field, say), explain(today.named.rules, field, say)]
            for field in differences(today.named.rules, rules)
        ],
    }


def _on_fault(message: str, text: str, say: Language) -> dict[str, Any]:
    number, lines = message.values.get("line") if isinstance(message, Phrase) else None, text.split("\n")
    line = lines[number - 1] if isinstance(number, int) and 0 < number <= len(lines) else ""
    return {"message": capital(say.translated(_without_flags(message, say)).strip()), "line": line}


def _on_note(note: DealNote, say: Language) -> str:
    """The page has its own words for a note that names a flag."""
    return in_words(note, say, "page" if note["kind"] in say.keys("page.note") else "deals")


def _without_flags(message: Any, say: Language) -> Any:
    if not isinstance(message, Phrase):
        return message
    if isinstance(message, Flags):
        return say("page.deal.other_rules")
    return Phrase(message.template, **{key: _without_flags(own, say) for key, own in message.values.items()})
