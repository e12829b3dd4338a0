"""Compiled kernels on disk. The cache only saves time, so whatever goes wrong with it, the work goes on.

Numba's own cache trusts its files, though a power cut can leave them empty, raises when a write fails, and
falls back on the package's directory. This one keeps each compiled form in one file with a checksum.
"""

import hashlib
import logging
import pickle
import sys
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

from simdom.disk import write_whole

_CHECKSUM_BYTES = hashlib.sha256().digest_size


class KernelCache(NullCache):
    """For one kernel, whose `name` no other in `directory` has."""

    def __init__(self, directory: Path, name: str) -> None:
        self._directory, self._name = directory, name

    def load_overload(self, signature: Any, context: Any) -> Any:
        """None has it compiled, and saved over whatever was there."""
        try:
            data = self._path(signature, context.codegen()).read_bytes()
        except OSError:
            return None
        checksum, code = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
        if hashlib.sha256(code).digest() != checksum:
            return None
        rtsys.initialize(context)  # Numba's own cache loads its whole compiler too, at a sixth of a second
        return CompileResult._rebuild(context, *pickle.loads(code))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:  # addresses that mean nothing in another process
            return
        path, code = self._path(signature, compiled.codegen), dumps(compiled._reduce())
        try:
            write_whole(path, hashlib.sha256(code).digest() + code)
        except OSError as error:
            _note_once(self._directory.parent, error.strerror)

    def _path(self, signature: Any, codegen: Any) -> Path:
        built_for = self._name, str(signature), codegen.magic_tuple(), numba.__version__, sys.version
        return (
            self._directory
            / f"{self._name[:60]}-{hashlib.sha256(repr(built_for).encode()).hexdigest()[:16]}.nbc"
        )


@cache
def _note_once(root: Path, reason: str | None) -> None:
    logging.getLogger("simdom").warning(
        "Compiled code cannot be kept in %s (%s), so it will be compiled again next time. "
        "Make room there, or set SIMDOM_CACHE_DIR.",
        root,
        reason,
    )
