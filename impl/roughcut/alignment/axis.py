"""One row of columns that both texts are laid out on, so that positions can be compared.

A character and its counterpart share a column. Text without a counterpart has columns to itself,
which are holes in the other side.

    reference    N e w · · · Y o r k c o l o u r
    prediction   N e w b i g Y o r k c o l o · r
"""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from .aligner import Gap, Link, gaps
from .text import Text

Extent = tuple[int, int]
"""The first column, and the one after the last."""


@dataclass(frozen=True)
class Layout:
    """Where one side's characters lie."""

    text: Text
    starts: Sequence[int]
    ends: Sequence[int]
    """At the edge of a link a character may be wide, so that linked runs begin and end together."""

    holes: Sequence[Extent] = ()
    """The other side's tokens that have no counterpart, other than white space."""

    @property
    def is_shared(self) -> bool:
        """Whether both sides have the same characters, so that each is a column."""
        return isinstance(self.starts, range)

    def extent(self, start: int, end: int) -> Extent:
        """The columns from character `start` up to character `end`."""
        return self.starts[start], self.ends[end - 1]

    def pieces(self, start: int, end: int) -> Iterator[Extent]:
        """The same columns without the holes."""
        first, last = self.extent(start, end)
        for position in range(bisect_right(self.holes, (first, first)), len(self.holes)):
            hole_start, hole_end = self.holes[position]
            if hole_start >= last:
                break
            yield first, hole_start
            first = hole_end
        yield first, last

    @cached_property
    def tokens(self) -> list[Extent]:
        return self.extents(self.text.offsets)

    def extents(self, offsets: Iterable[int]) -> list[Extent]:
        """The columns between each of these characters and the next."""
        if self.is_shared:
            return list(pairwise(offsets))
        starts, ends = self.starts, self.ends
        return [(starts[start], ends[end - 1]) for start, end in pairwise(offsets)]

    def character_at(self, column: int) -> int:
        """The first that starts in this column or a later one."""
        return column if self.is_shared else bisect_left(self.starts, column)

    @property
    def sentences(self) -> list[Extent]:
        return self.extents(self.text.sentence_offsets)


class Axis(NamedTuple):
    reference: Layout
    prediction: Layout
    characters: str
    """One for each column: the reference's where it has one."""

    def passage_ends(self, predicted: Iterable[Extent]) -> tuple[list[int], int]:
        """Where each sentence of the reference ends, and how many of those ends were put off.

        A sentence lasts until the next begins, and so takes any text inserted between them. An end
        inside a predicted extent is put off to the next end, which leaves the next sentence empty.
        """
        text, starts = self.reference.text, self.reference.starts
        following = (text.offsets[position] for position in text.breaks[1:])
        ends = [starts[at] if at < len(starts) else len(self.characters) for at in following]
        crossed = {
            position
            for start, end in predicted
            for position in range(bisect_right(ends, start), bisect_left(ends, end))
        }
        for position in sorted(crossed, reverse=True):
            ends[position] = ends[position + 1]
        return ends, len(crossed)


def shared_axis(reference: Text, prediction: Text) -> Axis:
    """The axis of two texts with the same characters."""
    length = len(reference.characters)
    starts, ends = range(length), range(1, length + 1)
    layouts = Layout(reference, starts, ends), Layout(prediction, starts, ends)
    return Axis(*layouts, reference.characters)


def linked_axis(reference: Text, prediction: Text, links: Sequence[Link]) -> Axis:
    builder = _Builder(reference, prediction)
    placed = 0
    for position, gap in gaps(links, reference.tokens, prediction.tokens):
        builder.add_links(links[placed:position])
        builder.add_gap(gap)
        placed = position
    builder.add_links(links[placed:])
    return Axis(builder.gold.layout(), builder.guess.layout(), "".join(builder.pieces))


class _Row:
    """A layout in the making."""

    def __init__(self, text: Text) -> None:
        self.text = text
        self.starts, self.ends = array("I"), array("I")
        self.holes: list[Extent] = []

    def layout(self) -> Layout:
        return Layout(self.text, self.starts, self.ends, self.holes)


class _Builder:
    def __init__(self, reference: Text, prediction: Text) -> None:
        self.gold, self.guess = _Row(reference), _Row(prediction)
        self.pieces: list[str] = []
        self.width = 0

    def add_links(self, links: Sequence[Link]) -> None:
        for link in links:
            gold = self.gold.text.spelling(link.reference)
            guess = self.guess.text.spelling(link.prediction)
            if gold == guess:
                self._put(gold, self.gold, self.guess)
            else:
                self._add_altered(gold, guess)

    def add_gap(self, gap: Gap) -> None:
        sides = (gap.reference, self.gold, self.guess), (gap.prediction, self.guess, self.gold)
        for run, row, other in sides:
            characters = row.text.spelling(run)
            if characters.strip():
                other.holes.append((self.width, self.width + len(characters)))
            self._put(characters, row)

    def _add_altered(self, gold: str, guess: str) -> None:
        from rapidfuzz.distance import Levenshtein

        start = self.width
        for edit in Levenshtein.opcodes(gold, guess):
            if edit.tag == "insert":
                self._put(guess[edit.dest_start : edit.dest_end], self.guess)
            elif edit.tag == "delete":
                self._put(gold[edit.src_start : edit.src_end], self.gold)
            else:
                self._put(gold[edit.src_start : edit.src_end], self.gold, self.guess)
        for row, characters in ((self.gold, gold), (self.guess, guess)):
            row.starts[-len(characters)], row.ends[-1] = start, self.width

    def _put(self, characters: str, *rows: _Row) -> None:
        start, self.width = self.width, self.width + len(characters)
        self.pieces.append(characters)
        for row in rows:
            row.starts.extend(range(start, self.width))
            row.ends.extend(range(start + 1, self.width + 1))
