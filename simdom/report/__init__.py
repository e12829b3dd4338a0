"""Results as people read them. Everything here draws from a result's JSON document, never from a live run."""
