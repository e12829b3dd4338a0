"""The versions that results are stamped with."""

__version__ = "0.3.0"

# Raised by any change to what a seed plays under every bot: older runs then cannot be extended. A change to
# one bot raises only that bot's revision.
ENGINE_VERSION = 1
