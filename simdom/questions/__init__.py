"""A folder for each question that users can ask, and what they all share. `table.py` lists them."""
