"""Written deals."""

from simdom.files import PathLike
from simdom.records.deal import Deal
from simdom.records.reading import read_file

__all__ = ["Deal", "read_deals"]


def read_deals(path: PathLike) -> list[Deal]:
    """The deals in a text or JSON file, refereed. If any is faulty, the `SimdomError` lists every one."""
    reading = read_file(path)
    reading.raise_faults()
    return list(reading.deals.values())
