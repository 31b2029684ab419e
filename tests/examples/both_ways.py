"""A new measure, and three of its properties."""

from roughcut_proofs.testing import claim
from roughcut_spec import minerr, minerrc


def both_ways(one, other):
    """MINERR in each direction, added."""
    return minerr(one, other) + minerr(other, one)


@claim("both-ways-zero", expected="proved")
def zero_only_if_equal(reference, prediction):
    """MINERR both ways is 0 exactly when the two segmentations are equal."""
    return (both_ways(reference, prediction) == 0) == (reference == prediction)


@claim("both-ways-triangle", expected="proved")
def triangle_inequality(reference, middle, prediction):
    """MINERR both ways obeys the triangle inequality."""
    detour = both_ways(reference, middle) + both_ways(middle, prediction)
    return both_ways(reference, prediction) <= detour


@claim("both-ways-below-minerrc", expected="refuted")
def at_most_minerrc(reference, prediction):
    """MINERR both ways is at most MINERRC."""
    return both_ways(reference, prediction) <= minerrc(reference, prediction)


@claim("both-ways-bound", expected="proved")
def at_most_twice_minerrc(reference, prediction):
    """MINERR both ways is at most twice MINERRC."""
    return both_ways(reference, prediction) <= 2 * minerrc(reference, prediction)
