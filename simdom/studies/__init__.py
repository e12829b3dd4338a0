"""Questions that take several runs: each is planned as one job, and answered from its totals."""
