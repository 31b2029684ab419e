"""The claims, each followed by its proof. Importing a module declares its claims."""
