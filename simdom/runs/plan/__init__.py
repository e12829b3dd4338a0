"""What to play, how much of it, and by which method."""
