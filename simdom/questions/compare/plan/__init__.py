"""What a comparison plays, and what it concludes from the totals."""
