"""Exact search of one position with all hands open, and what a search aims at."""
