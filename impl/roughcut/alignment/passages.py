"""`--align` for spans: from two tokenisations to pairs of passages over the same characters."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence

from ..core.warnings import Warnings
from ..scoring.passages import Passage, Span
from .axis import Layout
from .comparing import TooDifferentError, add_tokenisation, laid_out
from .section import Alignment
from .sides import Side
from .similarity import Similarity, spelling_similarity


def aligned(
    reference: Iterable[Passage],
    prediction: Iterable[Passage],
    section: Alignment,
    *,
    warnings: Warnings | None = None,
    similarity: Similarity = spelling_similarity,
) -> Iterator[tuple[Passage, Passage]]:
    """One pair for each passage of the reference, whatever the prediction's sentence breaks.

    Where a predicted span crosses from one into the next, the first pair takes both and the second
    is empty, so that the pairs of several systems still correspond. White space counts only if
    both sides are texts. Both sides are read whole, and `section` is filled, before the first pair.
    """
    references, predictions = list(reference), list(prediction)
    in_characters = [passage.in_characters for passage in references + predictions]
    gold = Side(references, "reference", keep_spaces=all(in_characters))
    guess = Side(predictions, "prediction", keep_spaces=all(in_characters))
    axis = laid_out(gold.text, guess.text, section, warnings or Warnings(), similarity)
    if not any(in_characters):
        add_tokenisation(axis, section)

    gold_spans = [_moved(span, axis.reference) for span in gold.spans]
    guess_spans = [_moved(span, axis.prediction) for span in guess.spans]
    cuts, joined = axis.passage_ends((span.start, span.end) for span in guess_spans)
    section.joined += joined

    start = 0
    by_passage = _by_passage(gold_spans, cuts), _by_passage(guess_spans, cuts)
    for passage, end, golds, guesses in zip(references, cuts, *by_passage, strict=True):
        text = axis.characters[start:end]
        token = bisect_right(guess.text.offsets, bisect_left(axis.prediction.starts, start)) - 1
        location = guess.passage_at(token).location if predictions else passage.location
        yield (
            Passage(passage.location, len(text), golds, text),
            Passage(location, len(text), guesses, text),
        )
        start = end


def on_one_axis(reference: Passage, prediction: Passage) -> tuple[Passage, Passage]:
    """Two versions of one document, with their spans in the order given.

    Texts too different to align are laid end to end, so that nothing in them matches.
    """
    try:
        return next(aligned([reference], [prediction], Alignment()))
    except TooDifferentError:
        length = reference.length + prediction.length
        after = [_shifted(span, reference.length) for span in prediction.spans]
        return (
            Passage(reference.location, length, reference.spans),
            Passage(prediction.location, length, after),
        )


def _shifted(span: Span, by: int) -> Span:
    pieces = tuple((first + by, last + by) for first, last in span.fragments)
    return Span(span.start + by, span.end + by, span.label, pieces)


def _moved(span: Span, layout: Layout) -> Span:
    """The span in columns. It skips what only the other side has, and so cannot equal its span."""
    pieces: list[tuple[int, int]] = []
    for fragment in span.fragments or [(span.start, span.end)]:
        for start, end in layout.pieces(*fragment):
            # Fragments that only white space kept apart now touch.
            touches = bool(pieces) and pieces[-1][1] == start
            pieces.append((pieces.pop()[0] if touches else start, end))
    return Span(pieces[0][0], pieces[-1][1], span.label, tuple(pieces) if pieces[1:] else ())


def _by_passage(spans: Sequence[Span], ends: Sequence[int]) -> list[list[Span]]:
    """The spans of each passage, counted from its start."""
    passages: list[list[Span]] = [[] for _ in ends]
    for span in spans:
        position = bisect_right(ends, span.start)
        passages[position].append(_shifted(span, -ends[position - 1] if position else 0))
    return passages
