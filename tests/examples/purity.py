"""A new measure, and what is true of it."""

from itertools import pairwise

from roughcut_proofs.testing import assume, claim


def purity(reference, prediction):
    """The share of the tokens that lie in the best match of their predicted segment."""
    kept = 0
    for start, end in pairwise(prediction):
        kept += max(min(end, high) - max(start, low) for low, high in pairwise(reference))
    return kept / reference[-1]


@claim("purity-range", expected="proved")
def is_a_share(reference, prediction):
    """Purity is above 0 and at most 1."""
    return 0 < purity(reference, prediction) <= 1


@claim("purity-only-if-equal", expected="refuted")
def is_one_only_if_equal(reference, prediction):
    """Only the right prediction has purity 1."""
    return (purity(reference, prediction) == 1) == (reference == prediction)


@claim("purity-of-splits", expected="proved")
def splits_are_free(reference, prediction):
    """A prediction that keeps every cut of the reference has purity 1."""
    assume(all(cut in prediction for cut in reference))
    return purity(reference, prediction) == 1
