"""Bots that think: imagine the hidden hands, weigh them by the play so far, and play each move out."""
