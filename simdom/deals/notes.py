"""What the reader skipped or assumed. A note is plain values, so that it can be said in any language."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from simdom.deals.results.replay import NoteFields
from simdom.language import Language

# Its `kind` is a key of `deals.note`, its `line` may be None, and the rest fill in that phrase.
DealNote: TypeAlias = Mapping[str, Any]

_ENGLISH = Language()


def note(kind: str, line: int | None = None, **values: object) -> DealNote:
    return {"kind": kind, "line": line, **values}


def in_words(note: DealNote, say: Language = _ENGLISH, topic: str = "deals") -> str:
    sentence = say(f"{topic}.note.{note['kind']}", **note)
    return say("deals.note.at", line=note["line"], sentence=sentence) if note["line"] else sentence


def with_text(note: DealNote) -> NoteFields:
    """The note as JSON shows it."""
    return {**note, "text": in_words(note)}
