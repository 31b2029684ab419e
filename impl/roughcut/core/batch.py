"""Many sentences of tags or flat spans as one annotation, so that a loop runs once for all."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from .annotation import Annotation, Answer
from .errors import InputError
from .relabelling import OUTSIDE
from .spans import FlatSpans, Span

BATCH_SIZE = 10_000
"""In tokens. A larger batch no longer stays in the processor's cache."""

Sentence = TypeVar("Sentence")


@dataclass(slots=True, kw_only=True, repr=False)
class Batch(Annotation):
    """Sentences end to end, each followed by a gap: an `O` that is not scored.

    No span crosses a gap, so the batch has just the spans that its sentences have.
    """

    starts: Sequence[int]
    """Where each sentence starts, and last where another would."""

    as_read: Callable[[int], Annotation]
    """The sentence with this index, before any decoding."""

    def location(self, position: int | None = None) -> str:
        if position is None:
            return self.as_read(0).location()
        index = bisect_right(self.starts, position) - 1
        return self.as_read(index).location(position - self.starts[index])

    def sentence(self, index: int) -> Annotation:
        """As if it had been decoded alone, if the batch has been decoded."""
        sentence, start, end = self.as_read(index), self.starts[index], self.starts[index + 1]
        spans, repairs = FlatSpans.of(self.spans), self.repairs
        own = range(bisect_left(spans.starts, start), bisect_left(spans.starts, end))
        sentence.spans = sentence.flat = [
            Span(spans.starts[at] - start, spans.ends[at] - start, spans.labels[at]) for at in own
        ]
        if repairs:
            ill_formed = repairs[bisect_left(repairs, start) : bisect_left(repairs, end)]
            sentence.repairs = [each - start for each in ill_formed]
        sentence.labels = self.labels[start : end - 1]
        return sentence


def with_gaps(sentences: Iterable[Sequence[Answer]]) -> list[Answer]:
    tags: list[Answer] = []
    for sentence in sentences:
        tags += sentence
        tags.append(OUTSIDE)
    return tags


def grouped(
    sentences: Iterable[Sentence], size: Callable[[Sentence], int]
) -> Iterator[tuple[list[Sentence], list[int]]]:
    """As many as fit in a batch, with its `starts`. One that fills a batch comes alone."""
    group: list[Sentence] = []
    starts, end = [0], 0
    try:
        for sentence in sentences:
            end += size(sentence) + 1
            if end > BATCH_SIZE and group:
                yield group, starts
                group, starts, end = [], [0], end - starts[-1]
            group.append(sentence)
            starts.append(end)
    except InputError:  # An error in an earlier sentence is the one to report.
        if group:
            yield group, starts
        raise
    if group:
        yield group, starts
