"""The arguments that every kind of simulation shares, checked once."""

import os
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, cast, get_args

from simdom.engine.randomness import LARGEST_SEED
from simdom.errors import PlayedFor, SimdomError, choose, quote
from simdom.files import check_not_a_file_name, expanded
from simdom.numbers import fraction, truth, whole_number
from simdom.results.base import MethodChoice, Unit
from simdom.runs.plan.forecast import default_sample, seconds_per_match
from simdom.runs.plan.job import KEEPS, Job
from simdom.runs.store.manifest import read_manifest

LARGEST_SAMPLE = 10**13
MOST_JOBS = 1024
_FEWEST_UNITS, _STEPS = 20, 1000
_DEFAULT_BUDGET = 100  # times the default sample

# Told the matches played, the matches planned, and the deals played under all variants.
Progress = Callable[[int, int, int], object]


@dataclass(frozen=True)
class Amount:
    """How much to play, and by which method. With a `precision`, `count` is the budget."""

    count: int | None
    unit: Unit | None  # of `count`
    precision: float | None
    method: MethodChoice = "play"
    # Kinds of answer and distributions that a study asks for, some of which the chain cannot give.
    also_wanted: tuple[str, ...] = ()
    played_for: PlayedFor | None = None  # why `auto` has given up the chain
    patience: float | None = None  # with no `count`: the budget for each variant, in seconds by the forecast

    @classmethod
    def read(cls, options: Mapping[str, Any]) -> "Amount":
        matches, deals, precision = map(options.get, ("matches", "deals", "precision"))
        if matches is not None and deals is not None:
            raise SimdomError("Give matches or deals, not both.")
        unit: Unit = "matches" if deals is None else "deals"
        count = matches if deals is None else deals
        return cls(
            None if count is None else whole_number(count, unit, 1, LARGEST_SAMPLE),
            None if count is None else unit,
            None if precision is None else fraction(precision, "precision", 1e-6, 0.5),
            read_method(options.get("method", "play")),
        )

    @property
    def single_deals(self) -> bool:
        return self.unit == "deals" and self.method == "play"

    def as_stored(self, folder: Path | None) -> "Amount":
        """A run for which `auto` gave up the chain goes on without it."""
        stored = folder and self.method == "auto" and self.unit != "deals" and read_manifest(folder)
        return replace(self, played_for=self.played_for or getattr(stored, "played_for", None))

    def limit(self, job: Job) -> int:
        """In matches or single deals or, with the chain, in whole batches."""
        if self.patience and not self.count:
            return max(int(self.patience * len(job.variants) / seconds_per_match(job)), _FEWEST_UNITS)
        count = self.count or default_sample(job) * (_DEFAULT_BUDGET if self.precision else 1)
        return -(-count // job.size(1))


@dataclass(frozen=True)
class Execution:
    """Where to play and to store. None of it changes a result."""

    jobs: int | None = None  # every core
    progress: Progress | None = None
    out: Path | None = None
    client: Any = None  # a Dask client, or its scheduler's address
    same_bots: bool = False  # the user's word that their own code is as it was when `out` was begun
    shows: bool | Callable[[float], object] | None = False  # progress; None shows it if somebody is watching

    @classmethod
    def read(cls, options: Mapping[str, Any]) -> "Execution":
        jobs, out, client, shows = map(options.get, ("jobs", "out", "client", "progress"))
        every_core = jobs is None or str(jobs) == "-1"
        cores = None if every_core else whole_number(jobs, "jobs", 1, MOST_JOBS)
        if not (client is None or isinstance(client, str) or hasattr(client, "submit")):
            raise SimdomError(f"client must be a Dask Client or a scheduler's address, not {quote(client)}.")
        if folder := None if out is None else read_directory(out):
            check_not_a_file_name(folder)
        shows = shows if shows is None or callable(shows) else truth(shows, "progress")
        return cls(cores, None, folder, client, truth(options.get("same_bots"), "same_bots"), shows)

    def metered(self, progress: Progress | None) -> "Execution":
        return replace(self, progress=progress)

    def stretch(self, start: float, stop: float) -> "Execution":
        """For the part of the work between these shares of the whole. Its progress never goes back."""
        whole, reached = self.progress, 0.0

        def report(played: int, planned: int, _deals: int) -> None:
            nonlocal reached
            reached = max(reached, played / planned)
            if whole:
                whole(round(_STEPS * (start + (stop - start) * reached)), _STEPS, 0)

        return self.metered(report)


def section_folder(study: Path, number: int) -> Path:
    """A study's sections are numbered from 1."""
    return study / str(number)


def read_directory(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or not os.fspath(path) or "\0" in str(path):
        raise SimdomError(f"{quote(path)} is not the name of a directory. Give one such as runs/mexico.")
    return expanded(path)


def read_seed(seed: object, out: object = None) -> int:
    """The seed given, or else the one stored in `out`, or else a new one short enough to type again."""
    if seed is not None:
        return whole_number(seed, "seed", 0, LARGEST_SEED)
    stored = None if out is None else read_manifest(read_directory(out))
    return stored.seed if stored else secrets.randbelow(10**9)


def read_method(method: object) -> MethodChoice:
    return cast(MethodChoice, choose(method, get_args(MethodChoice), "a method"))


def read_keep(keep: object) -> str:
    return choose(keep, KEEPS, "something to keep")
