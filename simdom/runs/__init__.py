"""A job is cut into chunks of matches, which are played anywhere and merge exactly."""
