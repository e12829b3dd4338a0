"""The process that answers questions, by calling the public functions. Pickles go in and out.

It reads a `(function, arguments)` for each job, and None to give the job up. It writes a dict for each
thing that happens, and one that says `ready` whenever it is free.
"""

import os
import pickle
import threading
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any

import simdom
from simdom.compiled import on_compiling
from simdom.errors import SimdomError
from simdom.language import LANGUAGES, Language
from simdom.serve.remarks import in_words, remarks


class _GivenUp(BaseException):
    pass


def main() -> None:
    # Private copies, so that no library can read or write among the pickles.
    orders, events = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    inbox = SimpleQueue[Any]()
    threading.Thread(target=_listen, args=(orders, inbox), daemon=True).start()

    def tell(**event: Any) -> None:
        pickle.dump(event, events)
        events.flush()

    def progress(done: float) -> None:
        if not inbox.empty():
            raise _GivenUp
        tell(state="playing", done=done)

    with on_compiling(lambda: tell(state="compiling")):
        _warm_up()
    tell(state="ready")
    while True:
        if order := inbox.get():
            with on_compiling(lambda: tell(state="compiling")), suppress(_GivenUp):
                tell(**_outcome(*order, progress=progress))
            tell(state="ready")


def _listen(orders: IO[bytes], inbox: SimpleQueue[Any]) -> None:
    """However the server ends, its worker does too."""
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            inbox.put(pickle.load(orders))
    os._exit(0)


def _warm_up() -> None:
    """Compiles what most questions need, while the first visitor is still reading the page."""
    today = simdom.Rules()
    variants = [today, today.replace(tie="blocker"), today.replace(capicua_bonus=25)]
    simdom.card(variants, method="chain", deals=2000, seed=0, jobs=1, progress=False)


def _outcome(function: str, arguments: dict[str, Any], **options: object) -> dict[str, Any]:
    """Its notes are in every language, since the one who asked may change theirs."""
    with remarks() as said:
        try:
            answer = getattr(simdom, function)(**arguments, **options)
            outcome = {"state": "done", "result": answer.to_dict()}
        except SimdomError as error:
            outcome, said[:] = {"state": "failed"}, error.args[:1]
    return outcome | {"notes": {code: in_words(said, Language(code)) for code in LANGUAGES}}


if __name__ == "__main__":
    main()
