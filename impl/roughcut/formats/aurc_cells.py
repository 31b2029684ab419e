"""One annotator's cell of an AURC row. It looks like Python, and is never run as Python."""

import re

from ..core.errors import InputError
from ..core.messages import counted, quoted
from ..core.spans import Span
from .offsets import span_over

_NO_ARGUMENT = re.compile(r"\( *'true' *, *None *, *None *\)")
_ARGUMENTS = re.compile(r"\( *'false' *, *'([^']*)' *, *'([^']*)' *\)")
_START_AND_LENGTH = re.compile(r"\(([0-9]{1,18}), ?([0-9]{1,18})\)")
_EXPECTED = "('true', None, None) or like ('false', '(21,22);(49,132);', 'con;pro;')"


def spans_in(cell: str, length: int | None, location: str) -> list[Span]:
    """The cell's first field says whether there is NO argument. Pairs are a start and a length.

    >>> [span[:3] for span in spans_in("('false', '(0,4);(6,3);', 'con;pro;')", 9, "a.tsv:2")]
    [(0, 4, 'con'), (6, 9, 'pro')]
    """
    text = cell.replace('"', "'")
    if _NO_ARGUMENT.fullmatch(text):
        return []
    if not (fields := _ARGUMENTS.fullmatch(text)):
        raise InputError(f"{location}: the cell {quoted(cell)} is not {_EXPECTED}")
    pairs, labels = (field.removesuffix(";").split(";") for field in fields.groups())
    if len(pairs) != len(labels):
        sizes = f"{counted(len(pairs), 'span')} and {counted(len(labels), 'label')}"
        raise InputError(f"{location}: the cell {quoted(cell)} has {sizes}")
    return [
        _span(pair.strip(), label.strip(), length, location)
        for pair, label in zip(pairs, labels, strict=True)
    ]


def _span(pair: str, label: str, length: int | None, location: str) -> Span:
    if not (numbers := _START_AND_LENGTH.fullmatch(pair)):
        raise InputError(f"{location}: {quoted(pair)} is not a start and a length, like (21,22)")
    if not label:
        raise InputError(f"{location}: the span {pair} has an empty label")
    start, size = map(int, numbers.groups())
    return span_over([(start, start + size)], label, length, location)
