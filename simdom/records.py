"""The modules in which a `Deal` that an earlier release pickled looks for its classes."""

import sys

from simdom.deals.referee import deal

sys.modules.update({f"{__name__}.{module}": deal for module in ("deal", "dealing", "unseen", "written")})
