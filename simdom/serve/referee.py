"""What the page is told of a written deal."""

import base64
from typing import Any

from msgspec import UNSET, structs

from simdom.deals.dealing import Flags
from simdom.deals.files import read_record
from simdom.deals.notes import DealNote, in_words
from simdom.deals.pages.narration import drawings, heading, verdict
from simdom.deals.read.tokens import placed, plain, tokens
from simdom.deals.referee.account import account_of, first_to_score
from simdom.deals.results.replay import DealAccount
from simdom.errors import Phrase, SimdomError
from simdom.files import in_plain_lines
from simdom.language import Language, capital
from simdom.report.words.names import Name, rules_name
from simdom.rules import NamedRules
from simdom.serve import remarks

LONGEST_RECORD, MOST_DEALS = 20_000, 10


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
    rules = rules_name(named.name, named.rules, say)
    return {
        "deals": [_on_deal(deal, rules, say) for deal in account_of(reading.deals, [named]).deals],
        "faults": [_on_fault(fault, text, say) for fault in reading.faults],
    }


def _on_deal(deal: DealAccount, rules: Name, say: Language) -> dict[str, Any]:
    with remarks.remarks() as said:
        images = [
            {"alt": chart.title, "svg": base64.b64encode(chart.files(["svg"])["svg"]).decode()}
            for chart in drawings(deal, rules, say)
        ]
    is_right = deal.written_result_is_right
    answer = (
        "unfinished" if not deal.ending else "unwritten" if is_right is UNSET else "yes" if is_right else "no"
    )
    return {
        "heading": heading(deal, say),
        "is_right": None if is_right is UNSET else is_right,
        "answer": say(f"page.deal.answer.{answer}", where=rules.where),
        "verdict": verdict(structs.replace(deal, written_result_is_right=UNSET), say),
        "notes": [*(_on_note(note, say) for note in deal.notes), *remarks.in_words(said, say)],
        "images": images,
    }


def _on_fault(message: str, text: str, say: Language) -> dict[str, Any]:
    values: dict[str, Any] = message.values if isinstance(message, Phrase) else {}
    number, lines = values.get("line"), text.split("\n")
    line = lines[number - 1] if number and number <= len(lines) else ""
    return {
        "message": capital(say.translated(_without_flags(message, say)).strip()),
        "line": line,
        "parts": _around(line, *values.get("move") or ("", 0)),
    }


def _around(line: str, move: str, earlier: int) -> list[str]:
    """The line in three, with the move in the middle. It is the one after so many `earlier` like it."""
    found = tokens(text := plain(line))
    spans = [span for token, (_, *span) in zip(found, placed(text, found), strict=True) if token.text == move]
    if earlier >= len(spans):
        return [line, "", ""]
    start, stop = spans[earlier]
    return [text[:start], text[start:stop], text[stop:]]


def _on_note(note: DealNote, say: Language) -> str:
    """The page has its own words for a note that names a flag."""
    return in_words(note, say, "page" if note["kind"] in say.keys("page.note") else "deals")


def _without_flags(message: Any, say: Language) -> Any:
    if not isinstance(message, Phrase):
        return message
    if isinstance(message, Flags):
        return say("page.deal.other_rules")
    return Phrase(message.template, **{key: _without_flags(own, say) for key, own in message.values.items()})
