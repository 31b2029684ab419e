"""The command `roughcut score`."""

from pathlib import Path
from typing import Any

import click

from ..core.messages import counted, location
from ..core.options import Options
from .flags import FLAGS, Grouped
from .resolutions import write_resolutions
from .results import FILE, OUTPUT_FLAGS, Destination, refusing_bad_input, showing
from .values import read_label_map


@click.command(
    cls=Grouped, params=[*FLAGS, *OUTPUT_FLAGS], short_help="Score predictions against a reference."
)
@click.argument("reference", type=FILE)
@click.argument("predictions", type=FILE, nargs=-1, metavar="[PREDICTION]...")
def score(reference: Path, predictions: tuple[Path, ...], **flags: Any) -> None:
    """\b
    Example: roughcut score gold.conll predicted.conll

    Score predictions: how much of the error is segmentation, and how much is labelling.

    In CoNLL columns the tags come last. One file alone holds the reference and the prediction in
    its last two columns. A file may be compressed, and - is standard input.
    """
    from ..scoring.progress import Progress
    from ..scoring.runs import scored

    destination = Destination(**{name: flags.pop(name) for name in Destination._fields})
    given = {name: value for name, value in flags.items() if value is not None}
    folder = given.pop("resolutions", None)
    inputs = [reference, *predictions, *(each for each in given.values() if isinstance(each, Path))]
    with refusing_bad_input():
        destination.check(inputs)
        if path := given.pop("label_file", None):
            given["label_map"] = read_label_map(path) | given.get("label_map", {})
        options = Options(**given, resolutions=folder is not None, errors=bool(destination.errors))
        with showing(progress := Progress()):
            result = scored(reference, [("", each) for each in predictions], options, progress)
        if folder:
            written = write_resolutions(result.systems, folder, options, inputs)
            click.echo(
                f"Wrote {counted(len(written), 'resolution')} to {location(folder)}", err=True
            )
            destination.check(inputs, written)
        saved = (result if len(result.systems) > 1 else result.systems[0]).to_dict()
        guesses = result.guesses
        del result  # A list of errors is large, and `saved` has a copy.
        destination.deliver(saved, guesses)
