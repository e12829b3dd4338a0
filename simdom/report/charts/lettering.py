"""Text on a chart: measured, broken into lines, and set in fonts that have its letters."""

import logging
import textwrap
import unicodedata
from contextlib import suppress
from functools import cache
from typing import Any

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
        logging.getLogger("simdom").warning("No font here has %s, so images leave it out.", missing)
    return text if kept == text else " ".join(kept.split()).replace(" ”", "”")


def use_fallback_fonts(figure: Any) -> None:
    from matplotlib.text import Text

    for text in figure.findobj(Text):
        if others := sorted({*filter(None, map(_family_with, text.get_text()))} - {FAMILY}):
            text.set_fontfamily([*text.get_fontfamily(), *others])


@cache
def _family_with(letter: str) -> str | None:
    from matplotlib.font_manager import fontManager

    if letter.isascii():
        return FAMILY
    installed = {font.name for font in fontManager.ttflist if not font.name.lstrip(".").startswith(_UNFIT)}
    for family in (FAMILY, *sorted(installed)):
        with suppress(OSError, RuntimeError, ValueError):  # it was removed, or holds only colour bitmaps
            if all(_font(family, weight).get_char_index(ord(letter)) for weight in ("normal", "bold")):
                _font(family, "normal").load_char(ord(letter))
                return family
    return None


@cache
def _advance(letter: str, weight: str) -> float:
    """In ems."""
    family = _family_with(letter)
    if family is None or not letter.isprintable():
        return 0
    return _font(family, weight).load_char(ord(letter)).linearHoriAdvance / 65536 / 100


def _font(family: str, weight: str) -> Any:
    from matplotlib.font_manager import FontProperties, findfont, get_font

    font = get_font(findfont(FontProperties([family], "normal", weight=weight), fallback_to_default=False))
    font.set_size(100, 72)
    return font
