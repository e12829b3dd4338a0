"""Strengths from wins and losses: a Bradley-Terry model, in which a side's strength is its members' sum.

A `design` has a row for each contest and a column for each member: 1 for a winner and -1 for a loser.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

Design: TypeAlias = Any  # a sparse array
Vector: TypeAlias = NDArray[np.float64]

_SHUFFLES, _AT_ONCE = 9999, 101
# How widely strengths may differ, in log odds. The contests decide how much each of these counts.
_SPREADS = np.geomspace(0.02, 4, 22)
# The median of its half-Cauchy prior: a lower one gives uneven leagues too narrow intervals.
_USUAL_SPREAD = 1


def chance_of_so_uneven(design: Design, rng: np.random.Generator) -> float:
    """That fair coins give as great a sum, over the members, of (wins - losses)² / contests."""
    members = design.T.tocsr().astype(np.float32)
    weights = 1 / np.maximum(abs(design).sum(axis=0), 1)
    observed = weights @ design.sum(axis=0) ** 2
    as_uneven = 0
    for _ in range(_SHUFFLES // _AT_ONCE):
        coins = 2 * rng.integers(2, size=(design.shape[0], _AT_ONCE), dtype=np.int8) - 1
        as_uneven += int((weights @ (members @ coins).astype(float) ** 2 >= observed - 1e-9).sum())
    return (1 + as_uneven) / (1 + _SHUFFLES)


class Strengths(NamedTuple):
    """Each member's log odds above the average, as a mixture of normal curves: one for each spread."""

    weights: Vector
    means: Vector  # by spread and member
    covariances: Vector

    @classmethod
    def fit(cls, design: Design) -> "Strengths":
        fits, start = [], np.zeros(design.shape[1])
        for spread in _SPREADS:
            fits.append(_given_spread(design, spread, start))
            start = fits[-1][1]
        evidence, means, covariances = map(np.array, zip(*fits, strict=True))
        prior = _SPREADS / (1 + (_SPREADS / _USUAL_SPREAD) ** 2)  # as the steps between them grow
        return cls(special.softmax(evidence + np.log(prior)), means, covariances)

    def quantile(self, member: int, share: float) -> float:
        means, errors = self.means[:, member], np.sqrt(self.covariances[:, member, member])
        return optimize.brentq(lambda x: self.weights @ special.ndtr((x - means) / errors) - share, -99, 99)

    def chance_above(self, member: int, other: int) -> float:
        own = self.covariances
        variances = own[:, member, member] + own[:, other, other] - 2 * own[:, member, other]
        return self.weights @ special.ndtr(
            (self.means[:, member] - self.means[:, other]) / np.sqrt(variances)
        )


def _given_spread(design: Design, spread: float, start: Vector) -> tuple[float, Vector, Vector]:
    """By Laplace's method: the log of the evidence, the likeliest strengths, and their covariance."""
    members = len(start)

    def cost(strengths: Vector) -> tuple[float, Vector]:
        leads, pull = design @ strengths, strengths / spread**2
        value = np.sum(np.logaddexp(0, -leads)) + strengths @ pull / 2
        return value, pull - design.T @ special.expit(-leads)

    best = optimize.minimize(cost, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-13})
    chances = special.expit(design @ best.x)
    curvature = (design.T @ sparse.diags_array(chances * (1 - chances)) @ design).toarray()
    curvature += np.eye(members) / spread**2
    evidence = -best.fun - members * np.log(spread) - np.linalg.slogdet(curvature)[1] / 2
    # No contest tells the members' average, which keeps its prior's variance. Strengths are measured from it.
    return evidence, best.x, np.linalg.inv(curvature) - spread**2 / members
