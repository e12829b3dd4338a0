"""The notes that a terminal would print, caught for the page."""

import logging
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from simdom.language import Language, Remark


@contextmanager
def remarks() -> Iterator[list[Remark | str]]:
    """All that this thread logs inside the block. Other threads are serving other people."""
    said, thread, logger = list[Remark | str](), threading.get_ident(), logging.getLogger("simdom")

    class Keeper(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            if record.thread == thread:
                said.append(record.msg if isinstance(record.msg, Remark) else record.getMessage())

    logger.addHandler(keeper := Keeper())
    try:
        yield said
    finally:
        logger.removeHandler(keeper)


def in_words(said: Iterable[Remark | str], say: Language) -> list[str]:
    """Each once."""
    words = (own.in_words(say) if isinstance(own, Remark) else say.translated(own) for own in said)
    return [*dict.fromkeys(map(str, words))]
