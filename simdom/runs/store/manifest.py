"""`_manifest.json`: what a directory holds. It is only ever read as data, and is checked on the way in."""

import json
import platform
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from importlib import metadata
from pathlib import Path
from typing import Annotated, Any, Generic, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from simdom.bots.stored import StandIn, StoredBot, store_bot
from simdom.engine.lanes import LANES
from simdom.engine.randomness import LARGEST_SEED
from simdom.errors import PlayedFor, SimdomError, quote
from simdom.files import read_text, shown
from simdom.measures.built_in import BREAKDOWNS, DISTRIBUTIONS, METRICS
from simdom.measures.selection import Selection
from simdom.measures.stored import StoredMeasure, store_measure
from simdom.results import first_release
from simdom.results.base import Count, Method, Stop, Unit
from simdom.rules import Rules
from simdom.runs.plan.job import KEEPS, Job, Variant
from simdom.runs.store.files import write_durably
from simdom.tiles import SEATS
from simdom.version import ENGINE_VERSION, __version__

MANIFEST = "_manifest.json"
FORMAT_VERSION = 2
_LARGEST = 50_000_000
_LIBRARIES = ("numba", "numpy", "pandas", "pyarrow")

_IN_SECTIONS = "study"  # the kind of result that has no job of its own

AnyAbout = TypeVar("AnyAbout")


class About(Struct, frozen=True, tag_field="kind"):
    """What a question stores besides its job, to make its result again. Its tag is the result's kind."""


class StoredVariant(Struct, frozen=True):
    rules: dict[str, Any]
    bots: Annotated[list[StoredBot], Meta(min_length=SEATS, max_length=SEATS)]


class Manifest(Struct, frozen=True, kw_only=True):
    """A study's has only this much: each of its sections is a directory with a `RunManifest`."""

    format_version: Annotated[int, Meta(ge=1)] = FORMAT_VERSION
    engine_version: int
    version: str
    libraries: dict[str, str]
    seed: Annotated[int, Meta(ge=0)]
    about: dict[str, Any]

    @property
    def kind(self) -> object:
        return self.about.get("kind")


class RunManifest(Manifest, frozen=True, kw_only=True):
    unit: Unit
    keep: str
    variants: Annotated[list[StoredVariant], Meta(min_length=1)]
    pairs: list[tuple[Count, Count]]
    flips: list[tuple[Count, Count]]
    # The defaults are those of a run in format 1, which has none of these five.
    began_in_format: Literal[1, 2] = 1
    metrics: tuple[str, ...] = first_release.METRICS
    breakdowns: tuple[str, ...] = first_release.BREAKDOWNS
    measures: tuple[StoredMeasure, ...] = ()
    distributions: tuple[str, ...] = first_release.DISTRIBUTIONS  # early runs in format 2 lack this too
    # With the chain, the deals in a batch. `planned`, `stored` and the parts' names then count batches.
    batch: Annotated[int, Meta(ge=0, le=LANES)] = 0
    played_for: PlayedFor | None = None

    planned: Count
    precision: Annotated[float, Meta(gt=0)] | None
    stored: Count
    stopped: Stop

    @property
    def method(self) -> Method:
        return "chain" if self.batch else "play"

    @property
    def single_deals(self) -> bool:
        return self.unit == "deals" and not self.batch


def new_manifest(seed: int, about: About) -> Manifest:
    libraries = {"python": platform.python_version(), **{name: metadata.version(name) for name in _LIBRARIES}}
    versions: dict[str, Any] = {"engine_version": ENGINE_VERSION, "version": __version__}
    return Manifest(**versions, libraries=libraries, seed=seed, about=msgspec.to_builtins(about))


