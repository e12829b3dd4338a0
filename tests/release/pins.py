"""What each release gave, and what it means for a later one to keep it: additions and rewording aside."""

import gzip
import json
from functools import cache
from pathlib import Path

import pytest

FIRST, SECOND = RELEASES = "1c101c1", "578765f"
FIXTURES = {FIRST: Path(__file__).with_name("fixtures"), SECOND: Path(__file__).with_name("fixtures-578765f")}
INPUTS = Path(__file__).with_name("inputs")

# Only the type of these is promised: sentences, versions and timings.
_FREE = {
    "description", "disagreement", "faults", "help", "is", "note", "notes", "plays", "sources",
    "version", "engine_version", "seconds_per_deal",
}  # fmt: skip
_GROWING_LISTS = {"categories", "cautions", "choices", "columns", "fixed", "idle", "other_readings"}
# A list may gain rows for a new metric, or for a new preset or bot.
_ROW_NAMES = ("metric", "name")


def by_release(cases):
    """`{release: cases}` as parameters for a test."""
    return [(release, case) for release, own in cases.items() for case in own]


@cache
def pinned(name, release=FIRST):
    path = FIXTURES[release] / f"{name}.json"
    return json.loads(path.read_bytes() if path.exists() else unpacked(name, release))


def unpacked(name, release=FIRST):
    return gzip.decompress((FIXTURES[release] / f"{name}.json.gz").read_bytes())


def shape(value):
    """Only the keys and the types of some JSON. A list's first item stands for the rest."""
    if isinstance(value, dict):
        return {key: shape(own) for key, own in value.items()}
    if isinstance(value, list):
        return [shape(item) for item in value[:1]]
    return "number" if type(value) in (int, float) else type(value).__name__


def _is_free(key, within):
    if key == "deals_played":  # a card may play more, for new sections
        return within.get("kind") == "card"
    if key == "same_play":  # the second release gets it wrong for this bot
        return "adept" in within.get("bots", "")
    return key in _FREE


def released_part(found, saved, key=None):
    """`found` without what was added since `saved`, and with each sentence replaced by its type."""
    if isinstance(found, dict) and isinstance(saved, dict):
        return {
            name: type(found[name]).__name__
            if _is_free(name, saved)
            else released_part(found[name], saved[name], name)
            for name in saved
            if name in found
        }
    if not (isinstance(found, list) and isinstance(saved, list)):
        return found
    if key in _GROWING_LISTS:
        return [item for item in found if item in saved]
    for name in _ROW_NAMES:
        if saved and all(isinstance(row, dict) and name in row for row in saved):
            known = {row[name] for row in saved}
            found = [row for row in found if row[name] in known]
    return [*map(released_part, found, saved), *found[len(saved) :]]


def assert_holds(found, saved):
    """A later release may add to a result and reword it, but not change what it had."""
    _assert_same(released_part(found, saved), released_part(saved, saved), "result")


def _assert_same(found, saved, place):
    assert type(found) is type(saved), f"{place} is {found!r}, and was {saved!r}"
    if isinstance(saved, dict):
        for key in saved:
            assert key in found, f"{place} has lost {key!r}"
            _assert_same(found[key], saved[key], f"{place}.{key}")
    elif isinstance(saved, list):
        assert len(found) == len(saved), f"{place} has {len(found)} items, and had {len(saved)}"
        for index, item in enumerate(saved):
            _assert_same(found[index], item, f"{place}[{index}]")
    else:
        same = found == saved or (isinstance(saved, float) and found == pytest.approx(saved))
        assert same, f"{place} is {found!r}, and was {saved!r}"
