"""Reports on single deals: written or simulated ones, their analysis, and advice for a hand."""
