"""`Rules` as plain numbers. Kernels take them as data, so new rules compile nothing."""

from collections import namedtuple
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np

from simdom.compiled.arguments import words_named
from simdom.rules.fields import CHOICES, DECLARED
from simdom.rules.kinds import BonusByDeal
from simdom.rules.model import Rules

Codes: TypeAlias = Any

_FIELDS = [name for name, field in DECLARED.items() if not isinstance(field.kind, BonusByDeal)]
RuleCodes = words_named("RuleCodes", _FIELDS, __name__)


@lru_cache(maxsize=1024)
def encode(rules: Rules) -> Codes:
    values = {field: getattr(rules, field) for field in _FIELDS}
    values |= {field: choices.index(values[field]) for field, choices in CHOICES.items()}
    return RuleCodes(**{field: np.int32(value) for field, value in values.items()})


def codes_of(field: str) -> Any:
    """The numbers that stand for a field's choices, as in `codes_of("tie").blocker`."""
    return namedtuple(field, CHOICES[field])(*range(len(CHOICES[field])))
