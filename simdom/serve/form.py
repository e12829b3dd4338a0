"""What the page is told of its form: what is wrong, what was changed, and the rules in words."""

from collections.abc import Iterator
from typing import Any

from simdom.language import Language, capital
from simdom.rules import FIELDS, describe, differences
from simdom.rules.warnings import idle_fields, likely_mistakes
from simdom.rules.words import explain, in_brief
from simdom.serve.address import Asked
from simdom.serve.controls import label_of, option_words, values_of
from simdom.serve.entries import Entry


def on_form(asked: Asked, say: Language) -> dict[str, Any]:
    return {
        "sound": asked.is_sound,
        "errors": [*asked.strays.values(), *asked.wrong.values()],
        "strays": asked.strays,
        "wrong": asked.wrong,
        "entries": [_on_entry(entry, asked.entries[0], say) for entry in asked.entries],
    }


def _on_entry(entry: Entry, today: Entry, say: Language) -> dict[str, Any]:
    rules = entry.named.rules
    words = describe(rules, say) if entry.is_as_typed else {"": [say("page.error.in_form")]}
    return {
        "errors": entry.errors,
        "start": values_of(entry.start),
        "options": option_words(rules, say),
        "idle": list(idle_fields(rules)),
        "words": [[topic, " ".join(sentences)] for topic, sentences in words.items()],
        "changes": [*_changes(entry, say)],
        "differences": [
            [explain(rules, field, say), explain(today.named.rules, field, say)]
            for field in differences(today.named.rules, rules)
            if entry.is_as_typed and today.is_as_typed
        ],
        "warnings": [*_warnings(entry, say)] if entry.is_as_typed else [],
    }


def _changes(entry: Entry, say: Language) -> Iterator[dict[str, str]]:
    """Its own, each of which can be undone."""
    for field in FIELDS:
        if field in entry.errors:
            yield {"field": field, "now": label_of(field, say), "note": entry.errors[field]}
        elif getattr(entry.start, field) != getattr(entry.named.rules, field):
            now, before = (in_brief(own, field, say) for own in (entry.named.rules, entry.start))
            yield {"field": field, "now": capital(now), "note": say("page.before", rule=before)}


def _warnings(entry: Entry, say: Language) -> Iterator[str]:
    """The terminal's, in words of the page's own where those name a field."""
    rules = entry.named.rules
    for key in likely_mistakes(rules):
        yield say.optional("page.warning", key, **values_of(rules)) or say(
            f"rules.note.{key}", **values_of(rules)
        )
    for field in differences(entry.start, rules):
        if field in idle_fields(rules):
            yield say("page.warning.idle", change=capital(in_brief(rules, field, say)))
