"""Real processes, killed and interrupted. Set SIMDOM_KILLS for more kills than the usual few."""

import json
import os
import random
import signal
import sys
import time

import psutil
import pytest

import simdom
from tests.marks import slow

KILLS = int(os.environ.get("SIMDOM_KILLS", "4"))
# Small tasks, so that a kill is as likely to fall while a part is being written as while one is played.
SCRIPT = """
import sys, simdom, simdom.runs.execute.schedule
simdom.runs.execute.schedule.Pace.size = 500
simdom.simulate("mexico", "heavy", matches=int(sys.argv[2]), seed=1, keep="deals", jobs=2, out=sys.argv[1])
"""
PROGRAMS = {
    "as it is": ("-m", "simdom"),
    "in small tasks": (
        "-c",
        "import simdom.cli.app, simdom.runs.execute.schedule\n"
        "simdom.runs.execute.schedule.Pace.size = 20_000\n"
        "simdom.cli.app.main()",
    ),
}


def stored(folder):
    manifest = folder / "_manifest.json"
    return json.loads(manifest.read_bytes())["stored"] if manifest.exists() else 0


def wait_until(condition, process):
    deadline = time.monotonic() + 120
    while not condition():
        assert process.poll() is None, process.communicate()
        assert time.monotonic() < deadline
        time.sleep(0.002)


def test_killed_at_random_moments_it_resumes_to_the_same_result(tmp_path, start):
    chance = random.Random(1)
    for _ in range(KILLS):
        before, process = stored(tmp_path), start("-c", SCRIPT, tmp_path, 10**8)
        wait_until(lambda before=before: stored(tmp_path) > before, process)
        time.sleep(chance.uniform(0, 0.08))
        process.kill()
        process.wait()
    matches = stored(tmp_path) + 2000
    assert start("-c", SCRIPT, tmp_path, matches).wait() == 0
    resumed, right = (
        simdom.load(tmp_path),
        simdom.simulate("mexico", "heavy", matches=matches, seed=1, keep="deals"),
    )
    assert resumed.to_dict() == right.to_dict()
    assert resumed.deals.equals(right.deals)
    assert resumed.matches.equals(right.matches)


@pytest.mark.skipif(sys.platform == "win32", reason="signals a process group")
@pytest.mark.parametrize(
    ("program", "jobs"), [("in small tasks", 2), slow("as it is", 1), slow("as it is", 2)]
)
def test_ctrl_c_prints_the_result_so_far_and_how_to_go_on(tmp_path, start, program, jobs):
    arguments = (
        "run",
        "--bots",
        "heavy",
        "--matches",
        "1e11",
        "--seed",
        1,
        "--jobs",
        jobs,
        "--json",
        "--out",
        tmp_path,
    )
    process = start(
        *PROGRAMS[program],
        *arguments,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    wait_until(lambda: stored(tmp_path) > 10_000, process)
    os.killpg(process.pid, signal.SIGINT)
    out, err = process.communicate(timeout=60)
    document = json.loads(out)
    assert (process.returncode, document["stopped"], document["matches"]) == (
        130,
        "interrupted",
        stored(tmp_path),
    )
    assert (
        document["summary"]
        == simdom.simulate(bots="heavy", matches=stored(tmp_path), seed=1).to_dict()["summary"]
    )
    assert "same command again" in err
    assert "Traceback" not in err


def test_in_python_the_interrupt_carries_the_result():
    def impatient(view, rng):
        calls.append(view)
        if len(calls) > 2000:
            raise KeyboardInterrupt
        return view.legal[0]

    calls = []
    with pytest.raises(simdom.Interrupted) as stop:
        simdom.simulate(bots=impatient, matches=10**6, seed=1, jobs=1)
    assert "Stopped early" in repr(stop.value.result)


def test_a_worker_that_dies_is_a_clear_error():
    with pytest.raises(simdom.SimdomError, match="worker process died"):
        simdom.simulate(bots=lambda view, rng: os._exit(1), matches=100, jobs=2)


def is_alive(process):
    """An orphan that has ended stays a zombie where nothing reaps it, as in many containers."""
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_workers_do_not_outlive_a_killed_parent(tmp_path, start):
    process = start("-m", "simdom", "run", "--matches", "1e11", "--jobs", 2, "--out", tmp_path)
    wait_until(lambda: stored(tmp_path) > 10_000, process)
    workers = psutil.Process(process.pid).children()
    process.kill()
    deadline = time.monotonic() + 15
    while (left := list(filter(is_alive, workers))) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert workers
    assert left == []
