"""Spans written as brackets, as in CoNLL-2005 and CoNLL-2012: `(X*  *  *)  (Y)`."""

import re
from collections.abc import Collection

from ..core.annotation import Annotation
from ..core.errors import InputError, NotUnderstoodError
from ..core.messages import quoted
from ..core.relabelling import OUTSIDE, Relabelling
from ..core.spelling import spelt
from .schemes import renamed

_CELL = re.compile(r"(?:\(([^()*]+))?\*?(\)?)")
_HALF_OPEN = re.compile(r"(?:\([^()*]+)+\*\)*|\*\)+")
_WHOLE = re.compile(r"\*|O|\([^()*]+\)")


def are_brackets(tags: Collection[str]) -> bool:
    """A lone `*` or `(` is no evidence: the Brown corpus has both among its parts of speech."""
    is_opened = any(tag.startswith("(") for tag in tags)
    return any(map(_HALF_OPEN.fullmatch, tags)) or (is_opened and all(map(_WHOLE.fullmatch, tags)))


def rewrite_as_bioes(sentence: Annotation, relabelling: Relabelling) -> None:
    """What `*` means depends on the cells before it, and a decoder reads each tag alone."""
    tags, label, start = [], None, 0
    for position, written in enumerate(sentence.tags):
        if not isinstance(written, str):
            raise InputError(f"{sentence.location(position)}: brackets need one tag for each token")
        text = renamed(written, relabelling)
        cell = _CELL.fullmatch("*" if text == OUTSIDE else text)
        if not cell or (cell[1] and label):
            raise NotUnderstoodError(
                f"{sentence.location(position)}: {quoted(text)} is not a flat bracket such as "
                "(X*, *, *) or (X), or the one before is still open. Nested brackets are read "
                f"only as trees, with {spelt('format', 'penn')}"
            )
        opened, closes = cell.groups()
        if closes and not (opened or label):
            raise InputError(f"{sentence.location(position)}: {quoted(text)} closes no bracket")
        if opened:
            label, start = opened, position
        mark = ("S" if closes else "B") if opened else ("E" if closes else "I")
        tags.append(f"{mark}-{label}" if label else OUTSIDE)
        label = None if closes else label
    if label:
        raise InputError(f"{sentence.location(start)}: the bracket is not closed in its sentence")
    sentence.tags = tags
