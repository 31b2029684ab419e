"""`--align` for spans: from two tokenisations to pairs of passages over the same characters."""

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any

from ..core.annotation import Annotation
from ..core.errors import InputError
from ..core.relations import Extent, as_relations
from ..core.spans import Span
from ..core.spelling import spelt
from ..core.warnings import Warnings
from .axis import Axis, Layout
from .comparing import TextAlignment, TooDifferentError, align_texts
from .sides import JoinedPassages


@dataclass(slots=True, kw_only=True)
class _Aligned(Annotation):
    """Few passages are ever asked for their location, which takes a search."""

    located: Callable[[], str]
    axis: Axis
    column: int

    def word_starts(self) -> list[int]:
        """The reference's, and the prediction's where the reference has no text."""
        if " " in (text := self.tokens or ""):
            return []

        def here(extents: Sequence[tuple[int, int]]) -> Sequence[tuple[int, int]]:
            first, last = (bisect_left(extents, (self.column + at,)) for at in (0, len(text)))
            return extents[first:last]

        gold, guess, _ = self.axis
        holes, starts = here(gold.holes), [start for start, _ in here(gold.tokens)]
        starts += [at for at, _ in here(guess.tokens) if any(a <= at < b for a, b in holes)]
        return sorted({start - self.column for start in starts})

    def location(self, position: int | None = None) -> str:
        return self.located()


def aligned(
    references: Sequence[Annotation], predictions: Sequence[Annotation], warnings: Warnings
) -> tuple[TextAlignment, Iterator[tuple[Annotation, Annotation]]]:
    """One pair for each passage of the reference, whatever the prediction's sentence breaks.

    Where a predicted span crosses from one into the next, the first pair takes both and the second
    is empty, so that the pairs of several systems still correspond. White space counts only if
    both sides are texts. Relations over spans are aligned within each document.
    """
    for each in (*references, *predictions):
        if "spans" in each.layers:
            has_empty = any(isinstance(over[0], str) for _, over in each.layers["spans"])
        else:
            has_empty = not each.tags and any(span.start == span.end for span in each.spans)
        if has_empty:
            raise InputError(
                f"{each.location()}: {spelt('align', True)} cannot place a span of no width"
            )
    are_texts = [isinstance(each.units, str) for each in (*references, *predictions)]
    gold = JoinedPassages(references, "reference", keep_spaces=all(are_texts))
    guess = JoinedPassages(predictions, "prediction", keep_spaces=all(are_texts))
    guess.share_with(gold)
    alignment = align_texts(gold.text, guess.text, warnings)
    alignment.has_tokens = not any(are_texts)
    axis = alignment.axis
    predicted = _moved(guess.spans, axis.prediction)
    ends, alignment.joined = axis.passage_ends((span.start, span.end) for span in predicted)
    spans = _by_passage(_moved(gold.spans, axis.reference), ends), _by_passage(predicted, ends)
    gold.spans = guess.spans = []

    def of_reference(index: int) -> str:
        return gold.passage(index).location()

    def of_prediction(index: int) -> str:
        character = axis.prediction.character_at(ends[index - 1] if index else 0)
        token = bisect_right(guess.text.offsets, character) - 1
        return guess.passage(guess.passage_at(token)).location() if guess else of_reference(index)

    def pairs() -> Iterator[tuple[Annotation, Annotation]]:
        for index, (start, end) in enumerate(pairwise([0, *ends])):
            side = partial(_Aligned, axis.characters[start:end], axis=axis, column=start)
            pair = (
                side(spans=next(spans[0]), located=partial(of_reference, index)),
                side(spans=next(spans[1]), located=partial(of_prediction, index)),
            )
            if not index:  # Repairs belong to the sentences as read, and only their sum is wanted.
                for moved, own in zip(pair, (references, predictions), strict=True):
                    moved.repairs = tuple(start for each in own for start in each.repairs)
            if index < min(len(references), len(predictions)) and references[index].layers:
                read = references[index], predictions[index]
                for moved, document, anchors in zip(pair, read, _anchors(*read), strict=True):
                    moved.layers = {**document.layers, "spans": as_relations(anchors)}
            yield pair

    return alignment, pairs()


def _anchors(reference: Annotation, prediction: Annotation) -> list[Sequence[Span]]:
    """The spans that one document's relations are over, on one axis and in their order.

    Texts too different to align are laid end to end, so that nothing in them matches.
    """
    gold, guess = map(_unrelated, (reference, prediction))
    if gold.units == guess.units:
        return [gold.spans, guess.spans]
    try:
        return [each.spans for each in next(aligned([gold], [guess], Warnings())[1])]
    except TooDifferentError:
        return [gold.spans, [_shifted(span, gold.length or 0) for span in guess.spans]]


def _unrelated(document: Annotation) -> Annotation:
    """With only the spans that its relations are over, which no option has relabelled."""
    relations: Any = document.layers["spans"]
    spans = [Span(start, end, label, pieces) for label, ((start, end, pieces),) in relations]
    return Annotation(document.units, spans=spans)


def _shifted(span: Span, by: int) -> Span:
    pieces = span.fragments and tuple((first + by, last + by) for first, last in span.fragments)
    return Span(span.start + by, span.end + by, span.label, pieces)


def _moved(spans: Sequence[Span], layout: Layout) -> Sequence[Span]:
    """In columns. A span skips what only the other side has, and so cannot equal a span there."""
    if layout.is_shared:
        return spans
    moved = []
    for span in spans:
        fragments = span.fragments or [(span.start, span.end)]
        start, end, pieces = Extent.covering(
            each for part in fragments for each in layout.pieces(*part)
        )
        moved.append(Span(start, end, span.label, pieces))
    return moved


def _by_passage(spans: Sequence[Span], ends: Sequence[int]) -> Iterator[list[Span]]:
    """The spans of each passage, counted from its start."""
    waiting = deque(sorted(spans, key=lambda span: bisect_right(ends, span.start)))
    del spans  # So that each is freed once it has been shifted.
    for start, end in pairwise([0, *ends]):
        own = []
        while waiting and waiting[0].start < end:
            own.append(_shifted(waiting.popleft(), -start))
        yield own
