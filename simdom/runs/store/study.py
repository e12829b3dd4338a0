"""A study's directory, which holds a numbered run directory for each of its comparisons."""

from collections.abc import Iterator
from contextlib import contextmanager

from simdom.runs.request import Execution


@contextmanager
def storing_study(execution: Execution, seed: int) -> Iterator[None]:
    """Holds the directory, if there is one, and records the study's seed and `execution.about`."""
    yield
