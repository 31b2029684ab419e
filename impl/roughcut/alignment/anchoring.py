"""Link by characters where the texts agree, and run the aligner on the gaps that are left."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from .agreement import agreeing_stretches
from .aligner import EFFORT, Aligner, Gap, Link, gaps
from .text import offsets

_EFFORT_A_TOKEN = 30
"""What a gap may always take. More comes out of one reserve, so that the whole stays linear."""

_RESERVE = 5
"""In searches of full effort."""


class Anchored(NamedTuple):
    links: list[Link]
    """In each gap between anchors, those with the greatest total similarity."""

    unsearched: list[Gap]
    """The exceptions: gaps whose search was given up, which have no links."""


def anchored_links(aligner: Aligner, effort: int = EFFORT) -> Anchored:
    reference, prediction = aligner.reference, aligner.prediction
    anchors = list(_anchors(reference, prediction))
    links: list[Link] = []
    unsearched = []
    reserve, taken = _RESERVE * effort, 0
    for position, gap in gaps(anchors, reference, prediction):
        links += anchors[taken:position]
        taken = position
        own, calls = _EFFORT_A_TOKEN * sum(map(len, gap)), aligner.calls
        found = aligner.best_links(gap, min(effort, own + reserve))
        reserve = max(0, reserve - max(0, aligner.calls - calls - own))
        if found is None:
            unsearched.append(gap)
        else:
            links += found
    return Anchored(links + anchors[taken:], unsearched)


def _anchors(reference: Sequence[str], prediction: Sequence[str]) -> Iterator[Link]:
    """In each agreeing stretch, the runs between the token boundaries that both sides have."""
    starts = offsets(reference)
    predicted_at = {offset: position for position, offset in enumerate(offsets(prediction))}
    for stretch in agreeing_stretches(_lowered(reference), _lowered(prediction)):
        first = bisect_left(starts, stretch.reference)
        last = bisect_right(starts, stretch.reference + stretch.length)
        shift = stretch.shift
        shared = [
            (i, j)
            for i in range(first, last)
            if (j := predicted_at.get(starts[i] + shift)) is not None
        ]
        for (i, j), (next_i, next_j) in pairwise(shared):
            yield Link(range(i, next_i), range(j, next_j), 1.0, True)


def _lowered(tokens: Sequence[str]) -> str:
    # The dotted capital I is the one letter that `lower` lengthens, which would move the offsets.
    return "".join(tokens).replace("İ", "I").lower()
