"""The `roughcut` command. The solver is imported only by the subcommands that need it."""

import io
import json
import sys
from collections.abc import Iterable
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from roughcut import InputError
from roughcut.commands.merge import merge
from roughcut.commands.score import score

from .checking.commands import audit, check

if TYPE_CHECKING:
    from .claim import Claim
    from .deciding import Result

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


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            click.echo(f"error: {error}", err=True)
            sys.exit(BAD_INPUT)


@click.group(cls=_Commands)
@click.version_option(package_name="roughcut", prog_name="roughcut")
def main() -> None:
    """Formally specified and verified evaluation of annotations.

    Exit status: 0 as expected, 1 a counterexample or an unexpected verdict, 2 bad usage or input,
    3 inconclusive.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Statements hold Greek letters, which some terminals cannot encode.
        sys.stdout.reconfigure(errors="backslashreplace")


for command in (score, merge, check, audit):
    main.add_command(command)


@main.command()
@any_claims
@json_option
@depth_option
def prove(ids: tuple[str, ...], wants_json: bool, depth: int) -> None:
    """Decide the claims with these ids, or all of them: roughcut's, or those in your FILE.py."""
    from .output.records import as_json, record, table

    results = _decided(ids, depth)
    records = [record(result) for result in results]
    if wants_json:
        click.echo(as_json(records))
    else:
        for line, colour in table(records):
            click.secho(line, fg=colour or None)
    _finish(results)


@main.command()
@some_claims
@depth_option
def explain(ids: tuple[str, ...], depth: int) -> None:
    """Decide a claim, and show its statement, lemmas and counterexample."""
    from .output.explanation import explanation

    results = _decided(ids, depth)
    click.echo("\n\n\n".join(map(explanation, results)))
    sys.exit(_status(results))


@main.command()
@some_claims
@click.option("--format", type=click.Choice(["text", "latex", "bibtex"]), default="text")
@depth_option
def cite(ids: tuple[str, ...], format: str, depth: int) -> None:
    """Decide claims, and word each result for a paper."""
    from .citing.citations import citations

    results = _established(_decided(ids, depth), "cited")
    click.echo(citations(results, format))
    _finish(results)


@main.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@any_claims
@depth_option
def certify(folder: Path, ids: tuple[str, ...], depth: int) -> None:
    """Write every obligation as SMT-LIB, with a manifest, for another solver to check."""
    from .certificates import bundles, certifying

    bundles.files_of_earlier_bundle(folder)  # To refuse a folder before the work, not after it.
    results = _established(_decided(ids, depth), "certified")
    manifest = certifying.certify(results, folder)
    click.echo(
        f"Wrote {folder}. Claims: {len(results):,}. Obligations: {len(manifest['files']):,}."
    )
    click.echo(f"Bundle {manifest['checksum']}")
    _finish(results)


@main.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("files", nargs=-1, metavar="[FILE.py]...")
@click.option(
    "--timeout",
    type=click.FloatRange(min=0, max=1e6, min_open=True),
    default=5,
    show_default=True,
    metavar="SECONDS",
    help="How long cvc5 may take on one obligation.",
)
@json_option
def recheck(folder: Path, files: tuple[str, ...], timeout: float, wants_json: bool) -> None:
    """Check a bundle with cvc5, and compare it with the installed claims and those in FILE.py."""
    from .catalogue import claims
    from .certificates import rechecking
    from .output.drawing import printable

    installed = claims() | {claim.id: claim for claim in (_chosen(files) if files else [])}
    outcome = rechecking.recheck(
        folder, installed, seconds=timeout, track=lambda names: _tracked(names, "Checking")
    )
    text = json.dumps(outcome.to_dict(), indent=2) if wants_json else "\n".join(outcome.lines())
    click.echo(printable(text))
    sys.exit(UNEXPECTED if outcome.failures else 0 if outcome.confirmed else INCONCLUSIVE)


@main.command()
@any_claims
@click.option(
    "-o",
    "--output",
    required=True,
    metavar="FILE.html",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Where to write the page.",
)
@depth_option
def report(ids: tuple[str, ...], output: Path, depth: int) -> None:
    """Decide claims, and put them on one page that needs no network."""
    from roughcut.files.writing import write_atomically

    from .report.page import render

    if not output.parent.is_dir():
        raise InputError(f"{output}: the folder {output.parent} does not exist")
    results = _decided(ids, depth)
    write_atomically(output, render(results))
    click.echo(f"Wrote {output}")
    _finish(results)


def _chosen(arguments: tuple[str, ...]) -> "list[Claim]":
    from .selection import chosen

    with redirect_stdout(sys.stderr):  # Importing a user's file may print.
        return chosen(arguments)


def _decided(arguments: tuple[str, ...], depth: int) -> "list[Result]":
    from .deciding import decide

    return [decide(claim, depth=depth) for claim in _tracked(_chosen(arguments), "Deciding")]


def _tracked(work: list[T], description: str) -> Iterable[T]:
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    return track(
        work, description, console=console, transient=True, disable=not console.is_terminal
    )


def _established(results: "list[Result]", purpose: str) -> "list[Result]":
    """Go on only if every claim has a verdict that shows something."""
    from .citing.citations import CITABLE

    if any(result.verdict not in CITABLE for result in results):
        click.echo(f"Nothing was {purpose}, since not every claim was decided.", err=True)
        _finish(results)
    return results


def _finish(results: "list[Result]") -> None:
    for result in results:
        if not result.is_expected:
            surprise = f"{result.verdict}, expected {result.claim.expected}"
            click.echo(f"{result.claim.id}: {surprise}. {result.problem}".strip(), err=True)
    sys.exit(_status(results))


def _status(results: "list[Result]") -> int:
    surprises = [result for result in results if not result.is_expected]
    if any(not result.is_inconclusive for result in surprises):
        return UNEXPECTED
    return INCONCLUSIVE if surprises else 0
