"""What to play. A job leaves out how much, so that any run can be extended."""

from dataclasses import dataclass, field
from functools import cached_property

from simdom.bots.lineup import Lineup, shortest, teams_differ
from simdom.chain.kinds import Mix
from simdom.engine.table import Needs
from simdom.errors import PlayedFor
from simdom.game.match import MOST_DEALS
from simdom.measures.formula import FACTS
from simdom.measures.measure import Metric
from simdom.measures.selection import Selection
from simdom.results.base import Method, Unit
from simdom.rules.model import Rules
from simdom.tiles import TILE_SETS, TileSet
from simdom.version import ENGINE_VERSION, __version__

# Each level keeps the tables before it too.
KEEPS = ("summary", "matches", "deals", "moves")


@dataclass(frozen=True)
class Variant:
    rules: Rules
    lineup: Lineup

    @property
    def tile_set(self) -> TileSet:
        return TILE_SETS[self.rules.tile_set]

    @property
    def teams_differ(self) -> bool:
        return teams_differ(shortest(self.lineup))

    @property
    def mix(self) -> Mix:
        return Mix(self.rules, len(shortest(self.lineup)))


@dataclass(frozen=True)
class Job:
    """Variants that all play the same shuffles."""

    variants: tuple[Variant, ...]
    seed: int
    single_deals: bool = False  # each "match" stops after its first deal
    keep: str = "summary"
    # Indexes of variants whose metrics will be compared, which takes their cross-products.
    pairs: tuple[tuple[int, int], ...] = ()
    # (baseline, other) indexes for which changes of winner are counted.
    flips: tuple[tuple[int, int], ...] = ()
    measures: Selection = field(default_factory=Selection)
    # With the chain, the deals in a batch. A batch then stands wherever a match would: it is the unit that
    # is numbered, shared out, stored and taken as independent.
    batch: int = 0
    played_for: PlayedFor | None = None  # why method "auto" did not use the chain
    # Those of an older release, for a job read from a stored run.
    version: str = __version__
    engine_version: int = ENGINE_VERSION

    @cached_property
    def metrics(self) -> dict[str, Metric]:
        return self.measures.metrics(self.single_deals)

    @cached_property
    def breakdowns(self) -> dict[str, Metric]:
        return self.measures.breakdowns(self.single_deals)

    @cached_property
    def facts_metrics(self) -> list[Metric]:
        """The metrics and breakdowns that no kernel of the engine counts."""
        return [metric for metric in (self.breakdowns | self.metrics).values() if not metric.fused]

    @cached_property
    def needs(self) -> Needs:
        """What the engine must keep of a deal for the tables and the measures."""
        of_facts = (FACTS[name].needs for metric in self.facts_metrics for name in metric.facts)
        return Needs.HISTORY if "moves" in self.tables else max(of_facts, default=Needs.NOTHING)

    def is_like(self, other: "Job") -> bool:
        """Whether it plays and pairs the same variants. The chain counts no flips."""
        flips = () if other.batch else self.flips
        return (self.variants, self.pairs, flips) == (other.variants, other.pairs, other.flips)

    @property
    def method(self) -> Method:
        return "chain" if self.batch else "play"

    @property
    def method_cautions(self) -> list[str]:
        """Keys under `summary.caution` that say how the figures were made, unless it is the usual way."""
        return ["chain"] if self.batch else [f"played_for_{self.played_for}"] if self.played_for else []

    def size(self, units: int) -> int:
        """So many independent units, counted in `unit`."""
        return units * (self.batch or 1)

    @property
    def in_python(self) -> bool:
        return any(bot.in_python for variant in self.variants for bot in variant.lineup)

    @property
    def largest_set(self) -> TileSet:
        return max((variant.tile_set for variant in self.variants), key=lambda tile_set: tile_set.top)

    @property
    def unit(self) -> Unit:
        return "deals" if self.single_deals or self.batch else "matches"

    @property
    def tables(self) -> tuple[str, ...]:
        return KEEPS[1 : KEEPS.index(self.keep) + 1]

    @property
    def most_deals(self) -> int:
        return 1 if self.single_deals else MOST_DEALS
