"""Writing a file whole, so that a reader or a crash finds the old one or the new."""

import errno
import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

DRAFT_SUFFIX = ".simdom-draft"
_PAUSES = (0.01, 0.04, 0.15, 0.3, 0.5, 1, 1)  # seconds


def write_whole(path: Path, data: bytes, durable: bool = False) -> None:
    """A `durable` file also survives a power cut, and takes longer to write."""
    # The dot hides the draft from readers of a dataset, and the random part keeps two writers apart.
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}{DRAFT_SUFFIX}")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with draft.open("wb") as stream:
            stream.write(data)
            if durable:
                stream.flush()
                os.fsync(stream.fileno())
        _when_free(path, lambda: draft.replace(path))
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise


def remove(path: Path) -> None:
    _when_free(path, path.unlink)


def _when_free(path: Path, change: Callable[[], object]) -> None:
    """Windows refuses to replace or remove a file while any program, such as a virus scanner, has it open."""
    for pause in (0, *_PAUSES):
        time.sleep(pause)
        with suppress(PermissionError):
            change()
            return
    raise PermissionError(errno.EACCES, f"{path.name} is open in another program, or is read-only")
