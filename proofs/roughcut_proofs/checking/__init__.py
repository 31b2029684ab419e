"""A user's own code: loading it, and asking of it what the commands ask."""
