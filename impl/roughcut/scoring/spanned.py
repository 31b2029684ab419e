"""Score passages of spans, which may overlap or be discontinuous."""

from collections.abc import Iterable, Sequence

from ..core.errors import InputError
from ..core.warnings import Warnings
from ..model.matching import match_spans
from .figures import Figures
from .options import Options
from .passages import Passage, Span
from .segments import flattened, normalised
from .span_scorer import SpanScorer


def score_spanned(
    rows: Iterable[Sequence[Passage]], warnings: Sequence[Warnings], options: Options
) -> list[Figures]:
    """Each row has the reference, each prediction, and last any spans to normalise to."""
    is_normalised = options.normalise_to is not None
    scorers = [SpanScorer(options, told) for told in warnings[1 : len(warnings) - is_normalised]]
    unit = None
    for row in rows:
        unit = _one_unit(row, unit)
        flat = [_flat(passage, told) for passage, told in zip(row, warnings, strict=True)]
        for side, scorer in enumerate(scorers, 1):
            guess, flat_guess = row[side].spans, flat[side]
            if is_normalised:
                guess = flat_guess = normalised(flat_guess, flat[-1], row[0].length)
            match_spans(row[0].spans, guess, scorer.spans, match=options.match)
            location, units = row[side].location, row[0].units or row[side].units
            scorer.add(Passage(location, row[0].length, guess, units), flat[0], flat_guess)
    systems = [scorer.figures(unit or "characters") for scorer in scorers]
    for figures in systems:
        figures.choices["overlaps"] = "longest"
    return systems


def relabelled(passage: Passage, options: Options) -> Passage:
    labels = (options.relabelling(span.label) for span in passage.spans)
    pairs = zip(passage.spans, labels, strict=True)
    spans = [span._replace(label=label) for span, label in pairs if label is not None]
    return Passage(passage.location, passage.length, spans, passage.units, passage.in_characters)


def _one_unit(row: Sequence[Passage], so_far: str | None) -> str | None:
    for passage in row:
        unit = "characters" if passage.in_characters else "tokens"
        if so_far not in (None, unit):
            raise InputError(
                f"{passage.location}: offsets are in {unit} here, and earlier in {so_far}"
            )
        so_far = unit
    return so_far


def _flat(passage: Passage, warnings: Warnings) -> list[Span]:
    spans, left_out = flattened(passage.spans)
    if left_out:
        message = (
            "a span overlaps one that is at least as long; such spans count in span F1, "
            "but not in the segmentation or unit by unit"
        )
        warnings.warn("overlapping-spans", passage.location, message, count=left_out)
    if broken := sum(bool(span.fragments) for span in passage.spans):
        message = (
            "a span is discontinuous; such spans count once in span F1, "
            "and each fragment is a segment"
        )
        warnings.warn("discontinuous-spans", passage.location, message, count=broken)
    return spans
