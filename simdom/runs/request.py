"""The arguments that every kind of simulation shares, checked once."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass

import joblib

from simdom.engine.randomness import LARGEST_SEED
from simdom.errors import SimdomError, choose
from simdom.numbers import fraction, whole_number
from simdom.runs.forecast import default_sample
from simdom.runs.job import KEEPS, Job

LARGEST_SAMPLE = 10**13
MOST_JOBS = 1024
_DEFAULT_BUDGET = 100  # times the default sample

# Told the matches played, the matches planned, and the deals played under all variants.
Progress = Callable[[int, int, int], None]


@dataclass(frozen=True)
class Amount:
    """How much to play. With a `precision`, `count` is the budget."""

    count: int | None
    single_deals: bool
    precision: float | None

    @classmethod
    def read(cls, matches: object = None, deals: object = None, precision: object = None) -> "Amount":
        if matches is not None and deals is not None:
            raise SimdomError("Give matches or deals, not both.")
        name, count = ("matches", matches) if deals is None else ("deals", deals)
        return cls(
            None if count is None else whole_number(count, name, 1, LARGEST_SAMPLE),
            deals is not None,
            None if precision is None else fraction(precision, "precision", 1e-6, 0.5),
        )

    def limit(self, job: Job) -> int:
        return self.count or default_sample(job) * (_DEFAULT_BUDGET if self.precision else 1)


@dataclass(frozen=True)
class Execution:
    """Where to play. None of it changes a result."""

    jobs: int
    progress: Progress | None = None

    @classmethod
    def read(cls, jobs: object = None, progress: Progress | None = None) -> "Execution":
        every_core = jobs is None or str(jobs) == "-1"
        return cls(joblib.cpu_count() if every_core else whole_number(jobs, "jobs", 1, MOST_JOBS), progress)


def read_seed(seed: object) -> int:
    """A drawn seed is short enough to type again."""
    return secrets.randbelow(10**9) if seed is None else whole_number(seed, "seed", 0, LARGEST_SEED)


def read_keep(keep: object) -> str:
    return choose(keep, KEEPS, "something to keep")
