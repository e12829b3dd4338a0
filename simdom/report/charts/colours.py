"""The colours of every chart, and what they become in a user's own axes."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

# From Okabe and Ito's colour-blind-safe palette. Greys differ in their markers too.
COLOURS = BLUE, ORANGE = "#0072B2", "#D55E00"
GREYS = ("#6b7580", "#98a1ab")
INK, MUTED, BAND, FAINT, TINT, AMBER = "#1c2127", "#5b6570", "#d9dee4", "#e6e9ed", "#eef5fa", "#fdf0d5"
ON_LIGHT = "#111111"  # for what stands on a patch of its own, whatever the background

# How far each lies from the background toward the text.
_STRENGTHS = {
    INK: 1,
    MUTED: 0.72,
    GREYS[0]: 0.64,
    GREYS[1]: 0.44,
    BAND: 0.2,
    FAINT: 0.15,
    TINT: 0.1,
    AMBER: 0.22,
}
_ON_DARK = {BLUE: "#56B4E9", ORANGE: "#E69F00"}


@contextmanager
def in_colours_of(ax: Any) -> Iterator[None]:
    """What is drawn inside takes the text and background colours that the axes were made with."""
    import numpy as np
    from matplotlib import rc_context
    from matplotlib.colors import to_hex, to_rgb, to_rgba_array

    had = {*ax.findobj()}
    with rc_context({"text.color": INK}):
        yield
    text = np.array(to_rgb(ax.title.get_color()))
    grounds = (own for own in (ax.get_facecolor(), ax.figure.get_facecolor()) if own[3])
    ground = np.array(next(grounds, 1 - text)[:3])
    swaps = {own: to_hex(ground + strength * (text - ground)) for own, strength in _STRENGTHS.items()}
    swaps |= {own.lower(): new for own, new in _ON_DARK.items() if ground.sum() < text.sum()}
    for artist in (own for own in ax.findobj() if own not in had or hasattr(own, "get_text")):
        for part in ("facecolor", "edgecolor") if hasattr(artist, "set_facecolor") else ("color",):
            if hasattr(artist, f"get_{part}") and getattr(artist, "get_array", lambda: None)() is None:
                old = to_rgba_array(getattr(artist, f"get_{part}")())
                new = [(swaps.get(to_hex(own), to_hex(own)), own[3]) for own in old]
                if any(to_hex(own) in swaps for own in old):
                    artist.set(**{part: new if len(new) > 1 else new[0]})
