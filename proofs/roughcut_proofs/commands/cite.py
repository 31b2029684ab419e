"""`roughcut cite`."""

import click

from .results import decided, depth_option, established, finish, jobs_option, some_claims

FORMATS = ["text", "latex", "bibtex", "sentence", "latex-sentence", "latex-table"]


@click.command(short_help="Word a result for your paper.")
@some_claims
@click.option(
    "--format",
    type=click.Choice(FORMATS),
    default="text",
    help="latex gives a theorem, and bibtex its entry and those of the papers that it cites. "
    "sentence says the same in one sentence. latex-table lists the verdicts for an appendix.",
)
@depth_option
@jobs_option
def cite(ids: tuple[str, ...], format: str, depth: int, jobs: int | None) -> None:
    """\b
    Example: roughcut cite lemma-1 --format latex

    Decide claims, and word each result so that you can paste it into a paper. Give the ids of
    roughcut's claims, a FILE.py with ids of your own, FILE.py:FUNC with --against, or your
    measure FILE.py:FUNC with the ids that `roughcut properties` gives its cells.
    """
    from ..publishing.citing.formats import citations

    results = established(decided(ids, depth, jobs), "cited")
    click.echo(citations(results, format))
    finish(results)
