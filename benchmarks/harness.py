"""What the benchmarks share: C yardsticks, interleaved timing, and a table of ratios."""

import json
import platform
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from llvmlite import binding

# With these Numba compiles for what most laptops have. The name alone would keep the host's features.
AVX2_ONLY = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2"}


@contextmanager
def c_program(name: str) -> Iterator[Callable[..., Any]]:
    """Build `name`.c for this processor, and give a function that runs it and reads its JSON."""
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, name)
        source = Path(__file__).with_name(f"{name}.c")
        subprocess.run(["cc", "-O3", "-march=native", source, "-o", program], check=True)

        def run(*arguments: object, text: str = "") -> Any:
            command = [str(word) for word in (program, *arguments)]
            return json.loads(
                subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout
            )

        yield run


def interleaved(measures: Mapping[str, Callable[[], float]], rounds: int) -> dict[str, float]:
    """Each measure's median. A shared machine's speed drifts, so they take turns; the first turn warms up."""
    results = [{name: measure() for name, measure in measures.items()} for _ in range(rounds + 1)]
    return {name: statistics.median(result[name] for result in results[1:]) for name in measures}


def timed(
    action: Callable[[], object], clock: Callable[[], float] = time.perf_counter
) -> Callable[[], float]:
    def seconds() -> float:
        began = clock()
        action()
        return clock() - began

    return seconds


def has_avx512() -> bool:
    return bool(binding.get_host_cpu_features().get("avx512f"))


def machine() -> str:
    vectors = "with" if has_avx512() else "without"
    return f"{binding.get_host_cpu_name()} {vectors} AVX-512, Python {platform.python_version()}"


def against(value: float, target: float) -> str:
    return f"target {target:g}: {'met' if value >= target else 'MISSED'}"
