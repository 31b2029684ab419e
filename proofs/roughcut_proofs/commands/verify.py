"""`roughcut verify`."""

import sys
from typing import Any

import click

from ..checking.options import VerifyOptions
from . import INCONCLUSIVE, UNEXPECTED
from .checking import comparison_options, report_of
from .results import invariant_options


@click.command(short_help="Prove that your function computes a definition.")
@comparison_options
@invariant_options
def verify(function: str, against: str, no_store: bool, wants_json: bool, **options: Any) -> None:
    """\b
    Example: roughcut verify mine.py:my_minerr --against minerr

    Prove that a function computes a definition for all sizes, or find where it goes wrong.

    Exit status: 0 proved, 1 refuted, 3 neither.
    """
    options |= {"store": None} if no_store else {}
    data = report_of(function, against, VerifyOptions, options, wants_json)
    sys.exit({"proved": 0, "refuted": UNEXPECTED}.get(data["verdict"], INCONCLUSIVE))
