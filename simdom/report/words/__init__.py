"""Figures, rules and players, as a player would say them."""
