"""A club's own score sheet, held against the simulation."""
