"""The pieces that two sets of cuts make together: the edges of their overlap graph."""

from collections.abc import Iterator, Sequence


def pieces(reference: Sequence[int], prediction: Sequence[int]) -> Iterator[tuple[int, int, int]]:
    """From left to right: a reference segment, a predicted one, and the tokens that they share.

    >>> list(pieces([0, 1, 5], [0, 3, 5]))
    [(0, 0, 1), (1, 0, 2), (1, 1, 2)]
    """
    gold = guess = position = 0
    while position < reference[-1]:
        gold_end, guess_end = reference[gold + 1], prediction[guess + 1]
        end = gold_end if gold_end < guess_end else guess_end
        yield gold, guess, end - position
        if gold_end == end:
            gold += 1
        if guess_end == end:
            guess += 1
        position = end
