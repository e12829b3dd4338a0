"""A question, read from the fields of the page's address.

`q` says which, `entries.py` reads its rules, and its module in `questions` lists its other inputs. Any other
field is ignored, as those that a chat adds to a link must be, unless it looks like a rule.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from simdom.engine.randomness import LARGEST_SEED
from simdom.errors import SimdomError, quote
from simdom.language import Language
from simdom.numbers import whole_number
from simdom.serve.entries import LONGEST_VALUE, Entry, keys_of, read_entries
from simdom.serve.questions import FORMS, USUAL


@dataclass(frozen=True)
class Asked:
    question: str
    entries: list[Entry]
    inputs: dict[str, Any]
    seed: int | None
    wrong: dict[str, str]  # why, for each input that is
    strays: dict[str, str]  # likewise for the fields that have no control

    @classmethod
    def read(cls, typed: Mapping[str, str], say: Language) -> "Asked":
        entries, question = read_entries(typed, say), typed.get("q", USUAL)
        known = {key for place in range(len(entries)) for key in keys_of(place)}
        unknown = [key for key in typed if re.match(r"[rn]\d", key) and key not in known]
        if question not in FORMS:
            question, unknown = USUAL, [*unknown, "q"]
        strays = {key: say("page.error.unknown", key=quote(key)) for key in unknown[:3]}
        inputs, wrong, seed = {}, {}, None
        for own in FORMS[question].INPUTS:
            try:
                inputs[own.name] = own.read(typed.get(own.name, own.default).strip()[:LONGEST_VALUE])
            except SimdomError:
                wrong[own.name] = say("page.error.option" if own.options else f"page.input.{own.name}.error")
        if "seed" in typed:
            try:
                seed = whole_number(typed["seed"][:LONGEST_VALUE], "seed", 0, LARGEST_SEED)
            except SimdomError:
                strays["seed"] = say("page.error.seed")
        return cls(question, entries[: FORMS[question].ENTRIES[-1]], inputs, seed, wrong, strays)

    @property
    def is_sound(self) -> bool:
        return not (self.wrong or self.strays or any(entry.errors for entry in self.entries))

    def check(self, say: Language) -> "Asked":
        if not self.is_sound:
            raise SimdomError(" ".join(self.strays.values()) or say("page.error.in_form"))
        if len(self.entries) not in FORMS[self.question].ENTRIES:
            raise SimdomError(say("page.error.two"))
        return self
