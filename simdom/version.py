"""The versions that results are stamped with."""

__version__ = "0.1.0"

# Raised by any change that alters what a seed plays: such runs cannot be resumed or mixed.
ENGINE_VERSION = 1
