"""What all charts share: a finding as the title, a footer that lets it stand alone, and one style."""

import io
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from simdom.errors import SimdomError, quote
from simdom.report.charts.colours import COLOURS, FAINT, GREYS, INK, MUTED, in_colours_of
from simdom.report.charts.lettering import FAMILY, fit, use_fallback_fonts

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

WIDTH = 4.8  # inches: on a phone 375 pixels wide, a point is then more than a pixel
MARKERS = "osD^vP"
_LEAST_HEIGHT = 0.7  # of the width

_TITLE_SIZE, _FOOTER_SIZE = 12, 8.5
# A "$" in a user's label is a dollar sign.
_AS_TEXT: dict[Any, Any] = {"text.parse_math": False, "text.usetex": False}
_STYLE: dict[Any, Any] = {
    "font.family": "sans-serif",
    "font.sans-serif": [FAMILY, "Verdana", "Arial"],
    "font.size": 10,
    "text.color": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": MUTED,
    "axes.labelcolor": MUTED,
    "axes.axisbelow": True,
    "grid.color": FAINT,
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "simdom",
}
# matplotlib's settings belong to the whole process, so only one thread at a time may swap them.
_DRAWING = threading.RLock()


@dataclass(frozen=True)
class Chart:
    """Call it for a `Figure`, with `ax=` to draw into one of your own."""

    name: str  # of its files: chosen by simdom, never by a user
    title: str
    footer: str
    draw: Callable[["Axes"], None]
    height: float = 3.0  # inches, without the title and the footer
    width: float = WIDTH

    def __call__(self, ax: "Axes | None" = None) -> "Figure":
        from matplotlib import rc_context
        from matplotlib.axes import Axes

        if ax is not None and not isinstance(ax, Axes):
            raise SimdomError(f"ax must be one matplotlib Axes, not {quote(ax)}.")
        with _DRAWING, _styled() if ax is None else in_colours_of(ax), rc_context(_AS_TEXT):
            figure = self._alone() if ax is None else self._into(ax)
            use_fallback_fonts(ax or figure)
        return figure

    def files(self, formats: Sequence[str], maker: str | None = None) -> dict[str, bytes]:
        """The same chart always gives the same bytes."""
        saved = {}
        with _styled():
            figure = self()
            if figure.get_layout_engine():
                figure.draw_without_rendering()
                figure.set_layout_engine(None)
            for form in formats:
                figure.savefig(data := io.BytesIO(), format=form, dpi=220, metadata=_metadata(form, maker))
                saved[form] = data.getvalue()
        return saved

    def _alone(self) -> "Figure":
        title = fit(self.title, self.width - 0.25, _TITLE_SIZE, "bold")
        footer = fit(self.footer, self.width - 0.25, _FOOTER_SIZE)
        height = self.height + 0.2 * (title.count("\n") + 2) + 0.143 * (footer.count("\n") + 2)
        size = self.width, max(height, _LEAST_HEIGHT * WIDTH * (self.width == WIDTH))
        figure = new_figure(figsize=size, layout="constrained", facecolor="white")
        figure.get_layout_engine().set(w_pad=0.1, h_pad=0.08)
        left = 0.1 / self.width
        figure.suptitle(title, x=left, ha="left", size=_TITLE_SIZE, weight="bold")
        figure.supxlabel(footer, x=left, ha="left", size=_FOOTER_SIZE, color=MUTED)
        self.draw(figure.add_subplot())
        return figure

    def _into(self, ax: "Axes") -> "Figure":
        figure: Any = ax.figure.figure
        inches = max(0.7 * ax.bbox.width / figure.dpi, 2)
        self.draw(ax)
        ax.set_title(fit(self.title, inches, 10, "bold"), loc="left", size=10, weight="bold", color=INK)
        below = {"xycoords": ("axes fraction", ax.xaxis.label), "textcoords": "offset points", "va": "top"}
        ax.annotate(fit(self.footer, inches, 7), (0, 0), (0, -6), size=7, color=MUTED, **below)  # type: ignore[arg-type]
        return figure


def _metadata(form: str, maker: str | None) -> dict[str, str | None]:
    """No dates and no versions."""
    by_form: dict[str, dict[str, str | None]] = {
        "svg": {"Date": None, "Creator": maker},
        "png": {"Software": maker},
        "pdf": {"CreationDate": None, "Creator": maker, "Producer": None},
    }
    return by_form[form]


def style_of(series: int, of: int) -> dict[str, Any]:
    """The last series, which sentences quote, is the one in colour."""
    back = of - 1 - series
    return {
        "color": GREYS[(back - 1) % len(GREYS)] if back else COLOURS[0],
        "marker": MARKERS[back % len(MARKERS)],
    }


def as_text(ax: "Axes") -> None:
    """Tick labels made later, outside this module's style, would otherwise read "$" as mathematics."""
    for label in (*ax.get_xticklabels(), *ax.get_yticklabels()):
        label.set_parse_math(False)


@contextmanager
def _styled() -> Iterator[None]:
    from matplotlib import style

    with _DRAWING, style.context(["default", _STYLE, _AS_TEXT]):
        yield


def new_figure(**options: Any) -> Any:
    return _figure_class()(**options)


@cache
def _figure_class() -> Any:
    from matplotlib.figure import Figure

    class NotebookFigure(Figure):
        """Shows itself in a notebook without pyplot, whose global list would keep every figure alive."""

        def _repr_png_(self) -> bytes:
            self.savefig(data := io.BytesIO(), format="png", dpi=110)
            return data.getvalue()

    return NotebookFigure
