"""Choosing some of a segmentation's segments or cuts, in their order."""

from .definitions import definition
from .residual import residual_difference
from .segmentation import Segment, Segmentation
from .vocabulary import (
    Row,
    row_of,
    sequences,
)


@definition
def is_rising(row: Row[int]) -> bool:
    return all(row[place] < row[place + 1] for place in range(row.size - 1))


@definition
def selections(length: int, choices: int) -> Row[Row[int]]:
    """Python's `combinations(range(choices), length)`, in another order.

    >>> [list(row) for row in selections(2, 3)]
    [[0, 1], [0, 2], [1, 2]]
    """
    return row_of(row for row in sequences(length, choices) if is_rising(row))


@definition
def pairing_cost(golds: Row[Segment], guesses: Row[Segment], partners: Row[int]) -> int:
    """The total ResDiff, given the index of each predicted segment's partner."""
    return sum(residual_difference(golds[partners[j]], guesses[j]) for j in range(guesses.size))


@definition
def cheapest_pairing(golds: Row[Segment], guesses: Row[Segment]) -> int:
    """The least total ResDiff of any one-to-one pairing that keeps the segments in order.

    >>> cheapest_pairing(Segmentation([0, 1, 2, 10]).segments, Segmentation([0, 8, 10]).segments)
    7
    """
    pairings = selections(guesses.size, golds.size)
    return min(pairing_cost(golds, guesses, partners) for partners in pairings)


@definition
def coarsenings(cut: Segmentation, size: int) -> Row[Segmentation]:
    """Every way to merge neighbours until `size` segments are left.

    >>> list(coarsenings(Segmentation([0, 3, 5, 8]), 2))
    [Segmentation([0, 3, 8]), Segmentation([0, 5, 8])]
    """

    def keeping(inner: Row[int]) -> Segmentation:
        def index_of(kept: int) -> int:
            return 0 if kept == 0 else cut.size if kept == size else inner[kept - 1] + 1

        return Segmentation(cut.cuts[index_of(kept)] for kept in range(size + 1))

    return row_of(map(keeping, selections(size - 1, cut.size - 1)))
