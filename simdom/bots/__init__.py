"""The players: the built-in ladder, and the adapter for bots written in plain Python."""
