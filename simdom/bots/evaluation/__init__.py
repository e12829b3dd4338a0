"""A fitted evaluation of each move from the public record. tools/fit_weights.py fits it."""
