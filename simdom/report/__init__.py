"""What every page is made of. All of it is drawn from a result's JSON document, never from a live run."""
