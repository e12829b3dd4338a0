"""Ctrl-C, made safe: never lost inside a library, and never in the middle of keeping a result."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class Interrupts:
    def __init__(self) -> None:
        self.seen = self._held = False

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Ctrl-C ends the block quietly, and sets `seen`. A program's own handler is left alone."""
        is_main = threading.current_thread() is threading.main_thread()
        replaces = is_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler
        if replaces:
            signal.signal(signal.SIGINT, self._on_signal)
        try:
            yield
        except KeyboardInterrupt:
            self.seen = True
        except Exception:
            if not self.seen:  # Numba and joblib can turn the interrupt into an error of their own
                raise
        finally:
            if replaces:
                signal.signal(signal.SIGINT, signal.default_int_handler)

    @contextmanager
    def held(self) -> Iterator[None]:
        self._held = True
        try:
            yield
        finally:
            self._held = False
        if self.seen:
            raise KeyboardInterrupt

    def _on_signal(self, *_: object) -> None:
        self.seen = True
        if not self._held:
            raise KeyboardInterrupt
