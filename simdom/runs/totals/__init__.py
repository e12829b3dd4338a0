"""The exact sums that a task returns, and the estimates that follow from them."""
