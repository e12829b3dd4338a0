"""What a comparison or a sweep compares, checked before anything is played."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, product
from typing import Any, TypeAlias

from simdom.bots.base import Bot
from simdom.bots.common_options import with_options
from simdom.bots.lineup import BotsLike, Lineup, lineup_label, resolve_lineup, shortest
from simdom.errors import SimdomError, plain_name, quote
from simdom.files import PathLike
from simdom.measures.built_in import headlines
from simdom.questions.compare.about import AboutComparison, AboutSweep
from simdom.questions.compare.plan.focus import Focus
from simdom.questions.compare.result import BETTER_PAIR, MISTAKES
from simdom.rules import (
    FIELDS,
    NamedRules,
    Rules,
    RulesLike,
    differences,
    parse_field,
    resolve_rules,
    spell_value,
)
from simdom.rules.field_scope import acts_in_first_deal
from simdom.rules.kinds import Value
from simdom.rules.parsing import field_named
from simdom.runs.plan.job import Job, Variant

VariantsLike: TypeAlias = RulesLike | Iterable[RulesLike | NamedRules] | Mapping[str, RulesLike]

MOST_VARIANTS = 400  # counting each line-up


@dataclass(frozen=True)
class Design:
    """Every variant under every line-up. The first variant is the baseline."""

    variants: tuple[NamedRules, ...]
    lineups: tuple[Lineup, ...]
    single_deals: bool
    focus: Focus
    base: str = ""  # the name of the rules that all of a sweep's variants share
    swept: Mapping[str, tuple[Value, ...]] = field(default_factory=dict)
    weaker: tuple[
        Bot, ...
    ] = ()  # for each line-up, the better pair's rivals, if not its own bot with mistakes
    only_unequal: bool = False  # whether those are the only tables

    @cached_property
    def seatings(self) -> tuple[Lineup, ...]:
        """The line-ups and then, if the better pair is asked about, each one's two ways to seat that pair."""
        if BETTER_PAIR not in self.focus.metrics:
            return self.lineups
        weaker = self.weaker or [with_mistakes(lineup) for lineup in self.lineups]
        pairs = ((own[0], rival) for own, rival in zip(self.lineups, weaker, strict=True))
        unequal = tuple(teams * 2 for pair in pairs for teams in (pair, pair[::-1]))
        return unequal if self.only_unequal else self.lineups + unequal

    def unequal(self, lineup: int) -> range:
        """The places among `seatings` of a line-up's better pair, as team 0 and as team 1."""
        first = len(self.seatings) - 2 * (len(self.lineups) - lineup)
        return range(first, first + 2)

    @property
    def labels(self) -> list[str]:
        return [named.name for named in self.variants]

    @property
    def headlines(self) -> tuple[str, ...]:
        teams_differ = all(Variant(Rules(), lineup).teams_differ for lineup in self.lineups)
        return headlines(teams_differ, self.single_deals)[::-1]

    def index(self, lineup: int, variant: int) -> int:
        return lineup * len(self.variants) + variant

    def crossings(self) -> list[tuple[int, int, int]]:
        """For each cell of a sweep that changes two fields: that cell, and those that change just one."""
        cells = {cell: i for i, cell in enumerate(product(*(range(len(v)) for v in self.swept.values())))}
        found = []
        for cell, both in cells.items():
            changed = [axis for axis, step in enumerate(cell) if step]
            if len(changed) == 2:
                a, b = (tuple(step * (axis == kept) for axis, step in enumerate(cell)) for kept in changed)
                found.append((both, cells[a], cells[b]))
        return found

    def job(self, seed: int, keep: str = "summary") -> Job:
        variants = tuple(Variant(named.rules, lineup) for lineup in self.seatings for named in self.variants)
        with_first = [(0, other) for other in range(1, len(self.variants))]
        crossed = {pair for cells in self.crossings() for pair in combinations(sorted(cells), 2)}
        equal = range(0 if self.only_unequal else len(self.lineups))
        pairs, flips = (
            tuple((self.index(i, a), self.index(i, b)) for i in equal for a, b in wanted)
            for wanted in ([*with_first, *sorted(crossed)], with_first)
        )
        for seats in map(self.unequal, range(len(self.lineups) * (BETTER_PAIR in self.focus.metrics))):
            groups = (
                sorted({self.index(seat, own) for seat in seats for own in both})
                for both in [(0,), *with_first, *crossed]
            )
            pairs += tuple(sorted({pair for group in groups for pair in combinations(group, 2)}))
        return Job(variants, seed, self.single_deals, keep, pairs, flips, self.focus.measures)

    def about(self) -> AboutComparison:
        """What `from_stored` needs besides the job."""
        swept = {name: list(values) for name, values in self.swept.items()}
        kind = AboutSweep if swept else AboutComparison
        return kind(self.labels, self.base, swept, list(self.focus.metrics), dict(self.focus.matters))

    @classmethod
    def from_stored(cls, about: AboutComparison, job: Job) -> "Design":
        variants = tuple(map(NamedRules, about.labels, (variant.rules for variant in job.variants)))
        lineups = tuple(variant.lineup for variant in job.variants[:: len(variants)])
        swept = {name: tuple(parse_field(name, v)[1] for v in values) for name, values in about.swept.items()}
        focus = Focus.read(job.single_deals, job.measures, about.metrics or None, about.matters)
        equal = max(len(lineups) // 3, 1) if BETTER_PAIR in focus.metrics else len(lineups)
        weaker = tuple(lineup[1] for lineup in lineups[equal::2])
        design = cls(variants, lineups[:equal], job.single_deals, focus, about.base, swept, weaker)
        cells = math.prod(map(len, swept.values())) if swept else len(set(about.labels))
        if not (
            cells == len(about.labels) == len(variants)
            and swept.keys() <= {*FIELDS}
            and design.job(job.seed).is_like(job)
        ):
            raise SimdomError("Its labels or its swept fields do not fit its variants.")
        return design


def design_comparison(
    variants: object, lineups: tuple[Lineup, ...], single_deals: bool, focus: Focus
) -> Design:
    named = read_variants(variants)
    _check_size(len(named), len(lineups))
    for other in named[1:] if single_deals else ():
        both = named[0].rules, other.rules
        changed = differences(*both)
        if changed and not any(acts_in_first_deal(name, both) for name in changed):
            raise _idle_in_first_deal(", ".join(changed), f" {quote(other.name)} differs in nothing else.")
    return Design(named, lineups, single_deals, focus)


def design_sweep(
    base: NamedRules, vary: object, lineups: tuple[Lineup, ...], single_deals: bool, focus: Focus
) -> Design:
    if not isinstance(vary, Mapping) or not vary:
        raise SimdomError(
            "A sweep needs fields to vary, as in --vary tie=none,blocker or {'tie': ['none', 'blocker']}."
        )
    listed = {field_named(name): _listed(values, str(name)) for name, values in vary.items()}
    if len(listed) < len(vary):
        raise SimdomError("A field is varied twice. List all its values in one place.")
    _check_size(math.prod(map(len, listed.values())), len(lineups))
    swept = {name: tuple(parse_field(name, value)[1] for value in values) for name, values in listed.items()}
    for name, values in swept.items():
        if len(set(values)) < len(values):
            raise SimdomError(f"{name} lists a value twice. Remove one.")
    cells = [dict(zip(swept, values, strict=True)) for values in product(*swept.values())]
    labels = [", ".join(f"{name}={spell_value(value)}" for name, value in cell.items()) for cell in cells]
    named = tuple(
        NamedRules(label, base.rules.replace(**cell)) for label, cell in zip(labels, cells, strict=True)
    )
    varied = [name for name, values in swept.items() if len(values) > 1]
    for name in varied if single_deals else ():
        if not acts_in_first_deal(name, [own.rules for own in named]):
            raise _idle_in_first_deal(name)
    title = base.changed(cells[0]).name_without(varied)
    return Design(named, lineups, single_deals, focus, title, swept)


def read_variants(variants: object) -> tuple[NamedRules, ...]:
    if isinstance(variants, Mapping):
        named = [NamedRules(plain_name(label), resolve_rules(spec).rules) for label, spec in variants.items()]
    else:
        is_one = isinstance(variants, str | Rules | NamedRules) or hasattr(variants, "__fspath__")
        specs: Sequence[Rules | PathLike] = _listed([variants] if is_one else variants, "variants")
        _check_size(len(specs), 1)
        named = [resolve_rules(spec) for spec in specs]
    if not named:
        raise SimdomError("There are no variants to compare.")
    return tuple(map(NamedRules, distinct(own.name for own in named), (own.rules for own in named)))


def read_lineups(bots: BotsLike | None, lineups: object) -> tuple[Lineup, ...]:
    if lineups is None:
        return (resolve_lineup(bots),)
    if bots is not None:
        raise SimdomError("Give bots or lineups, not both.")
    given = _listed([lineups] if isinstance(lineups, str) else lineups, "lineups")
    _check_size(1, len(given))
    return tuple(map(resolve_lineup, given))


def with_mistakes(lineup: Lineup) -> Bot:
    if len(shortest(lineup)) > 1 or lineup[0].makes_mistakes:
        raise SimdomError(
            f"The better pair's share takes one bot, without mistakes, not {quote(lineup_label(lineup))}.\n"
            "It seats a weaker pair itself. For other line-ups, ask compare for team0_match_share."
        )
    return with_options(lineup[0], {"mistakes": MISTAKES})


def lineup_labels(lineups: Sequence[Lineup]) -> list[str]:
    return distinct(map(lineup_label, lineups))


def distinct(labels: Iterable[str]) -> list[str]:
    """A label that comes again is numbered."""
    found: dict[str, None] = {}
    for label in labels:
        numbered = (label if n == 1 else f"{label} ({n})" for n in range(1, len(found) + 2))
        found[next(option for option in numbered if option not in found)] = None
    return list(found)


def _listed(values: object, name: str) -> Sequence[Any]:
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise SimdomError(f"{name} must be a list, not {quote(values)}.")
    listed = values if isinstance(values, Sequence) else list(values)
    if not listed:
        raise SimdomError(f"{name} is an empty list. Give it at least one value.")
    return listed


def _check_size(variants: int, lineups: int) -> None:
    if variants * lineups > MOST_VARIANTS:
        raise SimdomError(
            f"That makes {variants * lineups:,} cells (variants times line-ups), and the limit is "
            f"{MOST_VARIANTS}. Vary fewer fields or values at a time."
        )


def _idle_in_first_deal(fields: str, more: str = "") -> SimdomError:
    return SimdomError(
        f"{fields} cannot act in a first deal, so single deals would show nothing.{more}\n"
        "Give matches rather than deals, or use the chain (--method chain)."
    )
