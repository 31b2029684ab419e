"""What CrossHair and Hypothesis compare a rewrite with. It shares no code with roughcut.

CrossHair branches in `min` and `max`, but arithmetic in their place does not make it faster.
"""

from itertools import pairwise


def overlaps(reference, start, end):
    """The tokens shared with each reference segment, or a negative number where there is a gap."""
    return [min(end, right) - max(start, left) for left, right in pairwise(reference)]


def minerr(reference, prediction):
    kept = sum(max(overlaps(reference, start, end)) for start, end in pairwise(prediction))
    return prediction[-1] - kept


def minerrc(reference, prediction):
    """Overlapping pairs never cross, so the heaviest matching is an alignment."""
    above = [0] * len(reference)
    for start, end in pairwise(prediction):
        row = [0]
        for gold, shared in enumerate(overlaps(reference, start, end)):
            row.append(max(row[gold], above[gold + 1], above[gold] + shared))
        above = row
    return prediction[-1] - above[-1]


ORACLES = {"minerr": minerr, "minerrc": minerrc}


def agrees(function, against, reference, prediction):
    """Whether the function returns the right integer and leaves its arguments alone."""
    given = list(reference), list(prediction)
    actual = function(*given)
    return (
        isinstance(actual, int)
        and given == (reference, prediction)
        and actual == ORACLES[against](reference, prediction)
    )
