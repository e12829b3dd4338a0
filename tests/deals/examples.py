"""The written deals in examples/."""

from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"


def example(name):
    return (EXAMPLES / f"{name}.txt").read_text("utf-8")
