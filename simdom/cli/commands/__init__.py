"""The commands that ask no question: one module for each, with a function called `command`."""
