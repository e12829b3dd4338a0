"""What is asked of the rules: needs to meet, and a metric to make best."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from simdom.errors import SimdomError, choose, quote
from simdom.measures.built_in import METRICS
from simdom.numbers import fraction
from simdom.questions.card.result import LENGTH, MINUTES
from simdom.questions.compare.result import BETTER_PAIR
from simdom.questions.find.result import Requirement

USUAL_PACE = 3  # minutes a deal
_IS_SHARE = {MINUTES: False, BETTER_PAIR: True} | {name: own.is_share for name, own in METRICS.items()}
_NEED = re.compile(r"([^<>=≤≥]+)(<=?|>=?|≤|≥)([^<>=≤≥]+)")


@dataclass(frozen=True)
class Wishes:
    needs: tuple[Requirement, ...]
    best: str | None
    sign: int  # 1 to make it greatest, and -1 least
    pace: float

    @classmethod
    def read(cls, need: object, best: object, pace: float) -> "Wishes":
        if isinstance(need, Mapping) or not (need is None or isinstance(need, Iterable)):
            raise SimdomError(f'need must be texts such as "minutes <= 25", not {quote(need)}.')
        needs = tuple(dict.fromkeys(map(_need, [need] if isinstance(need, str) else [*(need or ())])))
        typed = None if best is None else str(best).strip()
        metric = None if typed is None else _metric(typed.lstrip("+-"))
        if not needs and not metric:
            raise SimdomError(
                'Say what you want of the rules: a need such as "minutes <= 25", '
                "or a best such as better_pair_match_share."
            )
        wishes = cls(needs, metric, -1 if typed and typed.startswith("-") else 1, pace)
        wishes._check()
        return wishes

    @property
    def metrics(self) -> list[str]:
        return [*dict.fromkeys([*(own.metric for own in self.needs), *filter(None, [self.best])])]

    def limit(self, need: Requirement) -> float:
        """For minutes it is in deals, on a scale where each whole deal runs up to its own number."""
        if need.metric != MINUTES:
            return need.limit
        deals = round(need.limit / self.pace, 9)
        return math.floor(deals) if need.is_most else math.ceil(deals) - 1

    def _check(self) -> None:
        for most in (own for own in self.needs if own.is_most):
            if most.metric in (MINUTES, LENGTH) and self.limit(most) < 1:
                one = f"one deal, which takes {self.pace:g} minutes" if most.metric == MINUTES else "one deal"
                raise SimdomError(f"Nothing can meet {quote(most.text)}: a match has at least {one}.")
            for least in (own for own in self.needs if own.metric == most.metric and not own.is_most):
                if self.limit(least) + (most.metric == MINUTES) > self.limit(most):
                    why = f" A deal takes {self.pace:g} minutes." * (least.limit <= most.limit)
                    raise SimdomError(
                        f"The needs {quote(least.text)} and {quote(most.text)} contradict each other.{why}"
                    )


def _need(typed: object) -> Requirement:
    parts = _NEED.fullmatch(str(typed))
    if not parts:
        raise SimdomError(
            f'{quote(typed)} is not a need. Write METRIC <= X or METRIC >= X, in quotes: "minutes <= 25".'
        )
    metric, is_most, number = _metric(parts[1]), parts[2][0] in "<≤", parts[3].strip()
    limit = fraction(number, f"The limit on {metric}")
    if number.endswith("%") and not _IS_SHARE[metric]:
        raise SimdomError(f"{metric} is not a share, so its limit takes no %.")
    if _IS_SHARE[metric] and limit > 1:
        meant = f' Did you mean "{metric} {parts[2]} {limit:g}%"?' * (limit <= 100 and "%" not in number)
        raise SimdomError(
            f"{metric} is a share, from 0 to 100%, so {quote(number)} is no limit on it.{meant}"
        )
    return Requirement(metric=metric, is_most=is_most, limit=round(limit, 12))


def _metric(typed: str) -> str:
    return choose(typed.strip(), _IS_SHARE, "a metric")
