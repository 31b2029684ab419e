"""The label model's training steps (Guilluy et al., section 5.1)."""

from collections.abc import Iterable
from fractions import Fraction

from .definitions import definition
from .labelling import Label
from .residual import minerr
from .segmentation import Segment, Segmentation
from .vocabulary import (
    Row,
    row_of,
)


@definition
def votes(tags: Row[Label], span: Segment, label: Label) -> int:
    """Count the tokens of the span that carry the label."""
    return sum(tags[token] == label for token in span.tokens)


@definition
def majority_label(tags: Row[Label], span: Segment) -> Label:
    """The commonest label among the span's tokens; on a tie, the one that appears earliest."""

    def support(token: int) -> int:
        return votes(tags, span, tags[token])

    most = max(support(each) for each in span.tokens)
    winners = (offset for offset, token in enumerate(span.tokens) if support(token) == most)
    return tags[span.start + next(winners, span.length)]


@definition
def normalise_labels(tags: Iterable[Label], spans: Segmentation) -> Row[Label]:
    """Turn one label a token into one label a span.

    Source: Guilluy et al., section 5.1, step 2b, which names no rule. We take the majority.

    >>> list(normalise_labels(["x", "y", "y", "x", "z"], Segmentation([0, 4, 5])))
    ['x', 'z']
    """
    row = row_of(tags)
    if len(row) != spans.length:
        raise ValueError(f"tags has {len(row)} entries for {spans.length} tokens")
    return row_of(majority_label(row, span) for span in spans.segments)


@definition
def training_loss(
    reference: Segmentation, spans: Segmentation, cross_entropy: Fraction
) -> Fraction:
    """The label model's cross-entropy, plus MINERR of the spans that step 1 has fixed.

    Source: Guilluy et al., section 5.1, step 2c.

    >>> training_loss(Segmentation([0, 1, 2]), Segmentation([0, 2]), Fraction(1, 4))
    Fraction(5, 4)
    """
    return cross_entropy + minerr(reference, spans)
