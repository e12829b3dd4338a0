import errno
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from simdom.compiled import kernel, on_compiling
from simdom.compiled.speed import cache_directory as cache


@pytest.fixture
def package(tmp_path, monkeypatch):
    """A stand-in package, with the module's memory of files and folders wiped before each look-up."""
    monkeypatch.setattr(cache, "_PACKAGE", tmp_path)
    for name in ("directory_for", "_source", "_writable_root"):
        monkeypatch.setattr(cache, name, getattr(cache, name).__wrapped__)
    monkeypatch.setenv("SIMDOM_CACHE_DIR", str(tmp_path / "cache"))
    (tmp_path / "kernel.py").write_text("from simdom.rule import legal\n")
    (tmp_path / "rule.py").write_text("from simdom.constants import SUITS\n")
    (tmp_path / "constants.py").write_text("SUITS = 7\n")
    return tmp_path


def test_a_change_to_anything_imported_gives_a_fresh_cache(package):
    before = cache.directory_for(frozenset([package / "kernel.py"]))
    (package / "unrelated.py").write_text("SUITS = 10\n")
    assert cache.directory_for(frozenset([package / "kernel.py"])) == before
    (package / "constants.py").write_text("SUITS = 10\n")
    assert cache.directory_for(frozenset([package / "kernel.py"])) != before


def test_a_part_that_only_adds_speed_counts_though_it_is_imported_late(package):
    hook = package / "compiled" / "speed" / "hook.py"
    hook.parent.mkdir(parents=True)
    hook.write_text("WIDTH = 256\n")
    (package / "late.py").write_text("def options():\n    from simdom.compiled.speed.hook import WIDTH\n")
    before = cache.directory_for(frozenset([package / "late.py"]))
    hook.write_text("WIDTH = 512\n")
    assert cache.directory_for(frozenset([package / "late.py"])) != before


@pytest.mark.skipif(sys.platform == "win32", reason="there, each user has a temporary directory")
def test_a_temporary_cache_that_others_can_write_is_not_used(package, monkeypatch):
    monkeypatch.setenv("SIMDOM_CACHE_DIR", str(package / "rule.py" / "cache"))
    monkeypatch.setattr(tempfile, "tempdir", str(package))
    fallback = cache.directory_for(frozenset([package / "kernel.py"])).parent
    assert fallback.parent == package
    fallback.chmod(0o777)
    assert cache.directory_for(frozenset([package / "kernel.py"])) is None


def doubled(n):
    return 2 * n


def compiles():
    """Whether a new process would have to compile the kernel. Either way it must work."""
    announced = []
    with on_compiling(lambda: announced.append(True)):
        assert kernel(doubled)(21) == 42
    return bool(announced)


@pytest.fixture
def kept(tmp_path, monkeypatch):
    monkeypatch.setattr("simdom.compiled.speed.directory_for", lambda _: tmp_path / "kernels")
    return tmp_path / "kernels"


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:100], lambda data: data[:-900] + bytes(500) + data[-400:]],
    ids=["empty", "cut short", "zeroed"],
)
def test_a_damaged_file_is_compiled_again_and_mended(kept, damage):
    assert (compiles(), compiles()) == (True, False)
    (file,) = kept.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert (compiles(), compiles()) == (True, False)


def test_a_full_cache_is_noted_once_and_the_work_goes_on(kept, monkeypatch, caplog):
    def fail(path, mode="r", usual=Path.open, **options):
        if mode != "wb":
            return usual(path, mode, **options)
        path.touch()
        raise OSError(errno.EFBIG, "File too large")

    monkeypatch.setattr(Path, "open", fail)
    assert (compiles(), compiles()) == (True, True)
    assert caplog.text.count("File too large") == 1
    assert list(kept.iterdir()) == []


def test_a_cache_that_cannot_be_made_puts_nothing_beside_the_source(kept):
    kept.touch()
    assert compiles()
    assert list(Path(__file__).parent.rglob("*.nb[ci]")) == []


def test_playing_double_six_compiles_nothing_for_double_nine():
    program = (
        "import simdom; from simdom.compiled.families import family_of\n"
        "from simdom.tiles import DOUBLE_NINE_SET\n"
        "for rules in ('pernambuco', 'cuba'):\n"
        "    simdom.simulate(rules, 'random', matches=5, jobs=1).summary()\n"
        "    print(bool(family_of(DOUBLE_NINE_SET)._members))"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["False", "True"]
