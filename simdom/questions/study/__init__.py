"""A question and its comparisons, from a file, as one report."""
