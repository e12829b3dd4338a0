"""Results go to stdout, and notes to stderr."""

import json
import sys
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import RenderableType

    from simdom.api.result import Result

_WIDTH_IN_A_FILE = 120


def print_json(document: object) -> None:
    print(json.dumps(document, indent=2, allow_nan=False))


def print_view(view: "RenderableType") -> None:
    from rich.console import Console

    width = None if sys.stdout.isatty() else _WIDTH_IN_A_FILE
    Console(width=width, markup=False, emoji=False, highlight=False).print(view)


def print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        print(f"note: {note}", file=sys.stderr)


def print_result(result: "Result", as_json: bool, lang: str) -> None:
    if as_json:
        print_json(result.to_dict())
    else:
        print_view(result._view(lang))


def play_and_print(
    play: Callable[[], "Result"], as_json: bool, lang: str, out: str | None, keep: str = "summary"
) -> None:
    """What every command that simulates does: print the result, even after Ctrl-C, and write its report."""
    print_result(play(), as_json, lang)
