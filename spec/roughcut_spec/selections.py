"""Choosing some of a segmentation's segments or cuts, in their order."""

from .residual import residual_difference
from .segmentation import Segment, Segmentation
from .vocabulary import Collection, Row, by_cases, for_all, indices, minimum, sequences, total


def is_rising(row: Row[int]) -> bool:
    return for_all(indices(row.size - 1), lambda place: row[place] < row[place + 1])


def selections(length: int, choices: int) -> Collection[Row[int]]:
    """Python's `combinations(range(choices), length)`, in another order.

    >>> [list(row) for row in selections(2, 3)]
    [[0, 1], [0, 2], [1, 2]]
    """
    return sequences(length, choices).where(is_rising)


def pairing_cost(golds: Row[Segment], guesses: Row[Segment], partners: Row[int]) -> int:
    """The total ResDiff, given the index of each predicted segment's partner."""
    return total(
        indices(guesses.size), lambda j: residual_difference(golds[partners[j]], guesses[j])
    )


def cheapest_pairing(golds: Row[Segment], guesses: Row[Segment]) -> int:
    """The least total ResDiff of any one-to-one pairing that keeps the segments in order.

    >>> cheapest_pairing(Segmentation([0, 1, 2, 10]).segments, Segmentation([0, 8, 10]).segments)
    7
    """
    pairings = selections(guesses.size, golds.size)
    return minimum(pairings, lambda partners: pairing_cost(golds, guesses, partners))


def coarsenings(cut: Segmentation, size: int) -> Collection[Segmentation]:
    """Every way to merge neighbours until `size` segments are left.

    >>> list(coarsenings(Segmentation([0, 3, 5, 8]), 2))
    [Segmentation([0, 3, 8]), Segmentation([0, 5, 8])]
    """

    def keeping(inner: Row[int]) -> Segmentation:
        def index_of(kept: int) -> int:
            return by_cases(
                (kept == 0, lambda: 0),
                (kept == size, lambda: cut.size),
                otherwise=lambda: inner[kept - 1] + 1,
            )

        return Segmentation(Row(size + 1, lambda kept: cut.cuts[index_of(kept)]))

    return selections(size - 1, cut.size - 1).map(keeping)
