"""MINERR and MINERRC: errors of a segmentation that need no labels."""

from ..sweeps import minerr_sweep, minerrc_sweep
from .pair import fastest_pair, plain_pair
from .pieces import pieces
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


def minerrc_matching(
    reference: SegmentationLike, prediction: SegmentationLike
) -> list[tuple[int, int]]:
    """A one-to-one matching of segments whose partners share the most tokens.

    Each pair is the index of a reference segment and of a predicted segment that overlaps it,
    from left to right. MINERRC counts the tokens that no pair shares. This is tested
    against the spec, not proved.

    >>> minerrc_matching([0, 1, 2, 10], [0, 8, 9, 10])
    [(2, 0)]
    """
    pair = plain_pair(reference, prediction)
    # Taking a piece rules out the earlier pieces of its two segments and no others, so it extends
    # the heaviest matching that was known when the earlier of the two began.
    taken: list[tuple[int, int, int]] = []  # Two partners, and the entry that they extend.
    heaviest = before_gold = before_guess = (0, -1)  # A weight, and its last entry in `taken`.
    last_gold = last_guess = 0
    for gold, guess, shared in pieces(pair.reference, pair.prediction):
        if gold != last_gold:
            last_gold, before_gold = gold, heaviest
        if guess != last_guess:
            last_guess, before_guess = guess, heaviest
        weight, extended = min(before_gold, before_guess)
        if weight + shared > heaviest[0]:
            heaviest = (weight + shared, len(taken))
            taken.append((gold, guess, extended))

    matching = []
    _, entry = heaviest
    while entry >= 0:
        gold, guess, entry = taken[entry]
        matching.append((gold, guess))
    return matching[::-1]
