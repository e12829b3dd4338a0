"""Make a release's fixtures from a checkout of its commit: `python tests/release/make_fixtures.py CHECKOUT`.

They record what users already have, so they are never made again to get a test to pass.
"""

import gzip
import hashlib
import io
import json
import os
import shutil
import sys
import tempfile
from contextlib import chdir, redirect_stdout
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest

HERE = Path(__file__).resolve().parent
RELEASE_OF_SOURCE = {"bbdd9a62d28a48df": "1c101c1", "35a9d2d279d46510": "578765f"}


def source_digest(checkout):
    files = (path for path in (checkout / "simdom").rglob("*") if path.suffix in (".py", ".toml", ".json"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(files))).hexdigest()[:16]


def write_into(folder, name, data):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    if not isinstance(data, bytes):
        data = json.dumps(data, indent=1).encode() + b"\n"
    path.write_bytes(gzip.compress(data, mtime=0) if name.endswith(".gz") else data)


def make(checkout, release):
    sys.path.insert(0, str(checkout))
    import simdom
    from simdom.cli.app import main

    sys.path.insert(0, str(HERE.parents[1]))  # these tests, and not the checkout's own
    from tests.release import (
        test_flags,
        test_frames,
        test_json,
        test_page,
        test_playthroughs,
        test_reports,
        test_rules,
        test_signatures,
        test_values,
    )
    from tests.release.pins import FIRST, FIXTURES
    from tests.release.samples import sample
    from tests.release.stores import STORES

    def command(*arguments):
        with redirect_stdout(io.StringIO()) as out, pytest.raises(SystemExit) as stop:
            main(list(arguments))
        return SimpleNamespace(code=stop.value.code or 0, json=json.loads(out.getvalue()))

    assert Path(simdom.__file__).is_relative_to(checkout)
    if FIXTURES[release].exists():
        sys.exit("The fixtures exist, and are never overwritten.")
    write, stores = partial(write_into, FIXTURES[release]), STORES[release]
    write("signatures.json", test_signatures.observe(release))
    write("flags.json", test_flags.observe(release))
    write("rules.json", test_rules.observe(release))
    write("values.json.gz", test_values.observe(release))
    write("frames.json.gz", test_frames.observe(release))
    write("json.json.gz", test_json.observe(release, command))
    write("playthroughs.json", test_playthroughs.observe(release))
    write("extended.json.gz", {name: store.play(store.larger).to_dict() for name, store in stores.items()})
    if release != FIRST:
        write("page.json.gz", test_page.observe())

    for name, store in stores.items():
        for size in store.sizes:
            result = store.play(size, name)
        if name == "tournament":
            result.report(name, compact=True)
        shutil.copytree(name, FIXTURES[release] / "stored" / name)
        result.report(Path("reports", name), compact=True)
    for name in test_reports.SAMPLED[release]:
        sample(name).report(Path("reports", name), compact=test_reports.is_compact(name))
    for name, line in test_reports.COMMANDED[release].items():
        command(*line.split(), "--out", name, "--json")
        command("report", name, "--out", f"reports/{name}", "--compact", "--json")
    reports = sorted(Path("reports").iterdir())
    for report in reports:
        write(f"results/{report.name}.json.gz", (report / "results.json").read_bytes())
    write("reports.json.gz", {report.name: test_reports.contents(report) for report in reports})


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    checkout = Path(sys.argv[1]).resolve()
    release = RELEASE_OF_SOURCE.get(source_digest(checkout))
    if release is None:
        sys.exit(f"{checkout} does not hold the source of {' or '.join(RELEASE_OF_SOURCE.values())}.")
    os.environ["PYTHONPATH"] = str(checkout)  # for the page's server
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        shutil.copytree(HERE / "inputs", ".", dirs_exist_ok=True)
        make(checkout, release)
