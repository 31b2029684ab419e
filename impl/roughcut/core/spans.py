"""Spans, and the labelled segmentation that they make."""

from bisect import bisect_right, insort
from collections.abc import Iterator, Sequence
from itertools import compress, repeat
from operator import itemgetter
from typing import Any, NamedTuple

from .relabelling import OUTSIDE


def picked(table: Any, keys: Sequence[Any]) -> Sequence[Any]:
    """The entry for each key, in half the time of a comprehension."""
    return itemgetter(*keys)(table) if len(keys) > 1 else tuple([table[key] for key in keys])


class Span(NamedTuple):
    """Units `start` to `end`, without `end`. Only brat has empty ones, and they are never flat."""

    start: int
    end: int
    label: str
    fragments: tuple[tuple[int, int], ...] = ()
    """For a discontinuous span, its two or more pieces: in order, with gaps between them."""


class FlatSpans(Sequence[Span]):
    """Whole, disjoint spans in order, kept as the columns that the proved loops write and read."""

    def __init__(self, starts: Sequence[int], ends: Sequence[int], labels: Sequence[str]) -> None:
        self.starts, self.ends, self.labels = self.columns = starts, ends, labels

    @staticmethod
    def of(spans: Sequence[tuple[int, int, str, Any]]) -> "FlatSpans":
        if isinstance(spans, FlatSpans):
            return spans
        starts, ends, labels, _ = zip(*spans, strict=True) if spans else [()] * 4
        return FlatSpans(starts, ends, labels)

    def where(self, is_kept: Sequence[bool]) -> "FlatSpans":
        columns: Any = [list(compress(column, is_kept)) for column in self.columns]
        return FlatSpans(*columns)

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, index: Any) -> Any:
        kind: Any = FlatSpans if isinstance(index, slice) else Span
        return kind(self.starts[index], self.ends[index], self.labels[index])

    def __iter__(self) -> Iterator[Span]:
        # Twice as fast as calling the class.
        return map(tuple.__new__, repeat(Span), zip(*self.columns, repeat(())))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)


class Segments(NamedTuple):
    cuts: Sequence[int]
    labels: Sequence[str]


def segments(spans: Sequence[Span], length: int) -> Segments:
    """Every span is a segment, and so is every run between them. The spans must be flat.

    >>> segments([Span(0, 2, "X"), Span(3, 5, "X")], 6)
    Segments(cuts=[0, 2, 3, 5, 6], labels=['X', 'O', 'X', 'O'])
    """
    cuts, labels = [0], []
    for start, end, label, _ in spans:
        if start > cuts[-1]:
            cuts.append(start)
            labels.append(OUTSIDE)
        cuts.append(end)
        labels.append(label)
    if length > cuts[-1]:
        cuts.append(length)
        labels.append(OUTSIDE)
    return Segments(cuts, labels)


def flattened(spans: Sequence[Span]) -> tuple[Sequence[Span], int]:
    """Flat spans, which are whole, disjoint and in order; and how many spans were left out.

    Each fragment of a discontinuous span stands alone. Of spans that overlap, the longer stays;
    then the earlier; then the one whose label sorts first.

    >>> flat, left_out = flattened([Span(0, 2, "X"), Span(1, 9, "Y", ((1, 3), (8, 9)))])
    >>> [span[:3] for span in flat], left_out
    ([(1, 3, 'Y'), (8, 9, 'Y')], 1)
    """
    reached = 0
    for start, end, _, fragments in spans:
        if fragments or not reached <= start < end:
            break
        reached = end
    else:
        return spans, 0

    def pieces(span: Span) -> Sequence[tuple[int, int]]:
        return span.fragments or [(span.start, span.end)]

    def rank(span: Span) -> tuple[int, int, str, Span]:
        return sum(start - end for start, end in pieces(span)), span.start, span.label, span

    def is_free(start: int, end: int) -> bool:
        following = bisect_right(kept, start, key=lambda span: span.end)
        return following == len(kept) or end <= kept[following].start

    kept: list[Span] = []
    left_out = 0
    for span in sorted((each for each in spans if each.start < each.end), key=rank):
        if all(is_free(*piece) for piece in pieces(span)):
            for start, end in pieces(span):
                insort(kept, Span(start, end, span.label))
        else:
            left_out += 1
    return kept, left_out
