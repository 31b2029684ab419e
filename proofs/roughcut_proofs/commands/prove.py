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


@click.command(short_help="Prove or refute claims, and list the verdicts.")
@any_claims
@json_option
@depth_option
@jobs_option
def prove(ids: tuple[str, ...], wants_json: bool, depth: int, jobs: int | None) -> None:
    """\b
    Example: roughcut prove lemma-1 lemma-1-as-printed

    Prove or refute the claims with these ids. With no id, it takes all of roughcut's claims, or all
    of those in your FILE.py.
    """
    from ..publishing.records import document, record, table

    results = decided(ids, depth, jobs)
    records = [record(result) for result in results]
    if wants_json:
        click.echo(document(claims=records))
    else:
        for line, colour in table(records):
            click.secho(line, fg=colour or None)
    finish(results)


@click.command(short_help="Show one claim in full, with its counterexample.")
@some_claims
@depth_option
def explain(ids: tuple[str, ...], depth: int) -> None:
    """\b
    Example: roughcut explain lemma-1-as-printed

    Decide a claim, and show its statement, its assumptions, and its lemmas or counterexample.
    """
    from ..publishing.explanation import explanation

    results = decided(ids, depth)
    click.echo("\n\n\n".join(map(explanation, results)))
    sys.exit(status(results))
