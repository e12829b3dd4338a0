"""The players: the built-in ladder, and the adapters for a user's plain and fast bots."""
