"""Find the deals in a JSON file, and the line on which each starts."""

import json
import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from simdom.deals.read.json_deal import Repeated, from_object
from simdom.deals.read.written_deal import Fault, WrittenDeal
from simdom.errors import Phrase, quote

DEEPEST = 100
_ENOUGH_TO_TELL = 20_000
_SPACE = re.compile(r"[\s,]*")
_REMARK = re.compile(r"(?m)^[ \t]*(?:#|//|```).*")
# Not just any bracket: a text record may start with a tile.
_START = re.compile(r"""\s*+(\[\s*+[\[\]{"]|\{\s*+(["'“{}]|[a-z]++\s*+:|$))""")


def is_json(text: str) -> bool:
    return bool(_START.match(_REMARK.sub("", text[:_ENOUGH_TO_TELL])))


def from_json(text: str) -> Iterator[WrittenDeal | Fault]:
    """One object, a list of them, one a line, or what `simdom replay --json` prints."""
    text = _REMARK.sub("", text).replace("\u00a0", " ")
    _check_depth(text)
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    one_a_line = len(lines) > 1 and all(line.lstrip().startswith("{") for _, line in lines)
    for first_line, part in lines if one_a_line else [(1, text)]:
        for line, value in _values(part, first_line):
            inside = value.get("deals") if isinstance(value, dict) and "hands" not in value else None
            for item in inside if isinstance(inside, list) else [value]:
                try:
                    yield item if isinstance(item, Fault) else from_object(item, line)
                except Fault as fault:
                    yield fault


def _check_depth(text: str) -> None:
    """Looks at the start only, to be quick. Further on, the decoder's own limit applies."""
    brackets = re.sub(r'"(?:[^"\\\n]+|\\.)*+"?|[^"\[\]{}]+', "", text[:_ENOUGH_TO_TELL])
    if max(accumulate(1 if c in "[{" else -1 for c in brackets), default=0) > DEEPEST:
        raise Fault(Phrase("the JSON is nested more than {most} deep. Is it the right file?", most=DEEPEST))


def _values(text: str, line: int) -> Iterator[tuple[int, Any]]:
    """Each value in turn, or each item of a list, with its line. A syntax error ends them with a `Fault`."""
    decoder, first_line = json.JSONDecoder(object_pairs_hook=_without_repeats), line
    in_list, done, index = False, 0, 0
    while (index := _SPACE.match(text, index).end()) < len(text):  # type: ignore[union-attr]
        line, done = line + text.count("\n", done, index), index
        if text[index] == ("]" if in_list else "["):
            in_list, index = not in_list, index + 1
            continue
        try:
            value, index = decoder.raw_decode(text, index)
        except json.JSONDecodeError as error:
            is_at_end = error.pos >= len(text.rstrip())
            near = Phrase("the end") if is_at_end else quote(text[error.pos : error.pos + 20])
            why = error.msg.removesuffix(" at")
            cause = Phrase("this is not valid JSON. {why} at {near}.", why=why, near=near)
            cause += Phrase(" Check quotes and commas.")
            yield line, Fault(cause, first_line + error.lineno - 1)
            return
        except (RecursionError, ValueError):
            cause = Phrase("a JSON value is too long or too deeply nested. Is it the right file?")
            yield line, Fault(cause, line)
            return
        yield line, value
    if in_list:
        yield line, Fault(Phrase("the list of deals has no closing ]. Is the file cut short?"), line)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) == len(pairs):
        return found
    repeated, seen = Repeated(found), set()
    for key, _ in pairs:
        repeated.key = key if key in seen else repeated.key
        seen.add(key)
    return repeated
