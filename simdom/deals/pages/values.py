"""A move's sampled worth, as the analysis of a deal and the advice for a hand both show it."""

from collections.abc import Sequence

from scipy import special

from simdom.deals.results.analysis import MoveWorth, SampledResult
from simdom.language import Language
from simdom.report.words.digits import signed
from simdom.results.figures import Interval
from simdom.stats.intervals import TAIL

_LEAST_SHOWN = 0.05  # points


def clearly_behind(row: MoveWorth, moves: Sequence[MoveWorth]) -> bool:
    """The top one of many moves is partly top by luck, so the 5% of error is shared among its rivals."""
    widening = special.ndtri(TAIL / max(len(moves) - 1, 1)) / special.ndtri(TAIL)
    return bool(row.loss > max((row.loss - row.loss_low) * widening, _LEAST_SHOWN))


def contenders(moves: Sequence[MoveWorth]) -> list[str]:
    """The move that came out best, and then those that cannot be told from it."""
    ranked = sorted(moves, key=lambda row: -row.points)
    return [row.move for row in ranked if not clearly_behind(row, moves)]


def value_headings(say: Language) -> list[str]:
    return [say(f"analysis.column.{key}") for key in ("points", "loss", "share")]


def value_cells(row: MoveWorth, say: Language) -> list[str]:
    """Each with the half-width of its interval, unless every layout was played."""

    def margin(found: Interval, scale: int = 1) -> str:
        half = scale * (found.high - found.low) / 2
        return f" ±{say.number(max(half, 0.1), 1)}" if half else ""

    points = signed(row.points, 1, say) + margin(row.interval("points"))
    loss = say.number(row.loss, 1) + margin(row.interval("loss")) if row.loss else ""
    return [points, loss, say.number(100 * row.share, 1) + margin(row.interval("share"), 100)]


def how_sampled(result: SampledResult, say: Language) -> str:
    sampled = say("analysis.sampled", samples=say.number(result.effort), seed=result.seed)
    player = "adept" if result.player == "adept" else "other"
    return f"{sampled} {say(f'analysis.player.{player}', player=result.player)}"
