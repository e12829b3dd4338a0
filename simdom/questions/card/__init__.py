"""What would this rule do? One image answers it, in a player's words."""
