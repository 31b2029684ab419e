"""Link by characters where the texts agree, and run the aligner on the gaps that are left."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .agreement import Stretch, agreeing_stretches
from .aligner import EFFORT, Aligner, Gap, Link, gaps
from .similarity import plain_spelling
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


def anchored_links(
    aligner: Aligner, effort: int = EFFORT, breaks: Sequence[Sequence[int]] = ()
) -> Anchored:
    """Given each side's sentence breaks, equal tokens up to the next of those make one link."""
    reference, prediction = aligner.reference, aligner.prediction
    stretches = agreeing_stretches(_lowered(reference), _lowered(prediction))
    anchors = list(_anchors(reference, prediction, stretches, breaks))
    is_hopeless = bool(breaks) and _are_unrelated(reference, prediction, stretches)
    links: list[Link] = []
    unsearched = []
    reserve, effort_a_token = (
        (effort // 3, 0) if is_hopeless else (_RESERVE * effort, _EFFORT_A_TOKEN)
    )
    taken = 0
    for position, gap in gaps(anchors, reference, prediction):
        links += anchors[taken:position]
        taken = position
        own, calls = effort_a_token * sum(map(len, gap)), aligner.calls
        found = aligner.best_links(gap, min(effort, own + reserve))
        reserve = max(0, reserve - max(0, aligner.calls - calls - own))
        if found is None:
            unsearched.append(gap)
        else:
            links += found
    return Anchored(links + anchors[taken:], unsearched)


def _are_unrelated(
    reference: Sequence[str], prediction: Sequence[str], stretches: Sequence[Stretch]
) -> bool:
    """To be scored, half of the texts must be in links, and half of a link must agree."""

    def are_few(agreeing: Sequence[Stretch], *texts: Sequence[str]) -> bool:
        characters = sum(sum(map(len, text)) for text in texts)
        return 4 * 2 * sum(each.length for each in agreeing) < characters

    if not are_few(stretches, reference, prediction):
        return False
    gold, guess = ("".join(map(plain_spelling, text)) for text in (reference, prediction))
    return are_few(agreeing_stretches(gold, guess), [gold], [guess])


def _anchors(
    reference: Sequence[str],
    prediction: Sequence[str],
    stretches: Sequence[Stretch],
    breaks: Sequence[Sequence[int]],
) -> Iterator[Link]:
    """In each agreeing stretch, the runs between the token boundaries that both sides have."""
    starts, predicted = offsets(reference), offsets(prediction)
    for stretch in stretches:
        i, j = bisect_left(starts, stretch.reference), bisect_left(predicted, stretch.prediction)
        last_i = bisect_right(starts, stretch.reference + stretch.length) - 1
        last_j = bisect_right(predicted, stretch.prediction + stretch.length) - 1
        shift, shared = stretch.shift, None
        while i <= last_i and j <= last_j:
            if lead := starts[i] + shift - predicted[j]:
                i, j = i + (lead < 0), j + (lead > 0)
                continue
            if shared:
                yield Link(range(shared[0], i), range(shared[1], j), 1.0, True)
            shared, equal = (i, j), 0
            if breaks and i < last_i and j < last_j:
                rows, columns = breaks
                end_i = min(last_i, rows[bisect_right(rows, i)])
                most = min(end_i - i, min(last_j, columns[bisect_right(columns, j)]) - j)
                while equal < most and reference[i + equal] == prediction[j + equal]:
                    equal += 1
            i, j = i + (equal or 1), j + (equal or 1)


def _lowered(tokens: Sequence[str]) -> str:
    # The dotted capital I is the one letter that `lower` lengthens, which would move the offsets.
    return "".join(tokens).replace("İ", "I").lower()
