import subprocess

import pytest

from simdom.runs.execute import head_start
from tests.marks import slow


@pytest.mark.parametrize("tile_set", ["double_six", slow("double_nine")])
def test_the_process_that_compiles_ahead_runs_to_its_end_and_starts_once(monkeypatch, tile_set):
    started, start = [], subprocess.Popen
    monkeypatch.setattr(head_start.os, "cpu_count", lambda: 2)
    monkeypatch.setattr(
        subprocess, "Popen", lambda *args, **keys: started.append(start(*args, **keys)) or started[0]
    )
    head_start.compile_ahead.cache_clear()
    head_start.compile_ahead(tile_set)
    head_start.compile_ahead(tile_set)
    assert [helper.wait() for helper in started] == [0]
