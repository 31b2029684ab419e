"""Spans, and the labelled segmentation that they make."""

from bisect import bisect_right, insort
from collections.abc import Sequence
from typing import NamedTuple

from .relabelling import OUTSIDE


class Span(NamedTuple):
    """Units `start` to `end`, without `end`. Only brat has empty ones, and they are never flat."""

    start: int
    end: int
    label: str
    fragments: tuple[tuple[int, int], ...] = ()
    """For a discontinuous span, its two or more pieces: in order, with gaps between them."""


class Segments(NamedTuple):
    cuts: Sequence[int]
    labels: Sequence[str]


def segments(spans: Sequence[Span], length: int, offset: int = 0) -> Segments:
    """Every span is a segment, and so is every run between them. The spans must be flat.

    They lie in the `length` units from `offset` on, and the cuts are counted from there.

    >>> segments([Span(0, 2, "X"), Span(3, 5, "X")], 6)
    Segments(cuts=[0, 2, 3, 5, 6], labels=['X', 'O', 'X', 'O'])
    """
    cuts, labels, end = [0], [], offset
    for start, following_end, label, _ in spans:
        if start > end:
            cuts.append(start - offset)
            labels.append(OUTSIDE)
        end = following_end
        cuts.append(end - offset)
        labels.append(label)
    if length > end - offset:
        cuts.append(length)
        labels.append(OUTSIDE)
    return tuple.__new__(Segments, (cuts, labels))  # Twice as fast as calling the class.


def flattened(spans: Sequence[Span]) -> tuple[list[Span], int]:
    """Flat spans, which are whole, disjoint and in order; and how many spans were left out.

    Each fragment of a discontinuous span stands alone. Of spans that overlap, the longer stays;
    then the earlier; then the one whose label sorts first.

    >>> flat, left_out = flattened([Span(0, 2, "X"), Span(1, 9, "Y", ((1, 3), (8, 9)))])
    >>> [span[:3] for span in flat], left_out
    ([(1, 3, 'Y'), (8, 9, 'Y')], 1)
    """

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
