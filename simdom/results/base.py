"""What all results are made of, and their way out to JSON.

A field's type and limits are what a stored file is held to. A field that is added needs a default, since
the files of earlier releases lack it.
"""

from abc import ABC
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, TypeAlias, TypeVar

from msgspec import UNSET, Meta, Struct

from simdom.results.consistency import Flaw
from simdom.rules import Rules

_LARGEST = 2**63 - 1
_Item = TypeVar("_Item")

Real: TypeAlias = Annotated[float, Meta(ge=-1e30, le=1e30)]
Whole: TypeAlias = Annotated[int, Meta(ge=-_LARGEST, le=_LARGEST)]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=_LARGEST)]
Positive: TypeAlias = Annotated[int, Meta(ge=1, le=_LARGEST)]
NonEmpty: TypeAlias = Annotated[list[_Item], Meta(min_length=1)]

Translations: TypeAlias = dict[str, str]  # one text, by language; empty if there is none

Unit: TypeAlias = Literal["deals", "matches"]
# How figures of matches were made: by playing them, or from single deals.
Method: TypeAlias = Literal["play", "chain"]
MethodChoice: TypeAlias = Literal["play", "chain", "auto"]
Stop: TypeAlias = Literal["size", "precision", "budget", "interrupted"]
# If more than this share of matches were stopped unfinished, nothing is concluded about matches.
FEW_UNFINISHED = 0.001

if TYPE_CHECKING:
    RulesField: TypeAlias = Rules
else:

    class RulesField(ABC):  # noqa: B024
        """`Rules`, under a name that msgspec cannot look into, so that `Rules.from_dict` reads them."""

    RulesField.register(Rules)


class JsonStruct(Struct, frozen=True):
    """A result or a part of one. Its fields are its JSON object's keys, in order."""

    # Keys that come before the inherited ones, in JSON and so in CSV files.
    leading_keys: ClassVar[tuple[str, ...]] = ()

    def to_dict(self) -> dict[str, Any]:
        """A fresh copy, ready for JSON. A field that is `UNSET` is left out."""
        values = (getattr(self, name) for name in self.__struct_fields__)
        pairs = zip(self.__struct_encode_fields__, values, strict=True)
        plain = {key: _plain(value) for key, value in pairs if value is not UNSET}
        return {key: plain[key] for key in self.leading_keys if key in plain} | plain


class ResultData(JsonStruct, frozen=True, tag_field="kind"):
    """A whole result. Each subclass gives its `kind` as its tag."""

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    def to_dict(self) -> dict[str, Any]:
        return {"kind": self.kind, **super().to_dict()}

    def flaws(self) -> Iterator[Flaw]:
        """Only the first is to be relied on: each check takes those before it to have passed."""
        return iter(())


def _plain(value: object) -> object:
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return float(value)  # NumPy's floats are a subclass
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    assert isinstance(value, JsonStruct | Rules), value
    return value.to_dict()
