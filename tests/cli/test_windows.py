"""What differs on Windows, imitated. `tools/try_on_windows` tries it under Wine."""

import errno
import io
import mimetypes
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from simdom.cli.app import main
from simdom.cli.wildcards import typed_arguments
from simdom.questions.streams import forgiving_stdout
from simdom.serve import jobs
from simdom.serve.app import create_app


@pytest.mark.parametrize(
    ("encoding", "expected"),
    [
        ("cp1252", r"^v ? -2 ±1 “Peña” \u0627"),
        ("ascii", r'^v ? -2 +-1 "Pe\xf1a" \u0627'),
        ("utf-8", "▲▼ ? −2 ±1 “Peña” ا"),
    ],
)
def test_a_mark_that_the_encoding_lacks_is_never_a_question_mark(encoding, expected, monkeypatch):
    monkeypatch.setattr(sys, "stdout", pipe := io.TextIOWrapper(io.BytesIO(), encoding))
    with forgiving_stdout():
        print("▲▼ ? −2 ±1 “Peña” ا", end="")
    assert pipe.buffer.getvalue().decode(encoding) == expected


@pytest.mark.parametrize(("platform", "code"), [("win32", 0), ("linux", 2)])
def test_an_invalid_argument_is_a_closed_pipe_only_on_windows(platform, code, monkeypatch):
    class Closed(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys, "stdout", Closed())
    monkeypatch.setattr("simdom.questions.streams.sys", Mock(wraps=sys, platform=platform, stdout=sys.stdout))
    with pytest.raises(SystemExit) as stop:
        main(["--version"])
    assert stop.value.code == code


def test_only_wildcards_for_files_are_expanded(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("club").mkdir()
    for file in (files := [str(Path("club", name)) for name in ("a.toml", "b.toml")]):
        Path(file).touch()
    texts = ["*", "clu?", "~", "~Tigres", "$PATH", "%PATH%", "none*.toml"]
    monkeypatch.setattr(sys, "argv", ["simdom", "club/*.toml", "club/*", *texts])
    monkeypatch.setattr(sys, "platform", "win32")
    assert typed_arguments() == [*files, *files, *texts]
    monkeypatch.setattr(sys, "platform", "linux")
    assert typed_arguments() == sys.argv[1:]


def test_the_page_does_not_trust_the_systems_file_types():
    kinds = {"main.js": "text/javascript", "page.css": "text/css", "tile.svg": "image/svg+xml"}
    for name in kinds:
        mimetypes.add_type("text/plain", Path(name).suffix)
    client = create_app(Mock()).test_client()
    assert {name: client.head(f"/static/{name}").mimetype for name in kinds} == kinds


def test_the_pages_worker_is_out_of_reach_of_ctrl_c(monkeypatch):
    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0x200, raising=False)
    monkeypatch.setattr(subprocess, "Popen", start := Mock())
    jobs._new_worker()
    assert start.call_args.kwargs["creationflags"] == 0x200
