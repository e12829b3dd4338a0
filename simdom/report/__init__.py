"""What every page is made of. All of it is drawn from a result, never from a live run."""
