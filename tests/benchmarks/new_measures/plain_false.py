"""FALSE claims about measures, model-written by someone who had not seen the prover."""

from plain_true import (
    boundary_jaccard,
    first_error,
    flips,
    hausdorff,
    intact_rate,
    length_overlap,
    purity,
    tolerant_recall,
)

from roughcut_proofs.testing import assume, claim


@claim("false-purity-symmetric", expected="proved")
def purity_symmetric(reference, prediction):
    """Purity is symmetric."""
    return purity(reference, prediction) == purity(prediction, reference)


@claim("false-length-overlap-separates", expected="proved")
def length_overlap_separates(reference, prediction):
    """Only the reference itself has full length overlap."""
    assume(length_overlap(reference, prediction) == 1)
    return reference == prediction


@claim("false-recall-identity-any-k", expected="proved")
def recall_identity_any_k(reference, k: int):
    """The reference has perfect recall at any tolerance."""
    return tolerant_recall(reference, reference, k) == 1


@claim("false-hausdorff-small", expected="proved")
def hausdorff_small(reference, prediction):
    """The Hausdorff distance is at most 50."""
    return hausdorff(reference, prediction) <= 50  # fails from 102 tokens


@claim("false-purity-floor", expected="proved")
def purity_floor(reference, prediction):
    """Purity is at least 4%."""
    return purity(reference, prediction) >= 0.04  # fails from 26 segments


@claim("false-jaccard-near-one", expected="proved")
def jaccard_near_one(reference, prediction):
    """A Jaccard index over 0.97 means that no gap is wrong."""
    assume(boundary_jaccard(reference, prediction) > 0.97)
    return flips(reference, prediction) == 0  # fails from 34 inner cuts


@claim("false-first-error-late", expected="proved")
def first_error_late(reference, prediction):
    """The first error is never within the first hundredth of the text."""
    return first_error(reference, prediction) > 1 / 100  # fails from 100 tokens


@claim("false-intact-gap", expected="proved")
def intact_gap(reference, prediction):
    """The intact rate is 1 or at most 0.96."""
    rate = intact_rate(reference, prediction)
    return rate == 1 or rate <= 0.96  # fails from 26 segments
