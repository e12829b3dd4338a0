"""Numbers with no more digits than their interval supports."""

import math
from collections.abc import Mapping
from typing import Any

from simdom.language import Language

_MOST_DECIMALS = 5


def decimals_for(half_width: float) -> int:
    """Enough to show the half-width to one digit, or two if it starts with a 1 or a 2."""
    if not 0 < half_width < math.inf:
        return 1
    return min(max(0, -math.floor(math.log10(half_width / 3))), _MOST_DECIMALS)


def number(value: float, decimals: int, say: Language) -> str:
    text = f"{value:z,.{decimals}f}"
    return text if say.code == "en" else text.replace(",", "\u00a0").replace(".", ",")


def spell(estimate: Mapping[str, Any], is_share: bool, say: Language) -> dict[str, str]:
    """`estimate`, `low` and `high` as text, with the same decimals. Shares become percentages."""
    scale, unit = (100, "%") if is_share else (1, "")
    low, high = estimate["low"], estimate["high"]
    decimals = decimals_for(math.nan if low is None else scale * (high - low) / 2)
    missing = say("summary.undefined" if estimate["estimate"] is None else "summary.unknown")
    return {
        field: missing if estimate[field] is None else number(scale * estimate[field], decimals, say) + unit
        for field in ("estimate", "low", "high")
    }
