"""The forms of chart. They know nothing of dominoes, and import matplotlib only when one is drawn."""
