"""The forms of chart. They import matplotlib only when one is drawn."""
