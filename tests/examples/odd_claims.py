"""Claims whose cases are unusual: long, labelled, fractional, of no size, or without a value."""

from fractions import Fraction

from roughcut_proofs.testing import claim
from roughcut_spec import minerr
from roughcut_spec.vocabulary import for_all, quotient


@claim("never-7919-wrong", expected="refuted")
def never_7919_wrong(reference, prediction):
    return minerr(reference, prediction) != 7919


@claim("one-label", expected="refuted")
def one_label(reference, labels):
    return for_all(labels, lambda label: label == labels[0])


@claim("squares-grow", expected="refuted")
def squares_grow(share: Fraction, shift: int):
    return share * share + shift * shift >= share


@claim("squares-are-not-negative")
def squares_are_not_negative(number: int):
    return number * number >= 0


@claim("nothing-times-a-share", expected="proved")
def nothing_times_a_share(reference):
    """It raises an error at 1,000 segments, which is past every search."""
    return 0 * quotient(1, reference.size - 1000) == 0
