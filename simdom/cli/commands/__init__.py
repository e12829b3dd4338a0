"""One module for each command, with a function called `command`: parse, call the API, print."""
