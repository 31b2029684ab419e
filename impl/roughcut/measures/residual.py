"""MINERR and MINERRC: errors of a segmentation that need no labels."""

from ..sweeps import minerr_sweep, minerrc_sweep
from .pair import fastest_pair
from .segmentation import SegmentationLike


def minerr(reference: SegmentationLike, prediction: SegmentationLike) -> int:
    """MINERR: count the tokens lying outside each predicted segment's best match.

    Source: Guilluy et al., Definition 6, read as Algorithm 1 computes it.
    Unit: tokens. Splitting a reference segment costs nothing.

    >>> minerr([0, 1, 2], [0, 2]), minerr([0, 2], [0, 1, 2])
    (1, 0)
    """
    return fastest_pair(reference, prediction).sweep(minerr_sweep)


def minerrc(reference: SegmentationLike, prediction: SegmentationLike) -> int:
    """MINERRC: the fewest mislabelled tokens when no two segments of one side share a label.

    Source: Guilluy et al., Definition 7. A predicted segment may take a label that the
    reference lacks, so the minimum always exists.
    Unit: tokens. Splitting and merging both cost.

    >>> minerrc([0, 1, 2, 10], [0, 8, 9, 10])
    4
    """
    return fastest_pair(reference, prediction).sweep(minerrc_sweep)
