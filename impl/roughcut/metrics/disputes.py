"""Where the two sides of an item disagree, found once for all the metrics."""

import sys
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import compress, count, repeat
from operator import eq, itemgetter, ne, not_

from ..core.items import Item
from ..core.relabelling import OUTSIDE
from ..core.spans import FlatSpans, Segments, picked
from ..measures.span_sweeps import match_sweep
from .metric import by_passage


class Disputes:
    """The flat spans that have no equal on the other side, and the segments around them.

    Matched spans and the ends of passages are cuts on both sides, and part the item into
    stretches. Each measure is a sum over those, to which one that both sides agree on adds nothing.
    So the segmentations here have a single segment wherever such stretches follow one another.

    >>> from roughcut.core.annotation import Annotation
    >>> shared = [(0, 1, "X", ()), (2, 3, "X", ())]
    >>> gold, guess = Annotation(9, flat=[*shared, (5, 7, "Y", ())]), Annotation(9, flat=shared)
    >>> found = disputes(Item(gold, [guess]))
    >>> found.matched, found.reference.cuts, found.prediction.cuts
    (2, [0, 3, 5, 7, 9], [0, 3, 9])
    """

    def __init__(self, item: Item) -> None:
        self._starts = item.starts
        self._labels = item.reference.labels, item.prediction.labels
        golds, guesses = self.flat = [
            FlatSpans.of(side.flat) for side in (item.reference, item.prediction)
        ]
        partners = [0] * len(golds)
        self.matched = match_sweep(*golds.columns, *guesses.columns, partners)
        # No partner is -1, which finds the None.
        self._found = picked([*guesses.labels, None], partners)
        self._is_right = list(map(eq, golds.labels, self._found))
        self._is_missed = list(map(not_, self._is_right))
        is_wrong = [True] * len(guesses)
        for partner in compress(partners, self._is_right):
            is_wrong[partner] = False
        self.golds, self.guesses = golds.where(self._is_missed), guesses.where(is_wrong)
        self.passages: list[int] = []
        """In order, those that have a span without an equal."""

        stretches = list(self._stretches()) if self.golds or self.guesses else []
        self.reference, self._gold_parts = _segments(self.golds, stretches)
        self.prediction, self._guess_parts = _segments(self.guesses, stretches)

    def matched_labels(self) -> Iterator[str]:
        return compress(self.flat[0].labels, self._is_right)

    def confused_labels(self) -> list[tuple[str, str]]:
        """The two labels, wherever unequal spans have the same ends."""
        pairs = zip(self.golds.labels, compress(self._found, self._is_missed), strict=True)
        return [(expected, found) for expected, found in pairs if found is not None]

    @cached_property
    def mislabelled(self) -> list[tuple[int, int, str, str]]:
        """Each run of units whose labels differ: its start, its length, and the two labels."""
        if self._labels[0]:
            units = zip(count(), repeat(1), *self._labels)
            return list(compress(units, map(ne, *self._labels)))
        (gold_cuts, labels), (guess_cuts, predicted_labels) = self.reference, self.prediction
        guess_ends = zip(guess_cuts[1:], predicted_labels, strict=True)
        runs, start, guess_end, found = [], 0, 0, OUTSIDE
        for gold_end, expected in zip(gold_cuts[1:], labels, strict=True):
            while start < gold_end:
                if start == guess_end:
                    guess_end, found = next(guess_ends)
                end = gold_end if gold_end < guess_end else guess_end
                if expected != found:
                    runs.append((start, end - start, expected, found))
                start = end
        return runs

    @cached_property
    def mislabelled_by_passage(self) -> list[int]:
        return by_passage(self._starts, map(itemgetter(0, 1), self.mislabelled))

    def cuts_by_passage(self) -> Iterator[tuple[int, Sequence[int], Sequence[int]]]:
        """Each of `passages` with its part of both sides' cuts. Those need not start at 0."""
        gold = map(self.reference.cuts.__getitem__, self._gold_parts)
        guess = map(self.prediction.cuts.__getitem__, self._guess_parts)
        return zip(self.passages, gold, guess, strict=True)

    def _stretches(self) -> Iterator[tuple[int, int, bool]]:
        """Those in dispute: the start, the end, and whether it is the first of its passage."""
        golds, later = self.flat[0], self._starts[1:]
        starts = sorted([0, *later, *compress(golds.ends, self._is_right)])
        ends = sorted([*(start - 1 for start in later), *compress(golds.starts, self._is_right)])
        end = passage_end = 0
        for position in sorted([*self.golds.starts, *self.guesses.starts]):
            if position >= end:
                if is_first := position >= passage_end:
                    self.passages.append(passage := bisect_right(later, position))
                    passage_end = later[passage]
                end = ends[stretch := bisect_right(ends, position)]
                yield starts[stretch], end, is_first


def _segments(
    spans: FlatSpans, stretches: Sequence[tuple[int, int, bool]]
) -> tuple[Segments, list[slice]]:
    """Up to the end of the last stretch, and each passage's part of the cuts."""
    cuts, labels, reached = [0], [], 0
    firsts, stops = [], []
    waiting, none = zip(*spans.columns, strict=True), (sys.maxsize, 0, OUTSIDE)
    start, end, label = next(waiting, none)
    for first, last, opens_passage in stretches:
        if opens_passage:
            stops.append(len(cuts))
            firsts.append(len(cuts) - (reached == first))
        if reached < first:
            cuts.append(reached := first)
            labels.append(OUTSIDE)
        while start < last:
            if reached < start:
                cuts.append(start)
                labels.append(OUTSIDE)
            cuts.append(reached := end)
            labels.append(label)
            start, end, label = next(waiting, none)
        if reached < last:
            cuts.append(reached := last)
            labels.append(OUTSIDE)
    return Segments(cuts, labels), list(map(slice, firsts, [*stops[1:], None]))


def disputes(item: Item) -> Disputes:
    if item.disputes is None:
        item.disputes = Disputes(item)
    found: Disputes = item.disputes
    return found
