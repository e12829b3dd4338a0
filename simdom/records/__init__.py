"""Written deals: read, referee and analyse.

`text` and `objects` turn a file into `Written` deals, and `referee` makes each a `Deal` or names its fault.
"""
