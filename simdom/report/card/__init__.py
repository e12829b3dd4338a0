"""One image that answers a proposal in a player's words."""
