"""Does this rule matter? Variants play the same shuffles, and are compared in pairs."""
