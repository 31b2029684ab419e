"""The residual difference and MINERR (Guilluy et al., Definitions 5 and 6)."""

from collections.abc import Iterable

from .definitions import definition
from .segmentation import Segment, Segmentation, require_same_sentence


@definition
def residual_difference(gold: Segment, guess: Segment) -> int:
    """ResDiff: how far the predicted segment sticks out of the reference one, on both sides.

    Source: Guilluy et al., Definition 5, and the five cases after it.
    Unit: tokens.

    >>> gold = Segment(3, 8)
    >>> residual_difference(gold, Segment(2, 8))  # Case 1: it starts earlier
    1
    >>> residual_difference(gold, Segment(3, 10))  # Case 2: it ends later
    2
    >>> residual_difference(gold, Segment(2, 9))  # Case 3: both
    2
    >>> residual_difference(gold, Segment(8, 10))  # Case 4: no token in common
    2
    >>> residual_difference(gold, Segment(4, 7))  # Case 5: it lies inside
    0
    """
    return max(gold.start - guess.start, 0) + max(guess.end - gold.end, 0)


@definition
def best_fit(golds: Iterable[Segment], guess: Segment) -> int:
    """The least residual difference between one predicted segment and any reference segment."""
    return min(residual_difference(gold, guess) for gold in golds)


@definition
def minerr(reference: Segmentation, prediction: Segmentation) -> int:
    """MINERR: count the tokens lying outside each predicted segment's best match.

    Source: Guilluy et al., Definition 6, read as Algorithm 1 computes it: a sum over the
    prediction of a minimum over the reference.
    Unit: tokens. Splitting a reference segment costs nothing.

    >>> minerr(Segmentation([0, 1, 2]), Segmentation([0, 2]))
    1
    >>> minerr(Segmentation([0, 2]), Segmentation([0, 1, 2]))
    0
    """
    require_same_sentence(reference, prediction)
    return sum(best_fit(reference.segments, guess) for guess in prediction.segments)
