"""What every kind of result is made of. A result is a frozen value, which `--json` prints."""
