"""How far the cuts of one segmentation lie from those of another."""

from roughcut_spec import Segmentation
from roughcut_spec.vocabulary import distance, indices, total


def total_shift(one: Segmentation, other: Segmentation) -> int:
    """The sum of the distances between corresponding cuts, of equally many segments.

    >>> total_shift(Segmentation([0, 1, 5]), Segmentation([0, 4, 5]))
    3
    """
    return total(indices(one.size + 1), lambda index: distance(one.cuts[index], other.cuts[index]))
