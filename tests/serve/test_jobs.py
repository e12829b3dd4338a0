"""The queue, with a worker that says only what a test makes it say, and then with the real one."""

import os
import pickle
import time
from contextlib import closing
from unittest.mock import MagicMock

import pytest

import simdom
from simdom.serve import jobs as queue
from simdom.serve.jobs import AT_WORK, Jobs, Visitor


class Puppet(MagicMock):
    def start(self):
        reading, self.writing = os.pipe()
        self.stdout = os.fdopen(reading, "rb")
        self.kill.side_effect = lambda: self.kill.call_count == 1 and os.close(self.writing)
        self.__exit__.side_effect = lambda *_: self.stdout.close()
        return self

    def says(self, state):
        os.write(self.writing, pickle.dumps({"state": state}))


@pytest.fixture
def workers(monkeypatch):
    started = []
    monkeypatch.setattr(queue, "_new_worker", lambda: started.append(Puppet().start()) or started[-1])
    return started


@pytest.fixture
def jobs(workers):
    with closing(Jobs()) as jobs:
        yield jobs


def until(is_so):
    while not is_so():
        time.sleep(0.005)


def ask(jobs, owner=None):
    return jobs.submit("card", {}, owner)


def test_no_browser_and_no_device_can_fill_the_queue(jobs):
    assert [bool(ask(jobs, Visitor("phone", "a"))) for _ in range(3)] == [True, True, False]
    assert [bool(ask(jobs, Visitor("phone", own))) for own in "bcd"] == [True, True, False]
    assert [bool(ask(jobs, Visitor(own, own))) for own in "uvwxyz"] == [True] * 5 + [False]


def test_cancelling_does_not_interrupt_the_compiling(jobs, workers):
    job = ask(jobs)
    workers[0].says("compiling")
    until(lambda: job.state == "compiling")
    jobs.stop(job)
    assert (job.state, workers[0].kill.called, workers[0].stdin.write.called) == ("cancelled", False, False)


def test_a_job_that_nobody_asks_after_gives_way_only_to_another(jobs, workers):
    workers[0].says("ready")
    first = ask(jobs)
    first.heard -= 2 * queue.UNHEARD_SECONDS
    until(lambda: first.state == "playing")
    second = ask(jobs)
    second.heard = first.heard
    until(lambda: first.state == "abandoned")
    workers[0].says("ready")
    until(lambda: second.state != "waiting")
    assert second.state == "playing"


def test_a_worker_that_takes_too_long_and_does_not_stop_is_replaced(jobs, workers, monkeypatch):
    monkeypatch.setattr(queue, "LONGEST_SECONDS", 0)
    monkeypatch.setattr(queue, "GRACE_SECONDS", 0)
    first, second = ask(jobs), ask(jobs)
    workers[0].says("ready")
    until(lambda: second.state == "starting")
    assert (first.state, len(workers)) == ("too_long", 2)


def test_a_worker_that_cannot_start_fails_its_job_and_is_not_started_for_ever(jobs, workers):
    job = ask(jobs)
    workers[0].kill()
    until(lambda: job.state not in AT_WORK)
    assert (job.state, len(workers)) == ("failed", 1)


def test_the_real_worker_gives_a_job_up_and_says_why_another_failed(monkeypatch):
    monkeypatch.setattr(queue, "GRACE_SECONDS", 600)
    with closing(Jobs()) as jobs:
        endless = jobs.submit("card", {"variants": simdom.Rules(), "matches": 10**9, "method": "play"}, None)
        until(lambda: endless.state not in ("starting", "compiling"))
        jobs.stop(endless)
        refused = jobs.submit("card", {"bots": "hevy"}, None)
        until(lambda: refused.state not in AT_WORK)
    assert (endless.state, refused.state) == ("cancelled", "failed")
    assert 'Did you mean "heavy"?' in refused.notes["en"][0]
