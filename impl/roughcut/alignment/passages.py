"""`--align` for spans: from two tokenisations to pairs of passages over the same characters."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import Any

from ..core.annotation import Annotation, Extent, as_relations
from ..core.errors import InputError
from ..core.spans import Span
from ..core.warnings import Warnings
from .axis import Layout
from .comparing import TextAlignment, TooDifferentError, align_texts
from .sides import JoinedPassages


def aligned(
    references: Sequence[Annotation], predictions: Sequence[Annotation], warnings: Warnings
) -> tuple[TextAlignment, list[tuple[Annotation, Annotation]]]:
    """One pair for each passage of the reference, whatever the prediction's sentence breaks.

    Where a predicted span crosses from one into the next, the first pair takes both and the second
    is empty, so that the pairs of several systems still correspond. White space counts only if
    both sides are texts. Relations over spans are aligned within each document.
    """
    for each in (*references, *predictions):
        if "spans" in each.layers:
            has_empty = any(isinstance(over[0], str) for _, over in each.layers["spans"])
        else:
            has_empty = any(span.start == span.end for span in each.spans)
        if has_empty:
            raise InputError(f"{each.location()}: --align cannot place a span of no width")
    are_texts = [isinstance(each.units, str) for each in (*references, *predictions)]
    gold = JoinedPassages(references, "reference", keep_spaces=all(are_texts))
    guess = JoinedPassages(predictions, "prediction", keep_spaces=all(are_texts))
    alignment = align_texts(gold.text, guess.text, warnings)
    alignment.has_tokens = not any(are_texts)
    pairs = list(_pairs(gold, guess, alignment))
    if pairs:  # Repairs belong to the sentences as they were read, and only their sum is wanted.
        pairs[0][0].repairs = tuple(start for each in references for start in each.repairs)
        pairs[0][1].repairs = tuple(start for each in predictions for start in each.repairs)
    for pair, reference, prediction in zip(pairs, references, predictions, strict=False):
        if reference.layers:
            anchors = _anchors(reference, prediction)
            for moved, read, spans in zip(pair, (reference, prediction), anchors, strict=True):
                moved.layers = {**read.layers, "spans": as_relations(spans)}
    return alignment, pairs


def _pairs(
    gold: JoinedPassages, guess: JoinedPassages, alignment: TextAlignment
) -> Iterator[tuple[Annotation, Annotation]]:
    axis = alignment.axis
    gold_spans = [_moved(span, axis.reference) for span in gold.spans]
    guess_spans = [_moved(span, axis.prediction) for span in guess.spans]
    ends, alignment.joined = axis.passage_ends((span.start, span.end) for span in guess_spans)
    start = 0
    by_passage = _by_passage(gold_spans, ends), _by_passage(guess_spans, ends)
    for passage, end, golds, guesses in zip(gold.passages, ends, *by_passage, strict=True):
        text = axis.characters[start:end]
        token = bisect_right(guess.text.offsets, bisect_left(axis.prediction.starts, start)) - 1
        counterpart = guess.passage_at(token) if guess.passages else passage
        yield (
            Annotation(text, spans=golds, source=passage.location()),
            Annotation(text, spans=guesses, source=counterpart.location()),
        )
        start = end


def _anchors(reference: Annotation, prediction: Annotation) -> list[Sequence[Span]]:
    """The spans that one document's relations are over, on one axis and in their order.

    Texts too different to align are laid end to end, so that nothing in them matches.
    """
    gold, guess = map(_unrelated, (reference, prediction))
    if gold.units == guess.units:
        return [gold.spans, guess.spans]
    try:
        return [each.spans for each in aligned([gold], [guess], Warnings())[1][0]]
    except TooDifferentError:
        return [gold.spans, [_shifted(span, gold.length or 0) for span in guess.spans]]


def _unrelated(document: Annotation) -> Annotation:
    """With only the spans that its relations are over, which no option has relabelled."""
    relations: Any = document.layers["spans"]
    spans = [Span(start, end, label, pieces) for label, ((start, end, pieces),) in relations]
    return Annotation(document.units, spans=spans)


def _shifted(span: Span, by: int) -> Span:
    pieces = tuple((first + by, last + by) for first, last in span.fragments)
    return Span(span.start + by, span.end + by, span.label, pieces)


def _moved(span: Span, layout: Layout) -> Span:
    """The span in columns. It skips what only the other side has, and so cannot equal its span."""
    fragments = span.fragments or [(span.start, span.end)]
    start, end, pieces = Extent.covering(
        each for part in fragments for each in layout.pieces(*part)
    )
    return Span(start, end, span.label, pieces)


def _by_passage(spans: Sequence[Span], ends: Sequence[int]) -> list[list[Span]]:
    """The spans of each passage, counted from its start."""
    passages: list[list[Span]] = [[] for _ in ends]
    for span in spans:
        position = bisect_right(ends, span.start)
        passages[position].append(_shifted(span, -ends[position - 1] if position else 0))
    return passages
