"""`roughcut report`."""

from pathlib import Path

import click

from roughcut.commands.results import FORCE
from roughcut.files.writing import require_writable, write_atomically

from .results import any_claims, decided, depth_option, finish, jobs_option


@click.command(params=[FORCE], short_help="Put claims and their verdicts on a web page.")
@any_claims
@click.option(
    "-o",
    "--output",
    required=True,
    metavar="FILE.html",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the page to this file.",
)
@depth_option
@jobs_option
def report(ids: tuple[str, ...], output: Path, depth: int, jobs: int | None, force: bool) -> None:
    """\b
    Example: roughcut report -o claims.html

    Decide claims, and put them on one HTML page that needs no network. With no ID, it takes every
    claim.
    """
    from ..publishing.report.page import PAGE, render

    require_writable(output, (), PAGE, force=force)
    results = decided(ids, depth, jobs)
    write_atomically(output, render(results))
    click.echo(f"Wrote {output}")
    finish(results)
