"""`roughcut prove` and `roughcut explain`."""

import sys

import click

from .results import (
    any_claims,
    decided,
    depth_option,
    finish,
    jobs_option,
    json_option,
    some_claims,
    status,
)


@click.command()
@any_claims
@json_option
@depth_option
@jobs_option
def prove(ids: tuple[str, ...], wants_json: bool, depth: int, jobs: int | None) -> None:
    """Decide the claims with these ids, or all of them: roughcut's, or those in your FILE.py."""
    from ..publishing.records import as_json, record, table

    results = decided(ids, depth, jobs)
    records = [record(result) for result in results]
    if wants_json:
        click.echo(as_json(records))
    else:
        for line, colour in table(records):
            click.secho(line, fg=colour or None)
    finish(results)


@click.command()
@some_claims
@depth_option
def explain(ids: tuple[str, ...], depth: int) -> None:
    """Decide a claim, and show its statement, lemmas and counterexample."""
    from ..publishing.explanation import explanation

    results = decided(ids, depth)
    click.echo("\n\n\n".join(map(explanation, results)))
    sys.exit(status(results))
