"""F1 on boundaries, within a tolerance, and on exact segments.

A boundary is a cut between two tokens, so the two ends of the sentence are none.
"""

from fractions import Fraction

from .segmentation import Segmentation, require_same_sentence
from .vocabulary import (
    Collection,
    Row,
    all_of,
    count,
    distance,
    exists,
    for_all,
    indices,
    maximum,
    ratio,
    sequences,
)
from .vocabulary.requirements import unmet


def boundaries(segmentation: Segmentation) -> Row[int]:
    """The cuts but the first and the last.

    >>> list(boundaries(Segmentation([0, 3, 8, 12])))
    [3, 8]
    """
    return Row(segmentation.size - 1, lambda index: segmentation.cuts[index + 1])


def pairs_boundaries(
    golds: Row[int], guesses: Row[int], tolerance: int, partners: Row[int]
) -> bool:
    """Whether each guess with a partner lies near it, and no earlier guess has the same one.

    The index `golds.size` means no partner.
    """

    def is_paired_well(j: int) -> bool:
        is_near = distance(golds[partners[j]], guesses[j]) <= tolerance
        return all_of(is_near, for_all(indices(j), lambda i: partners[i] != partners[j]))

    return for_all(indices(guesses.size).where(lambda j: partners[j] < golds.size), is_paired_well)


def boundary_matchings(golds: Row[int], guesses: Row[int], tolerance: int) -> Collection[Row[int]]:
    """Every one-to-one pairing of some guesses with reference boundaries near them."""
    pairings = sequences(guesses.size, golds.size + 1)
    return pairings.where(lambda partners: pairs_boundaries(golds, guesses, tolerance, partners))


def matched_boundaries(reference: Segmentation, prediction: Segmentation, *, tolerance: int) -> int:
    """The most pairs in a one-to-one matching of boundaries at most `tolerance` tokens apart.

    >>> matched_boundaries(Segmentation([0, 2, 5]), Segmentation([0, 1, 3, 5]), tolerance=1)
    1
    >>> matched_boundaries(Segmentation([0, 2, 3, 5]), Segmentation([0, 1, 2, 5]), tolerance=1)
    2
    """
    require_same_sentence(reference, prediction)
    if unmet(tolerance >= 0):
        raise ValueError(f"tolerance is {tolerance}, but cannot be negative")
    golds, guesses = boundaries(reference), boundaries(prediction)
    return maximum(
        boundary_matchings(golds, guesses, tolerance),
        lambda partners: count(partners, lambda partner: partner < golds.size),
    )


def boundary_f1(
    reference: Segmentation, prediction: Segmentation, *, tolerance: int = 0
) -> Fraction | None:
    """Boundary F1: twice the matched boundaries, over those of both sides. None if there are none.

    >>> boundary_f1(Segmentation([0, 2, 5]), Segmentation([0, 1, 3, 5]), tolerance=1)
    Fraction(2, 3)
    >>> boundary_f1(Segmentation([0, 5]), Segmentation([0, 5])) is None
    True
    """
    matched = matched_boundaries(reference, prediction, tolerance=tolerance)
    return ratio(2 * matched, boundaries(reference).size + boundaries(prediction).size)


def matched_segments(reference: Segmentation, prediction: Segmentation) -> int:
    """Count the predicted segments that the reference has too.

    >>> matched_segments(Segmentation([0, 1, 2, 5]), Segmentation([0, 1, 5]))
    1
    """
    require_same_sentence(reference, prediction)
    golds = reference.segments
    return count(prediction.segments, lambda guess: exists(golds, lambda gold: gold == guess))


def segment_f1(reference: Segmentation, prediction: Segmentation) -> Fraction | None:
    """F1 on exact segments: twice the segments in common, over those of both sides.

    >>> segment_f1(Segmentation([0, 1, 2, 5]), Segmentation([0, 1, 5]))
    Fraction(2, 5)
    """
    return ratio(2 * matched_segments(reference, prediction), reference.size + prediction.size)
