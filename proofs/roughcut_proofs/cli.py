"""The `roughcut` command. The solver is imported only by the subcommands that need it."""

import io
import sys
from contextlib import redirect_stdout
from typing import TYPE_CHECKING

import click

from roughcut import InputError
from roughcut.cli import score

from .checking.commands import audit, check

if TYPE_CHECKING:
    from .claim import Claim
    from .deciding import Result

UNEXPECTED, INCONCLUSIVE = 1, 3

depth_option = click.option(
    "--depth",
    type=click.IntRange(min=0),
    default=0,
    metavar="N",
    help="Raise every bound of enumeration and search by N. Time grows steeply.",
)


@click.group()
@click.version_option(package_name="roughcut", prog_name="roughcut")
def main() -> None:
    """Formally specified and verified evaluation of annotations.

    Exit status: 0 as expected, 1 an unexpected verdict, 2 bad usage or input, 3 inconclusive.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Statements hold Greek letters, which some terminals cannot encode.
        sys.stdout.reconfigure(errors="backslashreplace")


for command in (score, check, audit):
    main.add_command(command)


@main.command()
@click.argument("ids", nargs=-1, metavar="[FILE.py] [ID]...")
@click.option("--json", "wants_json", is_flag=True, help="Print the results as JSON.")
@depth_option
def prove(ids: tuple[str, ...], wants_json: bool, depth: int) -> None:
    """Decide the claims with these ids, or all of them: roughcut's, or those in your FILE.py."""
    from rich.console import Console
    from rich.progress import track

    from .deciding import decide
    from .output.records import as_json, record, table

    chosen = _chosen(ids)
    console = Console(stderr=True)
    queue = track(
        chosen, "Deciding", console=console, transient=True, disable=not console.is_terminal
    )
    results = [decide(claim, depth=depth) for claim in queue]
    records = [record(result) for result in results]
    if wants_json:
        click.echo(as_json(records))
    else:
        for line, colour in table(records):
            click.secho(line, fg=colour or None)
    for result in results:
        if not result.is_expected:
            detail = result.problem or f"see `roughcut explain {result.claim.id}`"
            click.echo(f"{result.claim.id}: {detail}", err=True)
    sys.exit(_status(results))


@main.command()
@click.argument("ids", nargs=-1, required=True, metavar="[FILE.py] ID...")
@depth_option
def explain(ids: tuple[str, ...], depth: int) -> None:
    """Decide a claim, and show its statement, lemmas and counterexample."""
    from .deciding import decide
    from .output.explanation import explanation

    results = [decide(claim, depth=depth) for claim in _chosen(ids)]
    click.echo("\n\n\n".join(map(explanation, results)))
    sys.exit(_status(results))


def _chosen(arguments: tuple[str, ...]) -> "list[Claim]":
    from .selection import chosen

    try:
        with redirect_stdout(sys.stderr):  # Importing a user's file may print.
            return chosen(arguments)
    except InputError as error:
        click.echo(f"error: {error}", err=True)
        sys.exit(2)


def _status(results: "list[Result]") -> int:
    surprises = [result for result in results if not result.is_expected]
    if any(not result.is_inconclusive for result in surprises):
        return UNEXPECTED
    return INCONCLUSIVE if surprises else 0
