"""The command `roughcut score`."""

from pathlib import Path

import click

from .errors import InputError
from .reports import as_json, as_table
from .scoring import score_files, warnings_about

# The reader reports a file that it cannot open, in the same form as its other faults.
_FILE = click.Path(path_type=Path, readable=False)


class _BadInput(click.ClickException):
    exit_code = 2


@click.command()
@click.argument("reference", type=_FILE)
@click.argument("prediction", type=_FILE, required=False)
@click.option("--json", "wants_json", is_flag=True, help="Print JSON instead of a table.")
def score(reference: Path, prediction: Path | None, wants_json: bool) -> None:
    """Measure the segmentation error of tags in CoNLL columns.

    With two files, the tags are in the last column of each. With one, its last two columns are
    the reference and the prediction. Tags may be IOB1, IOB2, IO, BIOES or BILOU.

    Errors are counted in tokens, and lower is better.
    """
    try:
        totals = score_files(reference, prediction)
    except InputError as error:
        raise _BadInput(str(error)) from error
    for warning in warnings_about(totals, reference, prediction):
        click.echo(f"Warning: {warning}", err=True)
    click.echo(as_json(totals) if wants_json else as_table(totals))
