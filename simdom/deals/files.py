"""Read a file of deals, keeping the good ones and every fault."""

import gc
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from simdom.deals.read.json_file import from_json, is_json
from simdom.deals.read.text.whole_deal import from_text
from simdom.deals.read.written_deal import Fault, WrittenDeal
from simdom.deals.referee.deal import Deal, refereed
from simdom.errors import Phrase, SimdomError, quote
from simdom.files import PathLike, read_text, shown

LARGEST_FILE = 50_000_000


class DealsRead(NamedTuple):
    deals: dict[int, Deal]  # by their place in the file, from 1
    faults: list[str]

    def without_refused(self, attempt: Callable[[Deal], object], file: str) -> "DealsRead":
        """A deal is a fault too if it does not fit the rules, or if what is asked needs unwritten hands."""
        kept, is_one = DealsRead({}, [*self.faults]), len(self.deals) + len(self.faults) == 1
        for place, deal in self.deals.items():
            try:
                attempt(deal)
                kept.deals[place] = deal
            except Fault as fault:
                kept.faults.append(fault.message(shown(file), None if is_one else place))
        return kept

    def raise_faults(self) -> None:
        if self.faults:
            total = len(self.faults) + len(self.deals)
            tally = [f"{len(self.faults):,} of {total:,} deals could not be read."] if total > 1 else []
            raise SimdomError("\n".join([*self.faults, *tally]))


@contextmanager
def without_collector() -> Iterator[None]:
    """A long file makes millions of small objects, which the cycle collector would walk again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def read_deals(path: PathLike) -> list[Deal]:
    """The deals in a text or JSON file, refereed. If any is faulty, the `SimdomError` lists every one.

    Each deal's `notes` say what the reader skipped or assumed.
    """
    reading = read_file(path)
    reading.raise_faults()
    return list(reading.deals.values())


def read_file(path: PathLike) -> DealsRead:
    if not isinstance(path, str | os.PathLike):
        raise SimdomError(f"Deals are read from a file's path, not from {quote(path)}.")
    return read_record(read_text(path, LARGEST_FILE), shown(path))


@without_collector()
def read_record(text: str, file: str) -> DealsRead:
    try:
        found = [_checked(item) for item in (from_json if is_json(text) else from_text)(text)]
    except Fault as fault:
        raise SimdomError(fault.message(file)) from None
    if not found:
        fix = Phrase(" A deal starts with four hands, a line each: A: [0-5] [1-3] ...")
        raise SimdomError(Phrase("{file} holds no deal.", file=file or Phrase("The text")) + fix)
    reading = DealsRead({}, [])
    for place, item in enumerate(found, 1):
        if isinstance(item, Fault):
            reading.faults.append(item.message(file, place if len(found) > 1 else None))
        else:
            reading.deals[place] = item
    return reading


def _checked(item: WrittenDeal | Fault) -> Deal | Fault:
    try:
        return item if isinstance(item, Fault) else refereed(item)
    except Fault as fault:
        return fault.with_traceback(None)
