"""Estimates and intervals from sums over independent units. Nothing here knows of dominoes."""
