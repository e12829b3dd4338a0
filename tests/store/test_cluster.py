"""A real Dask cluster of separate processes, on loopback."""

import os
import socket

import pytest
from distributed import Client, LocalCluster

import simdom
from simdom import SimdomError
from simdom.runs.execute import cluster, schedule, task, worker


@pytest.fixture
def client():
    local = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 100}
    limits = {"n_workers": 2, "threads_per_worker": 1, "scheduler_kwargs": {"allowed_failures": 1}}
    with LocalCluster(**local, **limits) as workers, Client(workers, set_as_default=False) as own:
        yield own


def test_the_result_is_the_same_even_if_a_worker_is_killed(client, tmp_path, monkeypatch):
    asked, cut = {"bots": "heavy", "matches": 6000, "seed": 1, "keep": "deals"}, schedule.Pace.cut
    right, victim = simdom.simulate(**asked), next(iter(client.run(os.getpid).values()))

    def cut_and_kill(pace, matches, workers):
        for number, span in enumerate(cut(pace, matches, workers)):
            if number == 12:
                os.kill(victim, 9)
            yield span

    monkeypatch.setattr(schedule.Pace, "size", 200)
    monkeypatch.setattr(schedule.Pace, "cut", cut_and_kill)
    found = simdom.simulate(**asked, client=client.scheduler.address, out=tmp_path)
    assert found.to_dict() == right.to_dict()
    assert found.deals.equals(right.deals)
    assert victim not in client.run(os.getpid).values()


def test_what_goes_wrong_on_workers_is_named(client, monkeypatch):
    with pytest.raises(SimdomError, match=r"(?s)raised ZeroDivisionError.*simdom replay --seed"):
        simdom.simulate(bots=lambda view, rng: 1 / 0, matches=10, client=client)
    own = worker.versions()
    for name in own:
        with monkeypatch.context() as patch:
            patch.setattr(worker, "versions", lambda name=name: own | {name: "2.7"})
            with pytest.raises(SimdomError, match=rf"has {name} {own[name]}, not 2\.7"):
                simdom.simulate(matches=10, client=client)
    with monkeypatch.context() as patch:
        patch.setattr(task.Task, "__reduce__", lambda _: (open, ("nowhere/at/all",)))
        with pytest.raises(SimdomError, match=r"The worker \S+ failed with FileNotFoundError"):
            simdom.simulate(matches=10, client=client)
    with pytest.raises(SimdomError, match="killed every worker"):
        simdom.simulate(bots=lambda view, rng: os._exit(1), matches=1, client=client)


def test_a_cluster_without_workers_or_a_scheduler_is_given_up_on(monkeypatch, simdom_command):
    monkeypatch.setattr(cluster, "SECONDS_WITHOUT_WORKERS", 1)
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 1)
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as empty:
        assert "no workers" in simdom_command("run", "--scheduler", empty.scheduler_address).err
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        done = simdom_command("run", "--scheduler", f"tcp://127.0.0.1:{unused.getsockname()[1]}")
    assert done.code == 2
    assert "No Dask scheduler answers" in done.err


def test_a_scheduler_that_goes_away_is_a_clear_error(start, tmp_path, monkeypatch):
    file, cut = tmp_path / "scheduler.json", schedule.Pace.cut
    on_loopback = (
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
        "--scheduler-file",
        file,
    )
    scheduler = start("-m", "dask", "scheduler", "--port", 0, *on_loopback)
    start("-m", "dask", "worker", "--nthreads", 1, "--no-nanny", *on_loopback)

    def cut_and_kill(pace, matches, workers):
        for number, span in enumerate(cut(pace, matches, workers)):
            if number == 5:
                scheduler.kill()
            yield span

    monkeypatch.setattr(schedule.Pace, "size", 1000)
    monkeypatch.setattr(schedule.Pace, "cut", cut_and_kill)
    with Client(scheduler_file=str(file), set_as_default=False, timeout=60) as finder:
        address = finder.scheduler.address
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 2)
    with pytest.raises(SimdomError, match="scheduler was lost"):
        simdom.simulate(bots="heavy", matches=10**7, client=address)
