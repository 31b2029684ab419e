"""From spans to a labelled segmentation."""

from bisect import bisect_right, insort
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ..measures.labelling import best_labelling
from .counts import Layer
from .passages import Span
from .relabelling import OUTSIDE


class Segments(NamedTuple):
    cuts: list[int]
    labels: list[str]

    def listed(self) -> list[list[int | str]]:
        return [
            [*ends, label] for ends, label in zip(pairwise(self.cuts), self.labels, strict=True)
        ]


def segments(spans: Sequence[Span], length: int) -> Segments:
    """Every span is a segment, and so is every gap. The spans must be flat.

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
    for span in sorted(spans, key=rank):
        if all(is_free(*piece) for piece in pieces(span)):
            for start, end in pieces(span):
                insort(kept, Span(start, end, span.label))
        else:
            left_out += 1
    return kept, left_out


def normalised(predicted: Sequence[Span], given: Sequence[Span], length: int) -> list[Span]:
    """Step 2b: each segment that the given spans make takes the majority of its predicted labels.

    >>> normalised([Span(0, 1, "X"), Span(1, 3, "Y")], [Span(0, 3, "any")], 4)
    [Span(start=0, end=3, label='Y', fragments=())]
    """
    if not length:
        return []
    votes, cuts = segments(predicted, length), segments(given, length).cuts
    labels = best_labelling(votes.cuts, cuts, votes.labels)
    winners = zip(pairwise(cuts), labels, strict=True)
    return [Span(start, end, label) for (start, end), label in winners if label != OUTSIDE]


def match_flat(gold: Sequence[Span], guess: Sequence[Span], layer: Layer) -> None:
    """What `match_spans` adds for exact matches, sooner: no two flat spans share a place."""
    unmatched = {(start, end): label for start, end, label, _ in guess} if guess else {}
    for start, end, label, _ in gold:
        predicted = unmatched.pop((start, end), None)
        if predicted == label:
            layer.tp[label] += 1
            continue
        layer.fn[label] += 1
        if predicted is not None:
            layer.fp[predicted] += 1
            layer.confusions[label, predicted] += 1
    for predicted in unmatched.values():
        layer.fp[predicted] += 1
