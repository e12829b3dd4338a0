"""Where compiled kernels are kept between runs.

Numba notices a change to a kernel's own file, but not to a rule that was inlined from another. So the
directory is named after the source of the kernel's module and of every simdom module that it imports.
"""

import hashlib
import os
import re
import stat
import tempfile
from functools import cache
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parents[2]
# The parts of `speed` shape the code too, though they are imported inside functions.
_IMPORT = re.compile(rb"\n(?:from simdom\.| {4,8}from simdom\.(?=compiled\.speed))([\w.]+) import")


@cache
def directory_for(modules: frozenset[Path]) -> Path | None:
    """A directory for the kernels made from these source files, or `None` if they cannot be cached."""
    root = _writable_root()
    if root is None or not all(module.is_file() for module in modules):
        return None
    digest = hashlib.sha256()
    for path in sorted(_with_imports(modules)):
        digest.update(_source(path))
    return root / f"{max(modules).stem}-{digest.hexdigest()[:16]}"


@cache
def _source(path: Path) -> bytes:
    return path.read_bytes()


@cache
def _imported_by(module: Path) -> frozenset[Path]:
    return frozenset(map(_file_of, _IMPORT.findall(b"\n" + _source(module))))


@cache
def _file_of(name: bytes) -> Path:
    stem = _PACKAGE.joinpath(*name.decode().split("."))
    return stem / "__init__.py" if stem.is_dir() else stem.with_suffix(".py")


def _with_imports(modules: frozenset[Path]) -> frozenset[Path]:
    more = modules.union(*map(_imported_by, modules))
    return modules if more == modules else _with_imports(more)


@cache
def _writable_root() -> Path | None:
    usual = Path(os.environ.get("SIMDOM_CACHE_DIR") or platformdirs.user_cache_path("simdom"))
    if _is_writable(usual):
        return usual
    try:
        user = os.getuid() if hasattr(os, "getuid") else None
        temporary = Path(tempfile.gettempdir()) / f"simdom-cache-{user}"
    except FileNotFoundError:
        return None
    return temporary if _is_writable(temporary) and _is_private(temporary, user) else None


def _is_writable(directory: Path) -> bool:
    try:
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=directory).close()
    except OSError:
        return False
    return True


def _is_private(directory: Path, user: int | None) -> bool:
    """The cache holds machine code, so in a shared place it must be this user's alone."""
    status = directory.lstat()
    return user is None or (status.st_uid == user and not status.st_mode & (stat.S_IWGRP | stat.S_IWOTH))
