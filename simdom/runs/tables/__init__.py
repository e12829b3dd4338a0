"""The rows that a run keeps, if it is asked to."""
