"""Memory, scaling and overhead of long runs, each in a process of its own."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import psutil
from distributed import Client, LocalCluster

import simdom
from benchmarks.harness import machine
from simdom.runs.execute import cluster, schedule

MINUTE = 160_000_000  # matches of random play, on two cores
RUN = [sys.executable, "-m", "simdom", "run", "--bots", "random", "--seed", "1", "--json"]


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # the peak of all its processes together, with shared pages counted once


def measure(*arguments: object) -> Cost:
    began, peak = time.perf_counter(), 0
    with psutil.Popen(
        [*RUN, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as run:
        while run.poll() is None:
            try:
                peak = max(peak, sum(p.memory_full_info().pss for p in (run, *run.children(recursive=True))))
                run.wait(0.5)
            except (psutil.NoSuchProcess, psutil.TimeoutExpired):
                continue
    assert not run.returncode
    cost = Cost(time.perf_counter() - began, peak / 1e6)
    print(f"{' '.join(map(str, arguments)):70}{cost.seconds:7.1f} s{cost.megabytes:7.0f} MB", flush=True)
    return cost


def memory() -> None:
    """The shortest run uses threads. The other two use processes, so only they are compared."""
    _, small, large = (measure("--deals", deals, "--jobs", 2) for deals in ("1e8", "5e8", "2e9"))
    print(
        f"Four times the deals: {large.megabytes / small.megabytes:.2f} times the memory, "
        f"{large.seconds / small.seconds:.1f} the time"
    )
    for deals in ("1e7", "4e7"):
        with tempfile.TemporaryDirectory() as folder:
            measure("--deals", deals, "--keep", "deals", "--out", folder)


def seconds(*runs: list[object]) -> float:
    """For these runs side by side. Watching their memory would take time from them."""
    began = time.perf_counter()
    quiet = subprocess.DEVNULL
    started = [subprocess.Popen([*RUN, *map(str, run)], stdout=quiet, stderr=quiet) for run in runs]
    assert not any(process.wait() for process in started)
    return time.perf_counter() - began


def scaling(rounds: int = 2) -> None:
    """Two unrelated processes show what two cores can give here: virtual ones may share a real one."""
    half: list[object] = ["--matches", MINUTE // 2, "--jobs", 1]
    with local_cluster() as workers:
        for _ in range(rounds):
            one, apart = 2 * seconds(half), seconds(half, half)
            two = seconds(["--matches", MINUTE, "--jobs", 2])
            dask = seconds(["--matches", MINUTE, "--scheduler", workers.scheduler_address])
            print(f"Two cores give {one / two:.2f} times one (target: 1.8), unrelated runs {one / apart:.2f}")
            print(f"Dask adds {dask / two - 1:+.1%} to {two:.0f} s (target: under 10%)", flush=True)


def local_cluster() -> LocalCluster:
    return LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)


def cost_of_a_task(tasks: int = 1000) -> None:
    """This process holds both the scheduler and the client, so its CPU time is theirs."""
    schedule.Pace.size = 200  # type: ignore[assignment, method-assign]
    with local_cluster() as workers, Client(workers) as client:
        simdom.simulate(bots="random", matches=2000, client=client, progress=False)
        began = time.process_time()
        simdom.simulate(bots="random", matches=200 * tasks, client=client, progress=False)
        each = (time.process_time() - began) / tasks
    print(
        f"A task costs scheduler and client {1000 * each:.1f} ms: {cluster.TASK_SECONDS / each:.0f} workers"
    )


def ctrl_c() -> None:
    with tempfile.TemporaryDirectory() as folder:
        quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "start_new_session": True}
        signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits "ignore"
        run = subprocess.Popen([*RUN, "--matches", "1e11", "--out", folder], **quiet)  # type: ignore[call-overload]
        time.sleep(8)
        began = time.perf_counter()
        os.killpg(run.pid, signal.SIGINT)
        matches = json.loads(run.communicate()[0])["matches"]
        assert matches == json.loads(Path(folder, "_manifest.json").read_bytes())["stored"]
        print(
            f"Ctrl-C stops it in {time.perf_counter() - began:.2f} s, with {matches:,} stored (target: 2 s)"
        )


if __name__ == "__main__":
    print(machine())
    measure("--matches", 1000)
    ctrl_c()
    memory()
    scaling()
    cost_of_a_task()
