import tempfile

import pytest

from simdom.compiled import cache


@pytest.fixture
def package(tmp_path, monkeypatch):
    """A stand-in package, with the module's memory of files and folders wiped before each look-up."""
    monkeypatch.setattr(cache, "_PACKAGE", tmp_path)
    for name in ("cache_directory", "_source", "_writable_root"):
        monkeypatch.setattr(cache, name, getattr(cache, name).__wrapped__)
    monkeypatch.setenv("SIMDOM_CACHE_DIR", str(tmp_path / "cache"))
    (tmp_path / "kernel.py").write_text("from simdom.rule import legal\n")
    (tmp_path / "rule.py").write_text("from simdom.constants import SUITS\n")
    (tmp_path / "constants.py").write_text("SUITS = 7\n")
    return tmp_path


def test_a_change_to_anything_imported_gives_a_fresh_cache(package):
    before = cache.cache_directory(package / "kernel.py")
    (package / "unrelated.py").write_text("SUITS = 10\n")
    assert cache.cache_directory(package / "kernel.py") == before
    (package / "constants.py").write_text("SUITS = 10\n")
    assert cache.cache_directory(package / "kernel.py") != before


def test_a_temporary_cache_that_others_can_write_is_not_used(package, monkeypatch):
    monkeypatch.setenv("SIMDOM_CACHE_DIR", str(package / "rule.py" / "cache"))
    monkeypatch.setattr(tempfile, "tempdir", str(package))
    fallback = cache.cache_directory(package / "kernel.py").parent
    assert fallback.parent == package
    fallback.chmod(0o777)
    assert cache.cache_directory(package / "kernel.py") is None
