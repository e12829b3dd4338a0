"""Ctrl-C still stops a program, but what was played is not lost."""

from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from simdom.api.result import Result
    from simdom.runs.outcome import Outcome

AnyResult = TypeVar("AnyResult", bound="Result")


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a simulation. `result` is the result of the matches played until then."""

    def __init__(self, result: "Result") -> None:
        super().__init__("what was played so far is this exception's .result")
        self.result = result


def deliver(result: AnyResult, *outcomes: "Outcome") -> AnyResult:
    """The result, unless Ctrl-C cut one of its outcomes short."""
    if any(outcome.stopped == "interrupted" for outcome in outcomes):
        raise Interrupted(result)
    return result
