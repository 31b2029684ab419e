"""The `roughcut` command. The solver is imported only by the subcommands that need it."""

UNEXPECTED, BAD_INPUT, INCONCLUSIVE, INTERRUPTED = 1, 2, 3, 130
"""The exit statuses other than 0."""
