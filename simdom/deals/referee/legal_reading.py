"""Choose the reading of a written deal that is legal, and make sure that nothing skipped could change it."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from simdom.deals.notes import note
from simdom.deals.read.written_deal import Fault, WrittenDeal, sentences
from simdom.deals.referee.ends import with_ends
from simdom.deals.referee.moves import IS_ONE_MISSING, referee
from simdom.deals.referee.unseen_hands import Unseen, hands_for, needs_hands, ways_to_deal
from simdom.errors import Phrase, quote
from simdom.game.moves import Hands
from simdom.game.position import Position

_HOW_TO_WRITE = Phrase("Write a move as [1-5] or 1-5, and put remarks after a #.")


class Checked(NamedTuple):
    written: WrittenDeal
    dealt: Hands
    last: Position
    unseen: Unseen | None  # if no hands are written


def check(written: WrittenDeal) -> Checked:
    readings = (lambda: written, *written.alternatives)
    return _first_legal(partial(_check_reading, reading) for reading in readings)


def _first_legal(attempts: Iterable[Callable[[], Checked]]) -> Checked:
    """The first that is a legal deal, or else the fault of the one that got furthest."""
    faults = []
    for attempt in attempts:
        try:
            return attempt()
        except Fault as fault:
            faults.append(fault.with_traceback(None))
    raise max(faults, key=lambda fault: fault.progress)


def _check_reading(reading: Callable[[], WrittenDeal]) -> Checked:
    written = reading()
    if not written.hands or any(turn.side is not None for turn in written.turns):
        written = replace(written, turns=with_ends(written.turns))
    if written.hands:
        return _check(written, None)
    return _first_legal(partial(_check, written, unseen) for unseen in ways_to_deal(written))


def _check(written: WrittenDeal, unseen: Unseen | None) -> Checked:
    if unseen:
        written = replace(written, hands=hands_for(written, unseen), notes=[*written.notes])
    try:
        dealt, last = referee(written)
    except Fault as fault:
        raise _with_doubt(fault, written, has_hands=unseen is None) from None
    if written.doubts or written.unknown_words:
        _check_doubts(written, last)
    if written.scores and not last.is_over:
        written.notes += [note("score_but_unfinished", own.line, words=own.words) for own in written.scores]
    if unseen:
        if not last.is_over:
            cause = Phrase("no hands are written, and these moves do not end the deal.")
            raise needs_hands(cause, written.line)
        written.notes.append(note("no_hands", opener=written.names[last.opener]))
    return Checked(written, dealt, last, unseen)


def _check_doubts(written: WrittenDeal, last: Position) -> None:
    """A later move shows that what was skipped was no move. After the last, only the deal's end can."""
    last_line = max((turn.line or 0 for turn in written.turns if turn.token.tile), default=0)
    for line, words in written.unknown_words:
        if line == last_line:
            cause = Phrase("is not understood, so its tile may be no move.")
            raise Fault(sentences(quote(words), cause, _HOW_TO_WRITE), line)
    if last.is_over and not any(own["kind"] == "read_as_finished" for own in written.notes):
        return
    for line, words in written.doubts:
        if line >= last_line:
            cause = Phrase("cannot be read as a move, and without it the deal is not over.")
            raise Fault(sentences(quote(words.strip()), cause, IS_ONE_MISSING, _HOW_TO_WRITE), line)


def _with_doubt(fault: Fault, written: WrittenDeal, has_hands: bool) -> Fault:
    """A move that seems to be missing may be in what was skipped just before."""
    played = [turn.line or 0 for turn in written.turns[: fault.progress[0]] if turn.token.tile]
    for line, words in written.doubts:
        if max(played, default=0) <= line <= (fault.line or 0) and fault.where[1:]:
            remark = quote(words.strip())
            fault.cause += Phrase(" Line {line} was taken for a remark: {words}.", line=line, words=remark)
            break
    if not has_hands and fault.where:
        fault.cause += Phrase(
            " No hands are written, so the turns go round in order and every pass is needed."
        )
    return fault
