"""What a poster is made of."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from simdom.report.charts.colours import AMBER, BAND, BLUE, FAINT, GREYS, INK, MUTED, ORANGE, TINT
from simdom.report.charts.lettering import text_width
from simdom.report.charts.poster import MARGIN, Sheet

_GAP = 0.08
_NAMES = 0.36  # of the width


class Heading(NamedTuple):
    text: str
    note: str = ""

    def lay(self, sheet: Sheet, top: float) -> float:
        y = sheet.paragraph(self.text, MARGIN, top + 0.14, sheet.right, 10.5, weight="bold")
        return sheet.paragraph(self.note, MARGIN, y + 0.01, sheet.right, 9, color=MUTED) + 0.02


class Line(NamedTuple):
    text: str

    def lay(self, sheet: Sheet, top: float) -> float:
        return sheet.paragraph(self.text, MARGIN, top + 0.06, sheet.right, 9.5) if self.text else top


class Notice(NamedTuple):
    text: str

    def lay(self, sheet: Sheet, top: float) -> float:
        if not self.text:
            return top
        bottom = sheet.paragraph(self.text, MARGIN + 0.1, top + 0.13, sheet.right - 0.06, 9.5) + 0.05
        sheet.band(top + 0.06, bottom - top - 0.06, AMBER)
        return bottom


class Key(NamedTuple):
    """Each name, and what it stands for."""

    entries: Sequence[tuple[str, str]]

    def lay(self, sheet: Sheet, top: float) -> float:
        if not self.entries:
            return top
        left, y = MARGIN + 0.1, top + 0.12
        indent = left + min(
            max(text_width(name, 10, "bold") for name, _ in self.entries) + 0.14, _NAMES * sheet.width
        )
        for place, (name, meaning) in enumerate(self.entries):
            named = sheet.paragraph(
                name, left, y, indent - _GAP, 10, weight="bold", color=BLUE if place else MUTED
            )
            y = max(named, sheet.paragraph(meaning, indent, y, sheet.right - 0.06, 10)) + 0.04
        sheet.band(top + 0.04, y - top - 0.02, TINT)
        return y + 0.02


class Pictogram(NamedTuple):
    """So many cases side by side, of which the first are coloured."""

    cases: int
    coloured: float

    def lay(self, sheet: Sheet, top: float) -> float:
        across = 34 if self.cases > 25 else max(self.cases, 20)
        pitch = (sheet.right - MARGIN) / across
        for case in range(self.cases):
            x, y = MARGIN + pitch * (case % across), top + 0.04 + pitch * (case // across)
            sheet.box(x, y, 0.82 * pitch, 0.82 * pitch, BAND)
            sheet.box(x, y, 0.82 * pitch * min(max(self.coloured - case, 0), 1), 0.82 * pitch, ORANGE, 2)
        return top + 0.04 + pitch * math.ceil(self.cases / across)


class Bar(NamedTuple):
    label: str
    text: str
    end: float  # NaN for none
    colour: str = BLUE
    note: str = ""
    start: float = 0
    reach: tuple[float, float] | None = None  # a thin line, for an interval or a range
    mark: float | None = None  # a line across it, as at an even chance


class Bars(NamedTuple):
    """On one scale, from `low` to `high`."""

    rows: Sequence[Bar]
    high: float
    low: float = 0

    def lay(self, sheet: Sheet, top: float) -> float:
        widest = max(text_width(own.label, 10) for own in self.rows)
        left = MARGIN + min(widest + 2 * _GAP, 0.44 * sheet.width)
        right = sheet.right - max(text_width(own.text, 11.5, "bold") for own in self.rows) - _GAP

        def at(value: float) -> float:
            return left + (right - left) * min(max((value - self.low) / (self.high - self.low or 1), 0), 1)

        y = top
        for bar in self.rows:
            y += 0.05
            if not math.isnan(bar.end):
                sheet.box(left, y + 0.01, right - left, 0.15, FAINT)
                start, end = sorted((at(bar.start), at(bar.end)))
                sheet.box(
                    start, y + 0.01, max(end - start, 0.012 * (bar.start != bar.end)), 0.15, bar.colour, 2
                )
            if bar.reach:
                sheet.box(at(bar.reach[0]), y + 0.078, at(bar.reach[1]) - at(bar.reach[0]), 0.014, INK, 3)
            if bar.mark is not None:
                sheet.box(at(bar.mark) - 0.006, y - 0.015, 0.012, 0.2, INK, 3)
            ink = MUTED if bar.colour in GREYS else bar.colour
            sheet.text(
                bar.text, sheet.right, y + 0.15, 11.5, va="baseline", ha="right", weight="bold", color=ink
            )
            named = sheet.paragraph(bar.label, MARGIN, y + 0.01, left - _GAP, 10)
            y = sheet.paragraph(bar.note, MARGIN, max(named, y + 0.19), sheet.right, 8.5, color=MUTED)
            y += 0.04 * bool(bar.note)
        return y


class Grid(NamedTuple):
    """A row for each name. Each cell is its text, and whether it stands out."""

    corner: str
    headings: Sequence[str]
    rows: Sequence[tuple[str, Sequence[tuple[str, bool]]]]

    def lay(self, sheet: Sheet, top: float) -> float:
        widest = max(text_width(name, 10) for name, _ in self.rows)
        left = MARGIN + min(max(widest, 0.8) + 2 * _GAP, (_NAMES - 0.05) * sheet.width)
        cell, top = (sheet.right - left) / len(self.headings), top + 0.16
        words = [word for heading in self.headings for word in heading.split()]
        size = min(9, 9 * (cell - 0.14) / max(text_width(word, 9) for word in words))
        ends = [sheet.paragraph(self.corner, MARGIN, top, left - _GAP, 10.5, weight="bold")]
        for place, heading in enumerate(self.headings):
            x = left + place * cell
            ends.append(sheet.paragraph(heading, x, top + 0.01, x + cell - 0.13, size, color=MUTED))
        y = max(ends) + 0.03
        sheet.band(y, 0.012, MUTED)
        for name, cells in self.rows:
            for place, (text, stands_out) in enumerate(cells):
                weight, colour = ("bold", BLUE) if stands_out else ("normal", INK)
                size = min(11.5, 11.5 * (cell - 0.06) / text_width(text, 11.5, weight))
                sheet.text(
                    text, left + place * cell, y + 0.2, size, va="baseline", weight=weight, color=colour
                )
            y = max(sheet.paragraph(name, MARGIN, y + 0.07, left - _GAP, 10), y + 0.23) + 0.04
            sheet.band(y, 0.008, FAINT)
        return y


class Spread(NamedTuple):
    """The share in each of some equal steps, as columns. Those from `beyond` on are paler."""

    label: str
    shares: Sequence[float]
    beyond: int = -1
    colour: str = BLUE
    over: Sequence[float] = ()  # a second set, as narrow columns in front
    note: str = ""  # under its label


class Spreads(NamedTuple):
    """One above another, on one axis. Each tick is its place, in steps, and its text."""

    rows: Sequence[Spread]
    ticks: Sequence[tuple[float, str]]
    height: float = 0.42

    def lay(self, sheet: Sheet, top: float) -> float:
        widest = max(text_width(text, 10) for own in self.rows for text in (own.label, own.note))
        left = MARGIN + min(widest + 2 * _GAP * bool(widest), _NAMES * sheet.width)
        step, y = (sheet.right - left) / len(self.rows[0].shares), top
        scale = self.height / max(max([*own.shares, *own.over]) for own in self.rows)
        for row in self.rows:
            named = sheet.paragraph(row.label, MARGIN, y + (0.12 if row.note else 0.2), left - _GAP, 10)
            y = max(
                sheet.paragraph(row.note, MARGIN, named, left - _GAP, 9, color=MUTED), y + 0.06 + self.height
            )
            for place, share in enumerate(row.shares):
                colour = BAND if 0 <= row.beyond <= place else row.colour
                sheet.box(left + step * place, y, 0.9 * step, -scale * share, colour)
            for place, share in enumerate(row.over):
                sheet.box(left + step * (place + 0.25), y, 0.4 * step, -scale * share, BLUE, 2)
            sheet.box(left, y, sheet.right - left, 0.008, MUTED, 3)
        for steps, text in self.ticks:
            sheet.text(text, left + step * steps, y + 0.04, 8.5, ha="center", color=MUTED)
        return y + 0.18
