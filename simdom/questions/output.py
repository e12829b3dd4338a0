"""Results go to stdout, and notes to stderr."""

import json
import logging
import sys
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, TypeVar

from simdom.errors import SimdomError
from simdom.files import is_file, shown
from simdom.language import Language, Remark
from simdom.questions.streams import printing_to_stderr

if TYPE_CHECKING:
    from rich.console import RenderableType

    from simdom.questions.result import Result

AnyResult = TypeVar("AnyResult", bound="Result")

INTERRUPTED = 130
_RESUME = "Stopped. What was played is stored: run the same command again to go on."
_START_AGAIN = "Stopped. To play it all, run it again with the same --seed."
_NEXT_TIME = " With --out DIR, a run can be resumed."
_WIDTH_IN_A_FILE = 120


def print_json(document: object) -> None:
    print(json.dumps(document, indent=2, allow_nan=False))


def print_view(view: "RenderableType") -> None:
    from rich.console import Console

    width = None if sys.stdout.isatty() else _WIDTH_IN_A_FILE
    Console(width=width, markup=False, emoji=False, highlight=False).print(view, crop=False)


def print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        print(f"note: {note}", file=sys.stderr)


def print_result(result: "Result", as_json: bool | None, lang: str, in_full: bool = False) -> None:
    """With `as_json` None it prints nothing: the result is part of a larger JSON document."""
    if as_json:
        print_json(result.to_dict())
    elif as_json is not None:
        print_view(result._view(lang, in_full))


def compiling() -> AbstractContextManager[None]:
    """For a command with no progress bar: says so if the wait is for compiling."""
    from simdom.compiled import on_compiling
    from simdom.runs.execute.progress import COMPILING

    return on_compiling(lambda: print(COMPILING, file=sys.stderr))


def play_and_print(
    play: Callable[[], AnyResult],
    as_json: bool | None,
    lang: str,
    out: str | None,
    compact: bool = False,
    stores: bool = True,
    in_full: bool = False,
) -> AnyResult:
    """What every command that simulates does: print the result, even after Ctrl-C, and write its report."""
    from simdom.questions.result import Interrupted
    from simdom.report.formats.folder import check_folder

    check_folder(out, is_page_allowed=not stores)
    if not stores:
        check_no_stored_run(out)
    try:
        with printing_to_stderr():
            result = play()
    except KeyboardInterrupt as stop:
        if isinstance(stop, Interrupted):
            print_result(stop.result, as_json, lang, in_full)
        print_notes([_RESUME if out and stores else _START_AGAIN + _NEXT_TIME * stores])
        raise SystemExit(INTERRUPTED) from None
    print_result(result, as_json, lang, in_full)
    write_report(result, out, lang, compact)
    return result


def check_no_stored_run(out: str | None) -> None:
    """For a command that writes only a report, which would take the place of the run's own."""
    if out is not None and holds_stored_run(out):
        raise SimdomError(
            f"{shown(out)} holds a stored run, whose report this would replace. Choose another directory."
        )


def holds_stored_run(folder: str) -> bool:
    from simdom.report.formats.folder import as_path
    from simdom.runs.store.manifest import MANIFEST

    return is_file(as_path(folder) / MANIFEST)


def write_report(result: "Result", out: str | None, lang: str, compact: bool = False) -> None:
    if out is not None:
        print_notes([f"The report is in {shown(result.report(out, lang=lang, compact=compact))}"])


class NoteHandler(logging.Handler):
    """Prints what the API logs, each note once. A `Remark` is said in the command's language."""

    def __init__(self) -> None:
        super().__init__()
        self.language, self._said = Language(), set[str]()

    def emit(self, record: logging.LogRecord) -> None:
        note = record.msg.in_words(self.language) if isinstance(record.msg, Remark) else record.getMessage()
        print_notes({note} - self._said)
        self._said.add(note)


def log_notes_in(lang: str) -> None:
    language = Language(lang)
    for handler in logging.getLogger("simdom").handlers:
        if isinstance(handler, NoteHandler):
            handler.language = language
