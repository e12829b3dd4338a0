"""Minutes a deal, from the times of matches that the same players played in a row."""

import statistics
from collections.abc import Iterator, Sequence
from datetime import datetime

from simdom.questions.check.result import ClubMatch, ClubPace
from simdom.questions.check.sheet.values import UNDATED

_QUICKEST, _SLOWEST = 0.5, 15  # minutes a deal
_ANOTHER_SITTING = 6 * 60  # minutes
_A_BREAK = 2.5  # times the median pace


def pace_of(matches: Sequence[ClubMatch], usual_deals: float) -> ClubPace | None:
    """`usual_deals` stands in where the sheet does not count a match's deals."""
    timed = [*_timed(matches)]
    are_counted = any(deals for _, deals in timed)
    spans = [(minutes, deals or usual_deals) for minutes, deals in timed if deals or not are_counted]
    credible = [(minutes, deals) for minutes, deals in spans if _QUICKEST <= minutes / deals <= _SLOWEST]
    if 2 * len(credible) <= len(spans):  # the times are of something else, such as each evening's start
        return None
    longest = _A_BREAK * statistics.median(minutes / deals for minutes, deals in credible)
    minutes, deals = zip(*(own for own in credible if own[0] / own[1] <= longest), strict=True)
    return ClubPace(
        minutes=float(sum(minutes) / sum(deals)), matches=len(minutes), deals_assumed=not are_counted
    )


def _timed(matches: Sequence[ClubMatch]) -> Iterator[tuple[float, int | None]]:
    """The minutes from a match's start to the next at its table, and its deals."""
    starts = [
        (datetime.fromisoformat(own.time), own) for own in matches if own.time and all(own.names or [0])
    ]
    if all(start.date() != UNDATED.date() for start, _ in starts):
        starts.sort(key=lambda own: own[0])
    latest: dict[str | None, int] = {}
    for at, (start, match) in enumerate(starts):
        before, *others = {latest.get(name) for name in match.names}
        if before is not None and not others:
            minutes = (start - starts[before][0]).total_seconds() / 60
            if abs(minutes) < _ANOTHER_SITTING:
                yield minutes, starts[before][1].deals
        latest |= dict.fromkeys(match.names, at)
