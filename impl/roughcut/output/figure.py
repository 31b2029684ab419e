r"""A report as a picture. This module needs matplotlib only once it is asked to draw.

`draw(report.to_dict(), path)` writes it.

The figure has the overall scores, the split of the error beside the span errors, and precision,
recall and F1 for the 20 commonest types of the first layer. If that layer has one type, or there
are more than 4 layers, it has a row for each layer instead. Ambiguous output adds its own panels.

Only SVG keeps characters that matplotlib's font lacks; PNG and PDF show an escape, such as
`\u4eba`.
"""

import io
import warnings
from collections.abc import Sequence
from importlib.util import find_spec
from os import PathLike
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..core.messages import location
from ..files.writing import OutputKind, require_writable, write_atomically
from .systems import Report

# Without a date, the same report gives the same file.
_METADATA: dict[str, dict[str, str | None]] = {
    ".png": {"Software": "roughcut"},
    ".svg": {"Creator": "roughcut", "Date": None},
    ".pdf": {"Creator": "roughcut", "CreationDate": None},
}
_PLOT = OutputKind(
    "a plot",
    rb"\x89PNG.*Software\0roughcut|<\?xml.*<dc:title>roughcut<|%PDF.*/Creator \(roughcut\)",
)
_SETTINGS: dict[Any, Any] = {
    "text.parse_math": False,
    "text.usetex": False,
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "roughcut",
    "pdf.fonttype": 42,
}


def require_plotting(path: Path, inputs: Sequence[Path], *, force: bool) -> None:
    """Refuse what `draw` would, so that a long run does not end in nothing."""
    if path.suffix.lower() not in _METADATA:
        raise InputError(f"{location(path)}: a figure's name must end in .png, .svg or .pdf")
    require_writable(path, inputs, _PLOT, force=force)
    if find_spec("matplotlib") is None:
        raise InputError(
            'a figure needs matplotlib: in a clone of roughcut, run pip install ".[plot]"'
        )


def draw(report: Report, path: str | PathLike[str], *, force: bool = False) -> None:
    """Write the scores, overall and by type, and the errors, as PNG, SVG or PDF by the suffix."""
    path = Path(path)
    require_plotting(path, (), force=force)
    from matplotlib import rc_context

    from .charts import figure_of

    suffix, picture = path.suffix.lower(), io.BytesIO()
    with rc_context(_SETTINGS), warnings.catch_warnings():
        # The viewer of an SVG picks its own fonts, and elsewhere the label shows code points.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        figure = figure_of(report, embeds_font=suffix != ".svg")
        figure.savefig(picture, format=suffix[1:], dpi=200, metadata=_METADATA[suffix])
    write_atomically(path, picture.getvalue())
