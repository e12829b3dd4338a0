"""The parts of a check's image that no other has."""

from collections.abc import Sequence
from typing import NamedTuple

from simdom.report.charts.colours import BAND, BLUE, MUTED, ORANGE
from simdom.report.charts.lettering import text_width
from simdom.report.charts.poster import MARGIN, Sheet

_GAP, _ROOM = 0.08, 0.3  # in inches, and as a share of what a scale must show


class Gauge(NamedTuple):
    label: str
    value: tuple[float, str]  # each with its text
    low: tuple[float, str]
    high: tuple[float, str]


class Gauges(NamedTuple):
    """Each value as a mark against its range, on a scale of its own."""

    rows: Sequence[Gauge]

    def lay(self, sheet: Sheet, top: float) -> float:
        left = MARGIN + min(max(text_width(own.label, 10) for own in self.rows) + 2 * _GAP, 0.4 * sheet.width)
        right = sheet.right - max(text_width(own.value[1], 11.5, "bold") for own in self.rows) - 2 * _GAP
        y = top
        for row in self.rows:
            y += 0.05
            figures = row.low[0], row.high[0], row.value[0]
            inch = (right - left) / (1 + 2 * _ROOM) / (max(figures) - min(figures) or 1)
            middle = (min(figures) + max(figures)) / 2
            low, high, value = ((left + right) / 2 + inch * (own - middle) for own in figures)
            colour = BLUE if row.low[0] <= row.value[0] <= row.high[0] else ORANGE
            sheet.box(low - 0.02, y + 0.01, high - low + 0.04, 0.15, BAND)
            sheet.box(value - 0.02, y - 0.015, 0.04, 0.2, colour, 2)
            # An end's figure stands beside it, or inside if the mark is out there.
            for end, text, outward in ((low, row.low[1], -1), (high, row.high[1], 1)):
                way = -outward if 0 < outward * (value - end) < text_width(text, 8.5) + 0.1 else outward
                ha = "left" if way > 0 else "right"
                sheet.text(text, end + 0.06 * way, y + 0.125, 8.5, va="baseline", ha=ha, color=MUTED)
            style = {"va": "baseline", "ha": "right", "weight": "bold", "color": colour}
            sheet.text(row.value[1], sheet.right, y + 0.15, 11.5, **style)
            y = max(sheet.paragraph(row.label, MARGIN, y + 0.01, left - _GAP, 10), y + 0.19)
        return y
