"""How far the cuts of one segmentation lie from those of another."""

from .definitions import definition
from .segmentation import Segmentation


@definition
def total_shift(one: Segmentation, other: Segmentation) -> int:
    """The sum of the distances between corresponding cuts, of equally many segments.

    >>> total_shift(Segmentation([0, 1, 5]), Segmentation([0, 4, 5]))
    3
    """
    return sum(abs(one.cuts[index] - other.cuts[index]) for index in range(one.size + 1))
