"""Write the resolutions that attain the extremes, in a form that can be scored again."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ..core.errors import InputError
from ..core.messages import location
from ..core.options import Options
from ..files.writing import require_writable, write_atomically
from ..formats import format_named

if TYPE_CHECKING:
    from ..scoring.report import Report


def write_resolutions(
    systems: Sequence["Report"], folder: Path, options: Options, inputs: Sequence[Path]
) -> list[Path]:
    """`f1-best.conll` and so on; with several systems, `2-f1-best.conll` for the second."""
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise InputError(f"{location(folder)}: cannot be made: {error.strerror}") from None
    written = []
    for number, report in enumerate(systems, 1):
        prefix = f"{number}-" if len(systems) > 1 else ""
        writer, potential = format_named(report.format).writer, report.sections["potential"]
        if writer is None:
            raise InputError(f"resolutions cannot be written in the format {report.format}")
        for measure, resolutions in potential.resolutions.items():
            for extreme, resolution in zip(("worst", "best"), resolutions, strict=True):
                path = folder / f"{prefix}{measure}-{extreme}{writer.suffix}"
                sentences = zip(potential.references, resolution, strict=True)
                texts = ("\n".join([*writer.lines(*each, options), ""]) for each in sentences)
                require_writable(path, inputs)
                write_atomically(path, "".join(texts))
                written.append(path)
    return written
