"""What a Dask worker runs. It is sent as source, since bytecode would crash a worker on another Python.

So it imports simdom only inside, once it can say what is wrong with it.
"""

import pickle
import sys
from typing import Any


def versions() -> dict[str, str]:
    """What a worker must share with its client."""
    from simdom.version import ENGINE_VERSION, __version__

    python = f"{sys.version_info.major}.{sys.version_info.minor}"
    return {"Python": python, "simdom": __version__, "engine": str(ENGINE_VERSION)}


def play(wanted: dict[str, str], packed_task: bytes, matches: range) -> Any:
    """The chunk, or a text that says what is wrong with this worker."""
    from distributed import get_worker

    worker = f"The worker {get_worker().address}"
    try:
        found = versions()
    except ImportError:
        return f"{worker} has no simdom. Install the same simdom on every worker."
    for name, version in found.items():
        if version != wanted[name]:
            return f"{worker} has {name} {version}, not {wanted[name]} as here. Give every worker the same."

    from simdom.errors import SimdomError

    try:
        return pickle.loads(packed_task)(matches)
    except SimdomError:
        raise
    except Exception as error:  # raised as it is, an OSError would look like the network's
        return f"{worker} failed with {type(error).__name__}: {error}"
