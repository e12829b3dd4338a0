"""What a result says of its own measures, so that a report need not know any of them by name."""

from typing import Literal

from msgspec import UNSET, UnsetType

from simdom.results.base import JsonStruct, Real, Translations, Unit

AMOUNT = "{x}"


class MeasureWords(JsonStruct, frozen=True):
    """How a study's author would have a measure said."""

    label: Translations  # "Deals that end in a capicúa"
    claim: Translations  # "a capicúa ends {x}", where `AMOUNT` stands for "12 deals in 100"


class MeasureInfo(JsonStruct, frozen=True, kw_only=True):
    """Describes a metric or a breakdown, whether built in or a user's."""

    is_share: bool  # or else it is a mean
    fair: Real | None = None  # its value if neither team has an edge
    side: Literal["opener", "team0"] | None = None  # the team whose result it is
    counts: Unit = "deals"  # what its `n` counts
    # A user's measure as it was written. A built-in one has none: its words are in `simdom.language`.
    definition: str | None = None
    words: MeasureWords | UnsetType = UNSET

    @property
    def is_users(self) -> bool:
        return self.definition is not None

    @property
    def uses_function(self) -> bool:
        """Whether a part of it is a Python function, which `definition` shows as `<function NAME>`."""
        return "<function " in (self.definition or "")
