import subprocess
import sys

import pytest


@pytest.fixture
def start():
    """Starts Python processes, and kills whichever are left."""
    started = []

    def run(*arguments, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        started.append(subprocess.Popen([sys.executable, *map(str, arguments)], **pipes | options))
        return started[-1]

    yield run
    for process in started:
        process.kill()
        process.communicate(timeout=30)
