"""A public path to the `roughcut` command."""

from .commands.main import main

__all__ = ["main"]
