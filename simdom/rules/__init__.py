"""Rules as values: their fields, the presets, and their descriptions."""

from simdom.rules.model import CHOICES, Rules

__all__ = ["CHOICES", "Rules"]
