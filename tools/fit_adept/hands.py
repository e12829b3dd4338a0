"""What each hand is worth in each role: ridge regression on the hand's features times the stakes."""

import numpy as np

from simdom.bots.adept.hand_worth import ANY_OPENS, HOLDER_OPENS, OPENS, PARTNER_OPENS, ROLES, hand_features
from simdom.bots.adept.network import Fitted
from simdom.bots.adept.stakes import stakes_of
from simdom.compiled import Record
from simdom.engine.matches import play_matches
from simdom.engine.seating import Seating
from simdom.engine.table import Setting, Table
from simdom.game.opening import opening_tile
from simdom.rules import Rules
from simdom.tiles import SEATS
from tools.fit_adept.mixtures import random_rules
from tools.fit_adept.self_play import SEED, Learner, worth_to_team0

_MIXTURES, _DEALS, _RIDGE = 400, 8192, 100.0


def fit_hands(weights: Fitted) -> np.ndarray:
    """By stake, role and feature."""
    random = np.random.default_rng(SEED + 1)
    squares = dict.fromkeys(ROLES, 0)
    products = dict.fromkeys(ROLES, 0)
    for number in range(_MIXTURES):
        rules = random_rules(random)
        stakes = np.array([1, *stakes_of(rules).numbers])
        for role, (features, worth) in _played(rules, weights, number).items():
            squares[role] += np.kron(np.outer(stakes, stakes), features @ features.T)
            products[role] += np.kron(stakes, features @ worth)
    ridge = _RIDGE * np.eye(len(products[OPENS]))
    solved = [np.linalg.solve(squares[role] + ridge, products[role]) for role in ROLES]
    return np.stack([own.reshape(len(stakes), -1) for own in solved], axis=1)


def _played(rules: Rules, weights: Fitted, number: int) -> dict[int, tuple[np.ndarray, np.ndarray]]:
    """For each role, the features of hands in it, and what each came to for its own team."""
    setting = Setting(rules, SEED + 1, number * _DEALS)
    seating = Seating((Learner(rules, weights),) * SEATS)
    found = []
    opening = opening_tile(setting.codes, setting.tile_set.all_tiles)

    def observe(table: Table, sheet: Record) -> None:
        n, opener = table.size, table.board.opener[: table.size]
        hands = sheet.hands[(opener + np.arange(SEATS)[:, None]) % SEATS, np.arange(n)]
        worth = worth_to_team0(rules, sheet, n) * (1 - 2 * (opener & 1))
        found.append((hands, np.outer([1, -1, 1, -1], worth / worth.std())))

    for first_opener in ("draw", "double_six"):
        opened = Setting(rules.replace(first_opener=first_opener), setting.seed, setting.first_match)
        play_matches(opened, seating, _DEALS, most_deals=1, observers=[observe])
    (free, free_worth), (bound, bound_worth) = found
    by_role = {
        OPENS: (free[0], free_worth[0]),
        PARTNER_OPENS: (free[2], free_worth[2]),
        ANY_OPENS: (free.ravel(), free_worth.ravel()),
        HOLDER_OPENS: (bound.ravel(), bound_worth.ravel()),
    }
    return {
        role: (hand_features(hands, setting.tile_set, opening).astype(float), worth)
        for role, (hands, worth) in by_role.items()
    }
