"""`roughcut properties`."""

import sys
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import click

from roughcut.commands.results import FORCE
from roughcut.files.writing import require_writable, write_atomically

from .results import answered, depth_option, direction_option, jobs_option, json_option, status

if TYPE_CHECKING:
    from ..verifier.claim import Claim
    from .selection import Chosen

MEASURES = "minerr", "minerrc", "pk", "window-diff", "boundary-f1", "segment-f1"


@dataclass(frozen=True)
class _Cells:
    """Loads the table's claims, in each process that decides some."""

    ours: tuple[str, ...]
    addresses: tuple[str, ...]
    direction: str | None
    files: "Chosen"

    def __call__(self) -> "list[Claim]":
        from ..checking.measures.columns import own_cells
        from ..claims.catalogue import claims

        cells = [each for each in claims().values() if each.cell]
        cells, taken = [each for each in cells if each.cell.column.id in self.ours], set[str]()
        with redirect_stdout(sys.stderr):  # Importing a user's file may print.
            for address in self.addresses:
                cells += own_cells(address, self.direction, taken)
        self.files.require_unchanged()
        return [*cells]


@click.command(params=[FORCE], short_help="Compare MINERR, Pk, WindowDiff and F1, by proof.")
@click.argument("addresses", nargs=-1, metavar="[FILE.py:FUNC]...")
@click.option(
    "--only",
    multiple=True,
    type=click.Choice(MEASURES),
    help="Of roughcut's measures, give just this one. Repeat it for more.",
)
@direction_option
@json_option
@click.option("--latex", is_flag=True, help="Print a table for one column of a two-column paper.")
@click.option(
    "-o",
    "--output",
    metavar="FILE.html",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write a page, on which each cell leads to its claim.",
)
@depth_option
@jobs_option
def properties(
    addresses: tuple[str, ...],
    only: tuple[str, ...],
    direction: str | None,
    wants_json: bool,
    latex: bool,
    output: Path | None,
    depth: int,
    jobs: int | None,
    force: bool,
) -> None:
    """\b
    Example: roughcut properties --only minerr --only pk

    Decide which segmentation measures have which properties.

    Each FILE.py:FUNC is a measure of your own, in plain Python, and gets a column.
    """
    from ..publishing import property_table
    from ..publishing.citing.citations import is_citable
    from ..publishing.dispatch import decide_all
    from ..publishing.report.page import PAGE, render
    from .selection import Chosen

    if wants_json and latex:
        raise click.UsageError("give --json or --latex, not both")
    files = Chosen.as_of_now(tuple(address.rpartition(":")[0] for address in addresses))
    cells = _Cells(only or MEASURES, tuple(dict.fromkeys(addresses)), direction, files)
    if output:
        require_writable(output, (), PAGE, force=force)
    results = answered(decide_all(cells, depth=depth, jobs=jobs))
    table = property_table.PropertyTable.of(results)
    if output:
        write_atomically(output, render(results))
        click.echo(f"Wrote {output}", err=True)
    renderer = property_table.as_latex if latex else property_table.as_text
    click.echo((property_table.as_json if wants_json else renderer)(table))
    for result in results:
        if not result.is_expected and is_citable(result):
            click.echo(
                f"{result.claim.id}: {result.verdict}, expected {result.claim.expected}", err=True
            )
    sys.exit(status(results))
