"""Is this deal scored right? The server answers at once, so this is no job."""

from simdom.rules import PRESETS, resolve_rules
from simdom.serve.inputs import Input

ENTRIES = (1,)
INPUTS = (Input("under", ("", *PRESETS), parse=resolve_rules),)
