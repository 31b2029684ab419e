"""Score passages of spans, which may overlap or be discontinuous."""

from collections.abc import Iterable, Sequence

from ..errors import InputError
from ..files.notices import Notices
from ..model.matching import match_spans
from .figures import Figures
from .options import Options
from .passages import Passage, Span
from .segments import flattened, normalised
from .span_scorer import SpanScorer


def score_spanned(
    rows: Iterable[Sequence[Passage]], notices: Sequence[Notices], options: Options
) -> list[Figures]:
    """Each row has the reference, each prediction, and last any spans to normalise to."""
    is_normalised = options.normalise_to is not None
    scorers = [SpanScorer(options, told) for told in notices[1 : len(notices) - is_normalised]]
    unit = None
    for row in rows:
        unit = _one_unit(row, unit)
        flat = [_flat(passage, told) for passage, told in zip(row, notices, strict=True)]
        for side, scorer in enumerate(scorers, 1):
            guess, flat_guess = row[side].spans, flat[side]
            if is_normalised:
                guess = flat_guess = normalised(flat_guess, flat[-1], row[0].length)
            match_spans(row[0].spans, guess, scorer.spans, match=options.match)
            place, units = row[side].place, row[0].units or row[side].units
            scorer.add(Passage(place, row[0].length, guess, units), flat[0], flat_guess)
    systems = [scorer.figures(unit or "characters") for scorer in scorers]
    for figures in systems:
        figures.choices["overlaps"] = "longest"
    return systems


def relabelled(passage: Passage, options: Options) -> Passage:
    labels = (options.relabelling(span.label) for span in passage.spans)
    pairs = zip(passage.spans, labels, strict=True)
    spans = [span._replace(label=label) for span, label in pairs if label is not None]
    return Passage(passage.place, passage.length, spans, passage.units, passage.in_characters)


def _one_unit(row: Sequence[Passage], so_far: str | None) -> str | None:
    for passage in row:
        unit = "characters" if passage.in_characters else "tokens"
        if so_far not in (None, unit):
            raise InputError(
                f"{passage.place}: offsets are in {unit} here, and earlier in {so_far}"
            )
        so_far = unit
    return so_far


def _flat(passage: Passage, notices: Notices) -> list[Span]:
    spans, left_out = flattened(passage.spans)
    if left_out:
        message = (
            "a span overlaps one that is at least as long; such spans count in span F1, "
            "but not in the segmentation or unit by unit"
        )
        notices.note("overlapping-spans", passage.place, message, count=left_out)
    if broken := sum(bool(span.fragments) for span in passage.spans):
        message = (
            "a span is discontinuous; such spans count once in span F1, "
            "and each fragment is a segment"
        )
        notices.note("discontinuous-spans", passage.place, message, count=broken)
    return spans
