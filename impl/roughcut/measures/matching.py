"""The matching behind MINERRC. Tested against the spec, not proved."""

from .pair import plain_pair
from .pieces import pieces
from .segmentation import SegmentationLike


def minerrc_matching(
    reference: SegmentationLike, prediction: SegmentationLike
) -> list[tuple[int, int]]:
    """A one-to-one matching of segments whose partners share the most tokens.

    Each pair is the index of a reference segment and of a predicted segment that overlaps it,
    from left to right. MINERRC counts the tokens that no pair shares.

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
