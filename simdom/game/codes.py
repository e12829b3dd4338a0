"""`Rules` as plain numbers. Kernels take them as data, so new rules compile nothing."""

from collections import namedtuple
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np

from simdom.rules.fields import CHOICES, FIELDS
from simdom.rules.model import Rules

Codes: TypeAlias = Any

_FIELDS = [field for field in FIELDS if field != "deal_bonuses"]
RuleCodes = namedtuple("RuleCodes", _FIELDS)  # type: ignore[misc]


@lru_cache(maxsize=1024)
def encode(rules: Rules) -> Codes:
    values = {field: getattr(rules, field) for field in _FIELDS}
    values |= {field: choices.index(values[field]) for field, choices in CHOICES.items()}
    return RuleCodes(**{field: np.int32(value) for field, value in values.items()})


def _codes_of(field: str) -> Any:
    return namedtuple(field, CHOICES[field])(*range(len(CHOICES[field])))


FIRST_OPENER = _codes_of("first_opener")
NEXT_OPENER = _codes_of("next_opener")
AFTER_NO_WINNER = _codes_of("after_no_winner")
CEDE = _codes_of("cede")
LEAD = _codes_of("lead")
BLOCK_WINNER = _codes_of("block_winner")
TIE = _codes_of("tie")
SCORING = _codes_of("scoring")
BLOCK_POINTS = _codes_of("block_points")
ROUNDING = _codes_of("rounding")
CAPICUA_ENDS = _codes_of("capicua_ends")
CHUCHAZO_ENDS = _codes_of("chuchazo_ends")
