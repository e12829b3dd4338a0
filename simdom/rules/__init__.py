"""Rules as values: their fields, the presets, and their descriptions."""

from simdom.rules.fields import CHOICES, FIELDS
from simdom.rules.kinds import spell_value
from simdom.rules.model import Rules, differences, label
from simdom.rules.parsing import parse_field
from simdom.rules.presets import PRESETS
from simdom.rules.resolve import NamedRules, RulesLike, resolve_rules
from simdom.rules.warnings import notes
from simdom.rules.words import describe

__all__ = [
    "CHOICES", "FIELDS", "PRESETS", "NamedRules", "Rules", "RulesLike", "describe", "differences", "label",
    "notes", "parse_field", "resolve_rules", "spell_value",
]  # fmt: skip
