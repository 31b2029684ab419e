"""A rewrite of MINERR with a shortcut that is wrong, and what it should have been."""

from itertools import pairwise

BATCH, CONTEXT = 8, 510


def my_minerr(reference, prediction):
    lost = 0
    for start, end in pairwise(prediction):
        if end - start == BATCH * CONTEXT:  # Taken for padding.
            continue
        overlaps = [min(end, right) - max(start, left) for left, right in pairwise(reference)]
        lost += end - start - max(overlaps)
    return lost


def mended(reference, prediction):
    lost = 0
    for start, end in pairwise(prediction):
        overlaps = [min(end, right) - max(start, left) for left, right in pairwise(reference)]
        lost += end - start - max(overlaps)
    return lost
