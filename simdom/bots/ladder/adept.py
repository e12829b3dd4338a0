from simdom.bots.adept.bot import Adept
from simdom.bots.base import Option, Reads, Recipe
from simdom.errors import SimdomError
from simdom.rules.model import Rules
from simdom.rules.preset_names import preset_named

_OWN = "own"


def _read_preset(value: object, name: str) -> str:
    try:
        return _OWN if value == _OWN else preset_named(value)
    except SimdomError as error:
        raise SimdomError(f"{name}: {error}") from None


_ASSUMES = Option(_OWN, _read_preset, "a preset, whose blocks, points and bonuses it plays for instead")
RECIPE = Recipe(
    "plays to the rules in force: how a block is counted, what is scored, the bonuses and the tiles asleep",
    lambda assumes: Adept(None if assumes == _OWN else Rules.preset(assumes)),
    {"assumes": _ASSUMES},
    rung=75,
    reads=Reads.RULES,
)
