"""Lay two texts out together, and record how their tokens and characters differ."""

from collections.abc import Sequence
from itertools import accumulate, chain, pairwise

from ..core.errors import InputError
from ..core.messages import quoted
from ..core.warnings import Warnings
from ..measures.residual import minerr, minerrc
from ..scoring.counts import Layer
from .anchoring import anchored_links
from .axis import Axis, Extent, linked_axis, shared_axis
from .programme import Gap, Programme, gaps
from .section import Alignment
from .similarity import Similarity, spelling_similarity
from .sliding import slide_to_sentence_breaks
from .text import Text


class TooDifferentError(InputError):
    """Most of the two texts has no counterpart."""


def laid_out(
    reference: Text,
    prediction: Text,
    section: Alignment,
    warnings: Warnings,
    similarity: Similarity = spelling_similarity,
) -> Axis:
    """The texts on one axis. What has no counterpart, or an altered one, is added to `section`."""
    if reference.characters == prediction.characters:
        return shared_axis(reference, prediction)
    links, unsearched = anchored_links(Programme(reference.tokens, prediction.tokens, similarity))
    slide_to_sentence_breaks(links, reference, prediction)
    whole = Gap(range(len(reference.tokens)), range(len(prediction.tokens)))
    left_out = [gap for _, gap in gaps(links, whole)]
    _require_one_text(reference, prediction, left_out)
    if left_out:
        _check_end(reference, prediction, left_out[-1], warnings)
    for gap in left_out:
        section.unaligned_reference.add(reference, gap.reference)
        section.unaligned_prediction.add(prediction, gap.prediction)
    for link in links:
        if reference.spelling(link.reference) != prediction.spelling(link.prediction):
            section.altered.add(prediction, link.prediction)
    for gap in unsearched:
        section.unsearched.add(prediction, gap.prediction)
    return linked_axis(reference, prediction, links)


def add_tokenisation(axis: Axis, section: Alignment) -> None:
    """Score the prediction's tokens and sentences, as extents on the axis."""
    gold, guess = axis.reference.tokens, axis.prediction.tokens
    _count(gold, guess, section.tokens, "token")
    _count(axis.reference.sentences, axis.prediction.sentences, section.sentences, "sentence")
    # As for spans, the reference's sentence ends are cuts on both sides, even inside a hole.
    ends, _ = axis.passage_ends(guess)
    gold_cuts, guess_cuts = _disputed(
        *(sorted({0, *ends, *chain.from_iterable(tokens)}) for tokens in (gold, guess))
    )
    if len(gold_cuts) > 1:
        section.minerr += minerr(gold_cuts, guess_cuts)
        section.minerr_reversed += minerr(guess_cuts, gold_cuts)
        section.minerrc += minerrc(gold_cuts, guess_cuts)


def _disputed(gold: Sequence[int], guess: Sequence[int]) -> list[list[int]]:
    """The cuts without the segments that both sides have. Those are most, and cost nothing."""
    shared = set(pairwise(gold)).intersection(pairwise(guess))
    return [
        list(accumulate((b - a for a, b in pairwise(side) if (a, b) not in shared), initial=0))
        for side in (gold, guess)
    ]


def _count(gold: Sequence[Extent], guess: Sequence[Extent], layer: Layer, label: str) -> None:
    shared = len(set(gold).intersection(guess))
    layer.tp[label] += shared
    layer.fp[label] += len(guess) - shared
    layer.fn[label] += len(gold) - shared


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
        raise InputError(f"{location}: {cause}. With --skip-damaged the rest counts as missed")
    warnings.warn("stops-early", location, f"{cause}, and the rest counts as missed")
