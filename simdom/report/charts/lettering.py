"""Text on a chart: measured, broken into lines, and set in fonts that have its letters."""

import logging
import textwrap
import unicodedata
from contextlib import suppress
from functools import cache
from typing import Any

from simdom.language import Remark

FAMILY = "DejaVu Sans"  # comes with matplotlib
# A font of last resort has only placeholders, and TeX's have other shapes than their codes say.
_UNFIT = ("Last", "cm", "STIXNon")


def wrap(label: str, width: int = 22, lines: int = 4) -> str:
    """A label cut to a few short lines. If some must go it is the middle, as labels differ at their ends."""
    label = drawable(label)
    wrapped = textwrap.wrap(label, width) or [""]
    if len(wrapped) > lines:
        wrapped = [*wrapped[: lines - 1], "…" + label[1 - width :]]
    return "\n".join(wrapped)


def fit(text: str, inches: float, size: float, weight: str = "normal") -> str:
    """The text broken into lines that are measured to fit. A word too long for a line is broken too."""
    lines, used = [""], 0.0
    for word in drawable(text).split(" "):
        pieces = [word] if text_width(word, size, weight) <= inches else list(word)
        for place, piece in enumerate(pieces):
            piece = " " * (place == 0 and bool(lines[-1])) + piece
            if lines[-1] and used + text_width(piece, size, weight) > inches:
                lines, used, piece = [*lines, ""], 0, piece.lstrip(" ")
            lines[-1], used = lines[-1] + piece, used + text_width(piece, size, weight)
    return "\n".join(lines)


def text_width(text: str, size: float, weight: str = "normal") -> float:
    """In inches, with a little to spare for renderers that round each letter."""
    return sum(_advance(letter, weight) for letter in text) * size / 70


def left_out(text: str) -> str:
    """The letters that no font on this machine has. Marks that only join or vary others are not missed."""
    letters = (own for own in text if not _family_with(own) and unicodedata.category(own)[0] not in "CM")
    return "".join(dict.fromkeys(letters))


def drawable(text: str) -> str:
    kept = "".join(filter(_family_with, text))
    if missing := left_out(text):
        Remark(lambda say: say("report.no_font", letters=missing)).log()
    return text if kept == text else " ".join(kept.split()).replace(" ”", "”")


def use_fallback_fonts(figure: Any) -> None:
    from matplotlib.text import Text

    for text in figure.findobj(Text):
        if others := sorted({*filter(None, map(_family_with, text.get_text()))} - {FAMILY}):
            logging.getLogger("matplotlib.font_manager").addFilter(_is_not_about_weight)
            text.set_fontfamily([*text.get_fontfamily(), *others])


def _is_not_about_weight(record: logging.LogRecord) -> bool:
    """Few fallback fonts have a bold, and matplotlib would say so for each title."""
    return "font weight" not in str(record.msg)


def _family_with(letter: str) -> str | None:
    return FAMILY if letter.isascii() else getattr(_font_with(letter, "normal"), "name", None)


@cache
def _font_with(letter: str, weight: str) -> Any:
    """The usual family's if it has the letter, and otherwise any."""
    for entry in _installed(weight):
        with suppress(OSError, RuntimeError):  # it was removed, or holds only colour bitmaps
            if _opened(entry).get_char_index(ord(letter)) and _opened(entry).load_char(ord(letter)):
                return entry
    return None


@cache
def _installed(weight: str) -> list[Any]:
    from matplotlib.font_manager import fontManager

    fonts = (own for own in fontManager.ttflist if not own.name.lstrip(".").startswith(_UNFIT))
    return sorted(
        (own for own in fonts if own.style == "normal"),
        key=lambda own: (
            own.name != FAMILY,
            fontManager.score_weight(weight, own.weight),
            own.stretch != "normal",
            own.name,
        ),
    )


@cache
def _advance(letter: str, weight: str) -> float:
    """In ems."""
    entry = _font_with(letter, weight)
    return _opened(entry).load_char(ord(letter)).linearHoriAdvance / 65536 / 100 if entry else 0


def _opened(entry: Any) -> Any:
    from matplotlib.font_manager import get_font

    font = get_font(entry.fname)
    font.set_size(100, 72)
    return font
