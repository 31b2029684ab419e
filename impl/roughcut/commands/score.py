"""The command `roughcut score`."""

import click


@click.command()
def score() -> None:
    """Score files."""
