"""What a user sees while waiting, on stderr."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import timedelta

from rich import progress as bars
from rich.console import Console

from simdom.compiled import on_compiling
from simdom.runs.plan.request import Execution

COMPILING = "Compiling the engine for this machine. That takes some seconds, and only the first time."


@contextmanager
def showing_progress(
    execution: Execution, label: str = "", seconds_between_lines: float = 10
) -> Iterator[Execution]:
    """A bar on a terminal, and otherwise a line now and then."""
    console, wanted = Console(stderr=True, force_jupyter=False), execution.shows
    if callable(wanted):
        yield execution.metered(lambda played, planned, _: wanted(played / planned))
        return
    if not (console.is_terminal or "ipykernel" in sys.modules if wanted is None else wanted):
        yield execution
        return
    with ExitStack() as stack:
        stack.enter_context(on_compiling(lambda: console.print(COMPILING, soft_wrap=True)))
        columns = label, bars.BarColumn(), bars.TaskProgressColumn(), bars.TextColumn("{task.description}")
        bar = bars.Progress(*columns, console=console, transient=True, redirect_stdout=False)
        shown = stack.enter_context(bar) if console.is_terminal else None
        yield execution.metered(_Meter(console, shown, label, seconds_between_lines))


class _Meter:
    def __init__(self, console: Console, bar: bars.Progress | None, label: str, pause: float) -> None:
        self._console, self._bar, self._label, self._pause = console, bar, label, pause
        self._task = bar.add_task("starting", total=None) if bar else bars.TaskID(0)
        self._start: tuple[float, int, int] | None = None
        self._last_line = 0.0

    def __call__(self, played: int, planned: int, deals: int) -> None:
        now = time.monotonic()
        if self._start is None:  # rates are measured from the first report, which may follow compiling
            self._start, self._last_line = (now, played, deals), now
        began, first_played, first_deals = self._start
        status = ""
        if played > first_played and now > began:
            left = timedelta(seconds=round((planned - played) * (now - began) / (played - first_played)))
            status = f"{(deals - first_deals) / (now - began):,.0f} deals/s, " * bool(deals) + f"{left} left"
        if self._bar:
            self._bar.update(self._task, completed=played, total=planned, description=status)
        elif now - self._last_line >= self._pause:
            self._last_line = now
            line = f"{self._label} {played / planned:.0%} played, {status}"
            self._console.print(line.strip(), highlight=False)
