"""Stdout and stderr: a failure to write never stops the work, and a bot cannot spoil a result."""

import codecs
import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import TextIO

from simdom.errors import SimdomError

_STDOUT, _STDERR = 1, 2
_IN_ASCII = {"▲": "^", "▼": "v", "±": "+-", "−": "-", "–": "-", "…": "...", "“": '"', "”": '"', "’": "'"}


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    """ASCII for a sign that the stream's encoding lacks. Never "?", which marks too small a sample."""
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start]
    return _IN_ASCII.get(lacking) or ascii(lacking)[1:-1], error.start + 1


codecs.register_error("simdom.spell_out", _spell_out)


class _Forgiving(io.TextIOBase):
    """Writes through until that fails, and then keeps the `failure` and drops the rest."""

    def __init__(self, stream: TextIO | None) -> None:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="simdom.spell_out")
        self._stream = stream
        self.failure = None if stream else OSError(errno.EBADF, "it is closed")

    @property
    def encoding(self) -> str:  # type: ignore[override]
        return getattr(self._stream, "encoding", None) or "utf-8"

    def isatty(self) -> bool:
        return bool(self._stream and self._stream.isatty())

    def fileno(self) -> int:
        return self._stream.fileno() if self._stream else super().fileno()

    def write(self, text: str) -> int:
        if self._stream and not self.failure:
            try:
                self._stream.write(text)
                self._stream.flush()
            except OSError as error:
                self.failure = error
                # Python would try what is left in the buffer again as it exits, and complain.
                with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
                    os.dup2(nowhere.fileno(), self.fileno())
        return len(text)


def forgiving_stderr() -> AbstractContextManager[object]:
    return redirect_stderr(_Forgiving(sys.stderr))


@contextmanager
def forgiving_stdout() -> Iterator[None]:
    """A failure to write is raised once the work is done, unless a reader such as `head` closed the pipe."""
    stdout = _Forgiving(sys.stdout)
    try:
        with redirect_stdout(stdout):
            yield
    except SystemExit as stop:
        if stop.code or not stdout.failure or _is_closed_pipe(stdout.failure):
            raise
        raise SimdomError(f"The output cannot be written: {stdout.failure.strerror}.") from None


def _is_closed_pipe(error: OSError) -> bool:
    return error.errno == errno.EPIPE or (sys.platform == "win32" and error.errno == errno.EINVAL)


@contextmanager
def printing_to_stderr() -> Iterator[None]:
    """Around a user's code. Swapping the descriptor too reaches the worker processes that start inside."""
    try:
        saved = os.dup(_STDOUT)
    except OSError:
        saved = None
    try:
        with suppress(OSError):
            os.dup2(_STDERR, _STDOUT)
        with redirect_stdout(sys.stderr):
            yield
    finally:
        if saved is not None:
            os.dup2(saved, _STDOUT)
            os.close(saved)
