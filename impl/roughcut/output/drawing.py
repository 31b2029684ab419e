"""A passage drawn with the reference's segments above the prediction's.

Each column is a stretch that neither side cuts, so tokens and characters are drawn alike, and the
drawing grows with the number of segments rather than with the length of the text.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice
from typing import Any, NamedTuple

from rich.cells import cell_len

from ..core.messages import counted, printable
from ..measures.pieces import pieces
from .excerpts import with_spaces
from .plain_text import ELLIPSIS, padded, shortened
from .systems import Report

LONGEST_TEXT = 32
LONGEST_LABEL = 24
MOST_FOLDS = 3
CONTEXT = 1
_JOINER = re.compile("(?<=[^\0-\x7f])([\u200c\u200d])")  # It is spelling, as in Persian.
_INDENT = len("reference  ")


class _Stretch(NamedTuple):
    start: int
    end: int
    segments: tuple[Any, Any]
    """The reference's and the prediction's that hold it, as start, end and label."""

    @property
    def differs(self) -> bool:
        return bool(self.segments[0] != self.segments[1])


class _Column(NamedTuple):
    cells: Sequence[str]
    """Position, text, reference, prediction and marks, each with the edge to its left."""

    differs: bool = False

    @property
    def width(self) -> int:
        return max(map(cell_len, self.cells))


def drawn(passage: Report, *, unit: str = "token", width: int = 100) -> list[str]:
    """The lines that show one of a report's worst passages. `^` marks wrong labels.

    >>> passage = {"units": ["in", "New", "York"]}
    >>> passage["reference"] = [[0, 1, "O"], [1, 3, "LOC"]]
    >>> passage["prediction"] = [[0, 2, "O"], [2, 3, "LOC"]]
    >>> print(*drawn(passage), sep="\\n")
    token        0    1     2
    text         in   New   York
    reference  [ O  | LOC   LOC  ]
    prediction [ O    O   | LOC  ]
                      ^^^
    """
    sides = passage["reference"], passage["prediction"]
    differing = [each.differs for each in _stretches(*sides)]
    if not differing:
        return []
    room = width - _INDENT
    # A passage may be a whole corpus, so only the columns that are shown are made.
    folds = list(islice(_folded((_column(x, passage, room) for x in _stretches(*sides)), room), 2))
    if len(folds) > 1:
        columns = _near_errors(_stretches(*sides), differing, passage, room)
        folds = list(islice(_folded(columns, room), MOST_FOLDS))
    names = [printable(unit)[: _INDENT - 1], "text", "reference", "prediction", ""]
    lines = []
    for number, fold in enumerate(folds):
        lines += [""] * (number > 0)
        for row, name in enumerate(names):
            cells = " ".join(padded(column.cells[row], column.width) for column in fold)
            if cells.strip():
                lines.append(f"{name:{_INDENT}}{cells}".rstrip())
    if hidden := sum(differing) - sum(column.differs for fold in folds for column in fold):
        lines.append(f"{ELLIPSIS} and {counted(hidden, 'more place')} where they differ")
    return lines


def _stretches(reference: Sequence[Any], prediction: Sequence[Any]) -> Iterator[_Stretch]:
    cuts = ([0, *(end for _, end, _ in side)] for side in (reference, prediction))
    start = 0
    for gold, guess, length in pieces(*cuts):
        yield _Stretch(start, start := start + length, (reference[gold], prediction[guess]))


def _near_errors(
    stretches: Iterable[_Stretch], differing: Sequence[bool], passage: Report, room: int
) -> Iterator[_Column]:
    def is_near(numbered: tuple[int, _Stretch]) -> bool:
        return any(differing[max(0, numbered[0] - CONTEXT) : numbered[0] + CONTEXT + 1])

    for near, numbered in groupby(enumerate(stretches), is_near):
        rest = (stretch for _, stretch in numbered)
        run = list(islice(rest, 2))
        if near or len(run) == 1:
            yield from (_column(each, passage, room) for each in chain(run, rest))
        else:
            gap = f"{'|' if run[0].start else '['} {ELLIPSIS}"
            yield _Column(["", f"  {ELLIPSIS}" if passage.get("units") else "", gap, gap, ""])


def _column(stretch: _Stretch, passage: Report, room: int) -> _Column:
    room -= len("[  ]")
    starts, _, (expected, found) = zip(*stretch.segments, strict=True)
    labels = [shortened(printable(each), min(LONGEST_LABEL, room)) for each in (expected, found)]
    part = (passage.get("units") or "")[stretch.start : stretch.end]
    runs = _JOINER.split(with_spaces(part, stretch.start, passage.get("word_starts", ())))
    words = "".join(run if number % 2 else printable(run) for number, run in enumerate(runs))
    text = shortened(words, min(LONGEST_TEXT, room))
    marks = "^" * max(1, *map(cell_len, [text, *labels])) * (expected != found)
    edges = ["[" if stretch.start == 0 else "|" if at == stretch.start else " " for at in starts]
    annotated = [f"{edge} {label}" for edge, label in zip(edges, labels, strict=True)]
    return _Column([f"  {stretch.start}", f"  {text}", *annotated, f"  {marks}"], stretch.differs)


def _folded(all_columns: Iterable[_Column], room: int) -> Iterator[list[_Column]]:
    fold: list[_Column] = []
    used = len("]")
    for column in all_columns:
        if fold and used + column.width + 1 > room:
            yield fold
            fold, used = [], len("]")
        fold.append(column)
        used += column.width + 1
    yield [*fold, _Column(["", "", "]", "]", ""])]
