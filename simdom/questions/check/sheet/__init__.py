"""From a file to its matches, by `cells`, `headings`, `roles`, `rows`, and `season` to choose a reading."""
