"""Why two sets of rules give different games."""
