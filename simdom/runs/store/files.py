"""Writing so that a crash leaves the old file or the new, and one writer at a time."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from simdom.disk import write_whole
from simdom.errors import SimdomError
from simdom.files import explaining_os_errors, shown

LOCK = "_lock"


def write_durably(path: Path, data: bytes) -> None:
    with explaining(path):
        path.parent.mkdir(exist_ok=True)  # fails if the run's directory has gone, with its earlier parts
        write_whole(path, data, durable=True)


def explaining(path: Path) -> AbstractContextManager[None]:
    advice = "\nWhat was stored before is intact. Once that is put right, the same command goes on."
    return explaining_os_errors(f"{shown(path)} cannot be written", advice)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system drops the lock when its holder dies, so none is ever left behind."""
    import filelock  # slow to import, and most runs store nothing

    lock = filelock.FileLock(folder / LOCK)
    with explaining(folder):
        if folder.exists() and not folder.is_dir():
            raise SimdomError(f"{shown(folder)} is a file. Name a directory for the run.")
        folder.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(timeout=0)
        except filelock.Timeout:
            raise SimdomError(
                f"Another simdom process is writing to {shown(folder)}. Wait for it, or use another folder."
            ) from None
    try:
        yield
    finally:
        lock.release()
