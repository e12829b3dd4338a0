"""The real server, on a free port."""

import signal
import subprocess
import sys
from contextlib import contextmanager

SECOND_HOST, HAS_SECOND_HOST = "127.0.0.2", sys.platform != "darwin"


@contextmanager
def serving(*flags, port=0, **options):
    command = [sys.executable, "-m", "simdom", "serve", "--port", str(port), "--no-browser", *flags]
    if sys.platform != "win32":  # tests that run in the background inherit an ignored Ctrl-C
        options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as server:
        try:
            yield server.stdout.readline().split()[-1], server
        finally:
            server.send_signal(signal.SIGTERM if sys.platform == "win32" else signal.SIGINT)
