"""`roughcut report`."""

from pathlib import Path

import click

from roughcut.files.writing import protect, require_writable, write_atomically

from .results import FunctionAddress, any_claims, decided, depth_option, finish, jobs_option


@click.command(short_help="Put claims and their verdicts on a web page.")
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
def report(ids: tuple[str, ...], output: Path, depth: int, jobs: int | None) -> None:
    """\b
    Example: roughcut report -o claims.html

    Decide claims, and put them on one HTML page that needs no network. With no ID, it takes every
    claim.
    """
    from ..publishing.report.page import render

    for file in (
        each.rpartition(":")[0] if isinstance(each, FunctionAddress) else each for each in ids
    ):
        if file.endswith(".py"):
            protect(file)
    require_writable(output)
    results = decided(ids, depth, jobs)
    write_atomically(output, render(results))
    click.echo(f"Wrote {output}")
    finish(results)
