"""The `roughcut` command. The solver is imported only by the subcommands that need it."""
