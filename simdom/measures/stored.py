"""A user's measure as a stored run remembers it: enough to read its totals and to know it again."""

from typing import Any

from msgspec import UNSET, Struct, UnsetType

from simdom.fingerprint import fingerprint
from simdom.measures.measure import Metric
from simdom.results.base import Unit


class StoredMeasure(Struct, frozen=True):
    name: str
    definition: str
    subject: Unit
    is_share: bool
    has_levels: bool
    levels_of: str | None
    can_be_negative: bool
    in_points: bool
    fair: float | None
    matters: float | None
    # Of its Python functions, if it has any. None if it cannot be taken.
    fingerprint: str | UnsetType | None = UNSET

    def stand_in(self) -> Metric:
        return Metric(**_description(self))


def store_measure(metric: Metric) -> StoredMeasure:
    code = fingerprint(*metric.functions) if metric.functions else UNSET
    return StoredMeasure(**_description(metric), fingerprint=code)


def _description(measure: Metric | StoredMeasure) -> dict[str, Any]:
    return {name: getattr(measure, name) for name in StoredMeasure.__struct_fields__ if name != "fingerprint"}
