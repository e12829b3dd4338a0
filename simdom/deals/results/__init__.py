"""What refereeing and analysis find, as `--json` prints it."""
