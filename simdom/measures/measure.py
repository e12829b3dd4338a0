"""A measure as a user writes it, and as a run works it out."""

import math
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

from simdom.errors import BeyondTheChain, SimdomError, choose, quote
from simdom.measures.expression import Expression
from simdom.measures.facts import SHARE
from simdom.measures.formula import FACTS, Formula
from simdom.measures.function import Function
from simdom.numbers import fraction
from simdom.results.base import Unit
from simdom.results.figures import Level

Written: TypeAlias = str | Callable[[Any], Any]

# Values are summed as whole millionths, so that totals are exact in any order. A match's total fits 63 bits.
MILLIONTHS, LARGEST_VALUE = 10**6, 500_000_000
_CLAUSE = re.compile(r"(?i)\b(where|by)\b")


@dataclass(frozen=True)
class Measure:
    """The mean of `value` over the deals, or the matches, that meet `where`, also by level.

    Each part is an expression of the facts that `simdom facts` lists, or a function of an object that has
    them as arrays. `value` may also be the whole text, `"VALUE where CONDITION by LEVEL"`.

    Args:
        kind: `"share"` for a value from 0 to 1, or `"mean"`. By default a truth or a share is a share.
        fair: the value that charts mark as fair. It is a half for a fact that is a share.
        matters: the difference that matters. By default half a point for a share, and else 1% of the figure.
    """

    value: Written
    where: Written | None = None
    by: Written | None = None
    _: KW_ONLY
    kind: str | None = None
    fair: float | str | None = None
    matters: float | str | None = None


class Parts(NamedTuple):
    value: Formula
    where: Formula | None = None
    by: Formula | None = None
    per: Formula | None = None  # what a deal counts for in the denominator, if not 1

    @property
    def text(self) -> str:
        clauses = zip(("", *self._fields[1:]), self, strict=True)
        return " ".join(f"{word} {part.text}" for word, part in clauses if part).strip()

    @property
    def facts(self) -> frozenset[str]:
        return frozenset[str]().union(*(part.facts for part in self if part))


class Fused(NamedTuple):
    """Totals that the engine keeps anyway, or counts in a kernel of its own, which is quicker than facts."""

    numerator: str = ""
    denominator: str = ""
    scale: int = 1  # 2 where a win counts 2 and a tie 1


@dataclass(frozen=True)
class Metric:
    """A measure with a name, checked, and with all that follows from it."""

    name: str
    definition: str
    subject: Unit
    is_share: bool
    has_levels: bool = False
    levels_of: str | None = None  # the fact that names its levels, where they stand for more than a number
    can_be_negative: bool = False
    in_points: bool = False
    fair: float | None = None
    matters: float | Mapping[str, float] | None = None  # by the rules' unit, for one in points
    parts: Parts | None = None  # None in a stored run, which holds no code
    # Only a built-in one has the rest.
    is_built_in: bool = False
    side: Literal["opener", "team0"] | None = None
    needs_later_deals: bool = False
    counts_unfinished: bool = False
    fused: Fused | None = None

    @property
    def needs_matches(self) -> bool:
        return self.subject == "matches" or self.needs_later_deals

    @property
    def floor(self) -> float:
        return -math.inf if self.can_be_negative else 0

    @property
    def scale(self) -> int:
        """What a value of 1 counts for in the totals."""
        return self.fused.scale if self.fused else MILLIONTHS

    def label(self, level: Level) -> Level:
        """As in `"[6-6]"` for the lead 27."""
        labels = FACTS[self.levels_of].scale.labels if self.levels_of in FACTS else ()
        return labels[level] if type(level) is int and 0 <= level < len(labels) else level

    @property
    def facts(self) -> frozenset[str]:
        return self.parts.facts if self.parts else frozenset()

    @property
    def functions(self) -> list[object]:
        return [part.function for part in self.parts or () if isinstance(part, Function)]


@contextmanager
def about_measure(name: str) -> Iterator[None]:
    try:
        yield
    except BeyondTheChain as error:
        raise BeyondTheChain(error.reason, f"the measure {quote(name)} {error.detail}") from None
    except SimdomError as error:
        raise SimdomError(f"The measure {quote(name)}: {error}") from error.__cause__


def metric_of(name: str, measure: Measure) -> Metric:
    with about_measure(name):
        parts = _parts_of(measure)
        scale, used = parts.value.scale, parts.facts
        subjects = {FACTS[fact].subject for fact in used}
        if not subjects:
            raise SimdomError("it uses no fact, so every deal is alike. `simdom facts` lists them.")
        if len(subjects) > 1:
            of_deal, of_match = (min(f for f in used if FACTS[f].subject == own) for own in sorted(subjects))
            raise SimdomError(f"{of_deal} is a fact of the deal and {of_match} of the match. Use one kind.")
        is_share = scale.low >= 0 and scale.high <= 1
        if measure.kind is not None:
            is_share = choose(measure.kind, ("share", "mean"), "a kind of measure") == "share"
        fair = 0.5 if is_share and scale is SHARE else None
        if measure.fair is not None:
            fair = fraction(measure.fair, "fair", -LARGEST_VALUE, LARGEST_VALUE)
        return Metric(
            name,
            parts.text,
            subjects.pop(),
            is_share,
            has_levels=parts.by is not None,
            levels_of=min(parts.by.facts) if parts.by and parts.by.scale.labels else None,
            can_be_negative=scale.low < 0 and not is_share,
            in_points=scale.in_points and not is_share,
            fair=fair,
            matters=None if measure.matters is None else fraction(measure.matters, "matters"),
            parts=parts,
        )


def _parts_of(measure: Measure) -> Parts:
    written = {"value": measure.value, "where": measure.where, "by": measure.by}
    if isinstance(measure.value, str):
        written["value"], *clauses = _CLAUSE.split(measure.value, maxsplit=3)
        for word, text in zip(map(str.lower, clauses[::2]), clauses[1::2], strict=True):
            if written[word] is not None:
                advice = ' Join conditions with "and".' if word == "where" else ""
                raise SimdomError(f'"{word}" is given twice.{advice}')
            written[word] = text
    where, by = (None if written[role] is None else _part(role, written[role]) for role in ("where", "by"))
    return Parts(_part("value", written["value"]), where, by)


def _part(role: str, written: object) -> Formula:
    if callable(written):
        return Function(written)
    if not isinstance(written, str):
        raise SimdomError(f"its {role} must be an expression or a function, not {quote(written)}.")
    if not written.strip():
        raise SimdomError(f'its "{role}" is empty. The form is VALUE [where CONDITION] [by LEVEL].')
    return Expression(written.strip())
