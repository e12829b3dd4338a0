"""A run in a directory. docs/format.md describes the files."""
