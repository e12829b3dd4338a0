"""Written deals: `read`, `referee` and `analyse`. `files` takes a whole file through the first two."""
