"""What a hand is worth before the lead, under the rules in force: for ceding, and for asking for a redeal."""

import numpy as np
from numpy.typing import NDArray

from simdom.engine.lanes import Words
from simdom.engine.policy import OpeningQuestion
from simdom.game.opening import HOLDER, opening_tile
from simdom.tiles import DOUBLE_BLANK, TileSet

# The hand's worth if it opens freely, if the partner does, if any seat may, and if the holder must.
OPENS, PARTNER_OPENS, ANY_OPENS, HOLDER_OPENS = ROLES = range(4)


def hand_features(hands: Words, tile_set: TileSet, opening: int) -> NDArray[np.int16]:
    """A row for each feature, in small whole numbers. `opening` is the tile that a holder must lead."""
    every_suit, held = np.array(tile_set.suits, np.int64)[:, None], hands.astype(np.int64)
    suits = held & every_suit
    lengths, has_double = np.bitwise_count(suits).astype(np.int16), suits & tile_set.doubles != 0
    pips, doubles = np.arange(len(suits), dtype=np.int16)[:, None], np.bitwise_count(held & tile_set.doubles)
    longest = second = np.zeros_like(lengths[0])
    for length in lengths:
        longest, second = np.maximum(longest, length), np.maximum(second, np.minimum(longest, length))
    backed = (lengths * has_double).max(axis=0)
    holds_opening = held & opening != 0
    opening_suit = (lengths * (holds_opening & (every_suit & opening != 0))).max(axis=0)
    features = [
        np.ones(len(held)),
        *(doubles >= least for least in range(1, 7)),
        *(longest >= least for least in range(3, 7)),
        *(backed >= least for least in range(2, 6)),  # the longest suit whose double is held
        backed * (doubles >= 4),
        second,
        (lengths == 0).sum(0, np.int16),
        (has_double & (lengths == 1)).sum(0, np.int16),
        ((lengths + has_double) * pips).sum(0, np.int16) * 6 // tile_set.top,
        (has_double * pips).sum(0, np.int16),
        held & DOUBLE_BLANK != 0,
        holds_opening,
        opening_suit,
        holds_opening * doubles,
    ]
    return np.array(features, np.int16)


def _worth(
    question: OpeningQuestion, weights: NDArray[np.int64]
) -> tuple[NDArray[np.int64], NDArray[np.bool_], NDArray[np.bool_]]:
    """A row for each role; whether the holder is due in each deal; and whether this hand is the holder's."""
    setting, rules = question.setting, question.setting.rules
    opening = opening_tile(setting.codes, setting.tile_set.all_tiles)
    by_holder = np.where(question.deals == 1, rules.first_opener == "double_six", question.due == HOLDER)
    worth = np.einsum("rf,fh->rh", weights, hand_features(question.hands, setting.tile_set, opening))
    return worth, by_holder, question.hands & opening != 0


def better_opening(question: OpeningQuestion, weights: NDArray[np.int64]) -> NDArray[np.bool_]:
    """Whether the team does better if this hand opens than if an average partner does."""
    worth, by_holder, holds = _worth(question, weights)
    return np.where(by_holder & holds, worth[HOLDER_OPENS], worth[OPENS]) >= worth[PARTNER_OPENS]


def worse_than_a_fresh_shuffle(question: OpeningQuestion, weights: NDArray[np.int64]) -> NDArray[np.bool_]:
    worth, by_holder, _ = _worth(question, weights)
    return np.where(by_holder, worth[HOLDER_OPENS], worth[ANY_OPENS]) < 0
