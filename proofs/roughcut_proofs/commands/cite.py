"""`roughcut cite`."""

import click

from .results import decided, depth_option, established, finish, some_claims


@click.command()
@some_claims
@click.option("--format", type=click.Choice(["text", "latex", "bibtex"]), default="text")
@depth_option
def cite(ids: tuple[str, ...], format: str, depth: int) -> None:
    """Decide claims, and word each result for a paper."""
    from ..publishing.citing.citations import citations

    results = established(decided(ids, depth), "cited")
    click.echo(citations(results, format))
    finish(results)