def run_manifest(job: Job, about: About) -> RunManifest:
    """The manifest of a run in which nothing has been played yet."""
    stored = {bot: store_bot(bot) for bot in {bot for variant in job.variants for bot in variant.lineup}}
    return RunManifest(
        **msgspec.structs.asdict(new_manifest(job.seed, about)),
        unit=job.unit,
        keep=job.keep,
        variants=[StoredVariant(v.rules.to_dict(), [stored[bot] for bot in v.lineup]) for v in job.variants],
        pairs=list(job.pairs),
        flips=list(job.flips),
        began_in_format=2,
        metrics=job.measures.built_in_metrics,
        breakdowns=job.measures.built_in_breakdowns,
        distributions=job.measures.distributions,
        measures=tuple(map(store_measure, job.measures.own)),
        batch=job.batch,
        played_for=job.played_for,
        planned=0,
        precision=None,
        stored=0,
        stopped="interrupted",
    )


def job_of(manifest: RunManifest) -> Job:
    """With stand-ins for the bots and the measures, so that nothing that the manifest names is run."""
    own = tuple(measure.stand_in() for measure in manifest.measures)
    return Job(
        tuple(Variant(Rules.from_dict(v.rules), tuple(map(StandIn, v.bots))) for v in manifest.variants),
        manifest.seed,
        manifest.single_deals,
        manifest.keep,
        tuple(manifest.pairs),
        tuple(manifest.flips),
        Selection(own, manifest.metrics, manifest.breakdowns, manifest.distributions),
        manifest.batch,
        manifest.played_for,
        manifest.version,
        manifest.engine_version,
    )


def read_manifest(folder: Path) -> Manifest | None:
    if not (folder / MANIFEST).is_file():
        return None
    text = read_text(folder / MANIFEST, _LARGEST)
    with checking(folder):
        data = json.loads(text)
        version = msgspec.convert(data, _Versioned).format_version
    if version > FORMAT_VERSION:
        raise SimdomError(
            f"{shown(folder)} is stored in format {version}, which is newer than this simdom's format "
            f"{FORMAT_VERSION}. Upgrade simdom to open it."
        )
    with checking(folder):
        manifest = msgspec.convert(data, Manifest)
        manifest = manifest if manifest.kind == _IN_SECTIONS else msgspec.convert(data, RunManifest)
    _check_values(folder, manifest)
    return manifest


def read_about(folder: Path, manifest: Manifest, kind: type[AnyAbout]) -> AnyAbout:
    with checking(folder):
        return msgspec.convert({"about": manifest.about}, _Holding[kind]).about  # type: ignore[valid-type]


class _Holding(Struct, Generic[AnyAbout]):
    about: AnyAbout


class _Versioned(Struct):
    format_version: int


def _check_values(folder: Path, manifest: Manifest) -> None:
    with checking(folder, "seed"):
        require(manifest.seed <= LARGEST_SEED, "It is too large")
    if not isinstance(manifest, RunManifest):
        return
    for index, variant in enumerate(manifest.variants):
        with checking(folder, f"variants[{index}].rules"):
            Rules.from_dict(variant.rules)
    with checking(folder, "keep"):
        require_known([manifest.keep], KEEPS)
    for field, known in (("metrics", METRICS), ("breakdowns", BREAKDOWNS), ("distributions", DISTRIBUTIONS)):
        with checking(folder, field):
            require_known(getattr(manifest, field), known)
    for field in ("pairs", "flips"):
        with checking(folder, field):
            named = (index for both in getattr(manifest, field) for index in both)
            require(max(named, default=0) < len(manifest.variants), "It names a variant that is not there")


def write_manifest(folder: Path, manifest: Manifest) -> None:
    write_durably(folder / MANIFEST, json.dumps(msgspec.to_builtins(manifest), indent=1).encode() + b"\n")


def require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise SimdomError(otherwise)


def require_known(names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        require(name in known, f"This version of simdom knows no {quote(name)}")


@contextmanager
def checking(folder: Path, field: str = "") -> Iterator[None]:
    """Turns what is wrong inside into an error that names the manifest, and the field if msgspec does not."""
    try:
        yield
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        cause = str(error).partition("\n")[0].removesuffix(".") + (f" - at `$.{field}`" if field else "")
        raise SimdomError(
            f"{shown(folder / MANIFEST)} is damaged, or is not simdom's: {shown(cause)}.\n"
            "Restore it from a copy, or choose another directory."
        ) from None
