"""F1 on boundaries, within a tolerance, and on exact segments.

A boundary is a cut between two tokens, so the two ends of the sentence are none.
"""

from fractions import Fraction

from .definitions import definition
from .ratios import share
from .segmentation import Segmentation, require_same_sentence
from .vocabulary import (
    Row,
    row_of,
    sequences,
)


@definition
def boundaries(segmentation: Segmentation) -> Row[int]:
    """The cuts but the first and the last.

    >>> list(boundaries(Segmentation([0, 3, 8, 12])))
    [3, 8]
    """
    return row_of(segmentation.cuts[index + 1] for index in range(segmentation.size - 1))


@definition
def pairs_boundaries(
    golds: Row[int], guesses: Row[int], tolerance: int, partners: Row[int]
) -> bool:
    """Whether each guess with a partner lies near it, and no earlier guess has the same one.

    The index `golds.size` means no partner.
    """

    def is_paired_well(j: int) -> bool:
        is_near = abs(golds[partners[j]] - guesses[j]) <= tolerance
        return is_near and all(partners[i] != partners[j] for i in range(j))

    return all(is_paired_well(j) for j in range(guesses.size) if partners[j] < golds.size)


@definition
def boundary_matchings(golds: Row[int], guesses: Row[int], tolerance: int) -> Row[Row[int]]:
    """Every one-to-one pairing of some guesses with reference boundaries near them."""
    pairings = sequences(guesses.size, golds.size + 1)
    return row_of(each for each in pairings if pairs_boundaries(golds, guesses, tolerance, each))


@definition
def matched_boundaries(reference: Segmentation, prediction: Segmentation, *, tolerance: int) -> int:
    """The most pairs in a one-to-one matching of boundaries at most `tolerance` tokens apart.

    >>> matched_boundaries(Segmentation([0, 2, 5]), Segmentation([0, 1, 3, 5]), tolerance=1)
    1
    >>> matched_boundaries(Segmentation([0, 2, 3, 5]), Segmentation([0, 1, 2, 5]), tolerance=1)
    2
    """
    require_same_sentence(reference, prediction)
    if tolerance < 0:
        raise ValueError(f"tolerance is {tolerance}, but cannot be negative")
    golds, guesses = boundaries(reference), boundaries(prediction)
    return max(
        sum(partner < golds.size for partner in partners)
        for partners in boundary_matchings(golds, guesses, tolerance)
    )


@definition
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
    return share(2 * matched, boundaries(reference).size + boundaries(prediction).size)


@definition
def matched_segments(reference: Segmentation, prediction: Segmentation) -> int:
    """Count the predicted segments that the reference has too.

    >>> matched_segments(Segmentation([0, 1, 2, 5]), Segmentation([0, 1, 5]))
    1
    """
    require_same_sentence(reference, prediction)
    return sum(guess in reference.segments for guess in prediction.segments)


@definition
def segment_f1(reference: Segmentation, prediction: Segmentation) -> Fraction | None:
    """F1 on exact segments: twice the segments in common, over those of both sides.

    >>> segment_f1(Segmentation([0, 1, 2, 5]), Segmentation([0, 1, 5]))
    Fraction(2, 5)
    """
    return share(2 * matched_segments(reference, prediction), reference.size + prediction.size)
