"""Written deals, as users get them."""

from collections.abc import Mapping

from simdom.deals.files import read_file
from simdom.deals.referee.deal import Deal
from simdom.errors import SimdomError, quote
from simdom.files import PathLike

__all__ = ["Deal", "read_deals"]


def read_deals(path: PathLike) -> list[Deal]:
    """The deals in a text or JSON file, refereed. If any is faulty, the `SimdomError` lists every one.

    Each deal's `notes` say what the reader skipped or assumed.
    """
    reading = read_file(path)
    reading.raise_faults()
    return list(reading.deals.values())


def as_deal(deal: object) -> Deal:
    if isinstance(deal, Mapping):
        return Deal.from_dict(deal)
    if not isinstance(deal, Deal):
        raise SimdomError(f"{quote(deal)} is not a deal. Get one from read_deals(path)[0] or Deal.from_dict.")
    return deal
