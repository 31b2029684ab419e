"""What the commands on claims share: their options, deciding, and the exit status."""

import sys
from collections.abc import Iterable
from contextlib import redirect_stdout
from typing import TYPE_CHECKING, TypeVar

import click

if TYPE_CHECKING:
    from ..verifier.claim import Claim
    from ..verifier.deciding import Result

T = TypeVar("T")
UNEXPECTED, BAD_INPUT, INCONCLUSIVE = 1, 2, 3

any_claims = click.argument("ids", nargs=-1, metavar="[FILE.py] [ID]...")
some_claims = click.argument("ids", nargs=-1, required=True, metavar="[FILE.py] ID...")
json_option = click.option("--json", "wants_json", is_flag=True, help="Print the result as JSON.")
depth_option = click.option(
    "--depth",
    type=click.IntRange(min=0),
    default=0,
    metavar="N",
    help="Raise every bound of enumeration and search by N. Time grows steeply.",
)


def selected(arguments: tuple[str, ...]) -> "list[Claim]":
    from .selection import chosen

    with redirect_stdout(sys.stderr):  # Importing a user's file may print.
        return chosen(arguments)


def decided(arguments: tuple[str, ...], depth: int) -> "list[Result]":
    from ..verifier.deciding import decide

    return [decide(claim, depth=depth) for claim in tracked(selected(arguments), "Deciding")]


def tracked(work: list[T], description: str) -> Iterable[T]:
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    return track(
        work, description, console=console, transient=True, disable=not console.is_terminal
    )


def established(results: "list[Result]", purpose: str) -> "list[Result]":
    """Go on only if every claim has a verdict that shows something."""
    from ..publishing.citing.citations import CITABLE

    if any(result.verdict not in CITABLE for result in results):
        click.echo(f"Nothing was {purpose}, since not every claim was decided.", err=True)
        finish(results)
    return results


def finish(results: "list[Result]") -> None:
    for result in results:
        if not result.is_expected:
            surprise = f"{result.verdict}, expected {result.claim.expected}"
            click.echo(f"{result.claim.id}: {surprise}. {result.problem}".strip(), err=True)
    sys.exit(status(results))


def status(results: "list[Result]") -> int:
    surprises = [result for result in results if not result.is_expected]
    if any(not result.is_inconclusive for result in surprises):
        return UNEXPECTED
    return INCONCLUSIVE if surprises else 0
