"""The built-in bots. Each is a module here with a `RECIPE`, imported only when it is asked for."""

from importlib import import_module

from simdom.bots.base import Recipe

# From careless to perfect.
LADDER = (
    "random",
    "heavy",
    "doubles",
    "suit",
    "blocker",
    "partner",
    "tuned",
    "rollout",
    "expert",
    "omniscient",
)


def recipe(name: str) -> Recipe:
    return import_module(f"{__name__}.{name}").RECIPE
