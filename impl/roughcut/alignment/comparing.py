"""Lay two texts out together, and record how their tokens and characters differ."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..core.errors import InputError
from ..core.messages import quoted
from ..core.spelling import spelt
from ..core.warnings import Warnings
from .aligner import Aligner, Gap, gaps
from .anchoring import anchored_links
from .axis import Axis, linked_axis, shared_axis
from .similarity import spelling_similarity
from .sliding import slide_to_sentence_breaks
from .text import Text


class TooDifferentError(InputError):
    """Most of the two texts has no counterpart."""


@dataclass
class TextAlignment:
    """Two texts on one axis, and where they differ."""

    axis: Axis
    unaligned: Sequence[Gap] = ()
    altered: Sequence[range] = ()
    """Runs of predicted tokens whose counterpart is spelt otherwise."""

    unsearched: Sequence[Gap] = ()
    has_tokens: bool = True
    """False if either side is a text, and so has no tokens of its own."""

    joined: int = 0
    """The reference's sentence ends that are no cut, because a predicted span crosses them."""


def align_texts(reference: Text, prediction: Text, warnings: Warnings) -> TextAlignment:
    if reference.tokens == prediction.tokens or reference.characters == prediction.characters:
        return TextAlignment(shared_axis(reference, prediction))
    aligner = Aligner(reference.tokens, prediction.tokens, spelling_similarity)
    links, unsearched = anchored_links(aligner, breaks=(reference.breaks, prediction.breaks))
    slide_to_sentence_breaks(links, reference, prediction)
    left_out = [gap for _, gap in gaps(links, reference.tokens, prediction.tokens)]
    _require_one_order(reference, prediction, left_out)
    _require_one_text(reference, prediction, left_out)
    if left_out:
        _check_end(reference, prediction, left_out[-1], warnings)
    altered = [
        link.prediction
        for link in links
        if reference.spelling(link.reference) != prediction.spelling(link.prediction)
    ]
    return TextAlignment(linked_axis(reference, prediction, links), left_out, altered, unsearched)


def _require_one_order(reference: Text, prediction: Text, left_out: Sequence[Gap]) -> None:
    """Alignment keeps the order, so a sentence that has moved would be both missed and wrong."""
    missed = _unaligned_sentences(reference, (gap.reference for gap in left_out))
    added = _unaligned_sentences(prediction, (gap.prediction for gap in left_out))
    for text, columns in added.items():
        if text in missed and reference.characters.count(text) == 1:
            raise InputError(
                f"{prediction.location(columns.start)}: {quoted(prediction.excerpt(columns))} is "
                f"in another place at {reference.location(missed[text].start)}; put the sentences "
                "in one order"
            )


def _unaligned_sentences(text: Text, left_out: Iterable[range]) -> dict[str, range]:
    """Those that have most of their tokens left out, by their spelling."""
    sizes = Counter(bisect_right(text.breaks, token) for gap in left_out for token in gap)
    sentences = ((range(text.breaks[at - 1], text.breaks[at]), size) for at, size in sizes.items())
    return {text.spelling(own): own for own, size in sentences if 2 * size > len(own)}


def _require_one_text(reference: Text, prediction: Text, left_out: Sequence[Gap]) -> None:
    """Any two texts share some words, and a score on those would look plausible."""

    def size(gap: Gap) -> int:
        return len(reference.spelling(gap.reference)) + len(prediction.spelling(gap.prediction))

    unaligned = sum(map(size, left_out))
    characters = len(reference.characters) + len(prediction.characters)
    if 2 * unaligned > characters:
        rows, columns = max(left_out, key=size)
        found = quoted(prediction.excerpt(columns)) if columns else "nothing"
        expected = quoted(reference.excerpt(rows)) if rows else "nothing"
        raise TooDifferentError(
            f"{prediction.location(columns.start)}: the texts are too different to align: no "
            f"counterpart was found for {unaligned:,} of their {characters:,} characters. The "
            f"longest difference starts here, with {found} where "
            f"{reference.location(rows.start)} has {expected}"
        )


def _check_end(reference: Text, prediction: Text, last: Gap, warnings: Warnings) -> None:
    """A file that was cut short must not pass for one more difference between the texts."""
    rows, columns = last
    # Tokens left over in the prediction may stand for as many of the reference.
    lacks_last_sentence = (
        rows.stop == len(reference.tokens)
        and rows.start + len(columns) <= reference.breaks[-2] < rows.stop
    )
    # A last record that is empty, or has another text, is there all the same.
    if not lacks_last_sentence or columns.start <= prediction.breaks[-2]:
        return
    location = prediction.location(columns.stop)
    cause = (
        f"the prediction stops early: {reference.location(rows.start)} goes on with "
        f"{quoted(reference.excerpt(rows))}"
    )
    if not warnings.skip_damaged:
        raise InputError(
            f"{location}: {cause}. With {spelt('skip_damaged', True)} the rest counts as missed"
        )
    warnings.warn("stops-early", location, f"{cause}, and the rest counts as missed")
