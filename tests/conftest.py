import gc
import json
from dataclasses import dataclass

import pytest

from simdom.cli.app import main
from simdom.report.charts.canvas import Chart

# Compiling and drawing make millions of objects, and by default the collector walks them again and again.
gc.set_threshold(100_000, 50, 100)


def pytest_collection_finish():
    gc.freeze()  # nor need it walk all that has been imported


@dataclass
class Finished:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def simdom_command(capsys):
    """Runs the command line in this process."""

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Finished(stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def blank_charts(monkeypatch):
    """For a test that looks at no image. Charts are still built, but not rendered, which takes most time."""

    def files(chart, formats, maker=None):
        chart()
        return dict.fromkeys(formats, b"")

    monkeypatch.setattr(Chart, "files", files)
