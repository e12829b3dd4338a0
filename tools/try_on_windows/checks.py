"""What a user does in cmd: `python checks.py CLONE [CHECK]...`, in a Windows Python that has simdom.

Everything plays with one job, since joblib's processes hang under Wine.
"""

import ctypes
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
import traceback
from contextlib import chdir
from pathlib import Path
from urllib.request import urlopen

CLONE = Path(sys.argv[1]).absolute()
SMALL = "--bots heavy --seed 1 --jobs 1"


def cmd(line: str, code: int = 0) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(line, shell=True, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert done.returncode == code, f"{line}\nexits {done.returncode}:\n{done.stdout}{done.stderr}"
    return done


def run() -> None:
    assert json.loads(cmd("simdom run mexico --matches 5000 --jobs 1 --json").stdout)["matches"] == 5000


def card_pasted_back() -> None:
    names = '--name= --name "~Peña & Pepe\'s club, who play on Saturdays and on every holiday of the year"'
    first = cmd(f"simdom card mexico mexico,target=150 {names} --matches 2000 --seed 1 --jobs 1").stdout
    assert first.splitlines()[-1].count(names) == 1, first
    assert cmd(first.splitlines()[-1] + " --jobs 1").stdout == first
    assert Path("dominoes-card.png").read_bytes() == Path("dominoes-card-2.png").read_bytes()


def report_pasted_back() -> None:
    measures = '--measure "big = points >50" --measure "odd = points != 0"'
    first = cmd(f"simdom run {measures} --matches 100 {SMALL} --json --out report").stdout
    lines = Path("report/README.md").read_text("utf-8").splitlines()
    (line,) = (own for own in lines if own.startswith("simdom run"))
    assert cmd(line + " --jobs 1 --json").stdout == first
    assert [path.name for path in Path().iterdir()] == ["report"]


def stored_run_extended() -> None:
    line = f"simdom run mexico --keep deals {SMALL} --json"
    cmd(f"{line} --matches 1000 --out stored")
    extended = cmd(f"{line} --matches 3000 --out stored")
    assert "already holds 1,000" in extended.stderr
    assert extended.stdout == cmd(f"{line} --matches 3000").stdout


def manifest_held_open() -> None:
    line = f"simdom run {SMALL} --out stored --matches"
    cmd(f"{line} 10")
    with Path("stored/_manifest.json").open() as reader:
        assert "_manifest.json is open in another program" in cmd(f"{line} 20", code=2).stderr

        def let_go_once_refused() -> None:
            while not any(Path("stored").glob("._manifest*")):
                time.sleep(0.05)
            time.sleep(0.5)
            reader.close()

        threading.Thread(target=let_go_once_refused, daemon=True).start()
        cmd(f"{line} 20")


def pipes() -> None:
    assert "^ v: more or less" in cmd(f"simdom compare mexico mexico,target=200 --matches 500 {SMALL}").stdout
    reader, writer = os.pipe()
    os.close(reader)
    assert subprocess.call("simdom rules", stdout=writer) == 0


def page() -> None:
    """It takes a console of its own, so that its Ctrl-C reaches nothing else."""
    kernel = ctypes.windll.kernel32
    kernel.FreeConsole()
    assert kernel.AllocConsole()
    signal.signal(signal.SIGINT, lambda *_: None)
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    for seconds in (1, 2, 3):  # a worker that Ctrl-C reaches is sometimes ended before it can complain
        with subprocess.Popen("simdom serve --port 0 --no-browser", text=True, **streams) as server:
            try:
                script = urlopen(server.stdout.readline().split()[-1] + "static/main.js")
                time.sleep(seconds)
                kernel.GenerateConsoleCtrlEvent(signal.CTRL_C_EVENT, 0)
                notes = server.communicate(timeout=60)[1]
            finally:
                server.kill()
        assert script.headers.get_content_type() == "text/javascript"
        assert (server.returncode, "Traceback" in notes) == (130, False), notes


def first_commands() -> None:
    with chdir(CLONE):
        line = f'run mexico,tie=blocker --measure "big = points > 50" --matches 100 {SMALL} --json'
        first, second = cmd(rf"bin\simdom {line}"), cmd(rf"bin\simdom {line}")
        assert first.stdout == second.stdout == cmd(f"simdom {line}").stdout
        assert second.stderr == ""
        cmd(r"bin\simdom run nowhere", code=2)
        cmd(r"bin\test --numprocesses 0 tests/test_shell.py tests/test_disk.py tests/cli/test_windows.py")


def passes(name: str) -> bool:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, chdir(folder):
        try:
            CHECKS[name]()
        except Exception:
            print(f"FAILED {name}\n{traceback.format_exc()}", flush=True)
            return False
    print(f"ok     {name}", flush=True)
    return True


CHECKS = {
    check.__name__: check
    for check in (
        *(run, card_pasted_back, report_pasted_back, stored_run_extended),
        *(manifest_held_open, pipes, first_commands, page),
    )
}

if __name__ == "__main__":
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    sys.exit(sum(not passes(name) for name in sys.argv[2:] or CHECKS))
