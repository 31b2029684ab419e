"""Segmentation measures and true claims, model-written by someone who had not seen the prover."""

# ruff: noqa: B905, C416  (It stays as it was written.)

from collections import Counter
from itertools import pairwise

from roughcut_proofs.testing import assume, claim


def lengths(cuts):
    return [end - start for start, end in pairwise(cuts)]


def boundary_jaccard(reference, prediction):
    """Jaccard index of the inner boundaries."""
    gold, guess = set(reference[1:-1]), set(prediction[1:-1])
    if not gold and not guess:
        return 1.0
    return len(gold & guess) / len(gold | guess)


def hausdorff(reference, prediction):
    """The furthest that a cut on either side lies from the other side's cuts."""
    missed = max(min(abs(r - p) for p in prediction) for r in reference)
    spurious = max(min(abs(r - p) for r in reference) for p in prediction)
    return max(missed, spurious)


def purity(reference, prediction):
    """Share of tokens in the dominant reference segment of their predicted segment."""
    total = 0
    for start, end in pairwise(prediction):
        total += max(min(end, b) - max(start, a) for a, b in pairwise(reference))
    return total / reference[-1]


def intact_rate(reference, prediction):
    """Share of reference segments that no predicted cut splits."""
    intact = 0
    for start, end in pairwise(reference):
        if not any(start < cut < end for cut in prediction):
            intact += 1
    return intact / (len(reference) - 1)


def tolerant_recall(reference, prediction, k):
    """Share of inner reference cuts with a predicted cut at most k tokens away."""
    inner = reference[1:-1]
    if not inner:
        return 1.0
    found = [r for r in inner if any(abs(r - p) <= k for p in prediction)]
    return len(found) / len(inner)


def length_overlap(reference, prediction):
    """Dice overlap of the two histograms of segment lengths."""
    gold, guess = Counter(lengths(reference)), Counter(lengths(prediction))
    shared = sum((gold & guess).values())
    return 2 * shared / (sum(gold.values()) + sum(guess.values()))


def first_error(reference, prediction):
    """How far into the text, as a share, the two agree."""
    for r, p in zip(reference, prediction):
        if r != p:
            return min(r, p) / reference[-1]
    return 1.0


def exact_token_rate(reference, prediction):
    """Share of tokens whose segment is predicted exactly."""
    end_of = {start: end for start, end in pairwise(prediction)}
    right = sum(end - start for start, end in pairwise(reference) if end_of.get(start) == end)
    return right / reference[-1]


def flips(reference, prediction):
    """The number of gaps between tokens on which the two disagree."""
    return sum((i in reference) != (i in prediction) for i in range(1, reference[-1]))


@claim("jaccard-range", expected="proved")
def jaccard_range(reference, prediction):
    """Boundary Jaccard lies between 0 and 1."""
    return 0 <= boundary_jaccard(reference, prediction) <= 1


@claim("jaccard-symmetric", expected="proved")
def jaccard_symmetric(reference, prediction):
    """Boundary Jaccard is symmetric."""
    return boundary_jaccard(reference, prediction) == boundary_jaccard(prediction, reference)


@claim("jaccard-below-recall", expected="proved")
def jaccard_below_recall(reference, prediction):
    """Boundary Jaccard is at most exact boundary recall."""
    return boundary_jaccard(reference, prediction) <= tolerant_recall(reference, prediction, 0)


@claim("hausdorff-identity", expected="proved")
def hausdorff_identity(reference):
    """A segmentation is at distance 0 from itself."""
    return hausdorff(reference, reference) == 0


@claim("hausdorff-half", expected="proved")
def hausdorff_half(reference, prediction):
    """The Hausdorff distance is at most half the text."""
    return 0 <= hausdorff(reference, prediction) <= reference[-1] / 2


@claim("hausdorff-triangle", expected="proved")
def hausdorff_triangle(reference, middle, prediction):
    """The Hausdorff distance obeys the triangle inequality."""
    detour = hausdorff(reference, middle) + hausdorff(middle, prediction)
    return hausdorff(reference, prediction) <= detour


@claim("purity-range", expected="proved")
def purity_range(reference, prediction):
    """Purity is positive and at most 1."""
    return 0 < purity(reference, prediction) <= 1


@claim("purity-refinement", expected="proved")
def purity_refinement(reference, prediction):
    """A prediction with every reference cut is wholly pure."""
    assume(set(reference) <= set(prediction))
    return purity(reference, prediction) == 1


@claim("intact-range", expected="proved")
def intact_range(reference, prediction):
    """The intact rate lies between 0 and 1."""
    return 0 <= intact_rate(reference, prediction) <= 1


@claim("intact-antitone", expected="proved")
def intact_antitone(reference, middle, prediction):
    """Adding cuts never raises the intact rate."""
    assume(all(cut in prediction for cut in middle))
    return intact_rate(reference, prediction) <= intact_rate(reference, middle)


@claim("recall-monotone", expected="proved")
def recall_monotone(reference, prediction, k: int):
    """A wider tolerance never lowers recall."""
    assume(k >= 0)
    narrow = tolerant_recall(reference, prediction, k)
    return narrow <= tolerant_recall(reference, prediction, k + 1)


@claim("recall-at-hausdorff", expected="proved")
def recall_at_hausdorff(reference, prediction, k: int):
    """Recall is perfect once the tolerance reaches the Hausdorff distance."""
    assume(k >= hausdorff(reference, prediction))
    return tolerant_recall(reference, prediction, k) == 1


@claim("length-overlap-range", expected="proved")
def length_overlap_range(reference, prediction):
    """Length overlap lies between 0 and 1."""
    return 0 <= length_overlap(reference, prediction) <= 1


@claim("length-overlap-identity", expected="proved")
def length_overlap_identity(reference):
    """A segmentation has full length overlap with itself."""
    return length_overlap(reference, reference) == 1


@claim("first-error-range", expected="proved")
def first_error_range(reference, prediction):
    """The first error comes after the start and no later than the end."""
    return 0 < first_error(reference, prediction) <= 1


@claim("first-error-symmetric", expected="proved")
def first_error_symmetric(reference, prediction):
    """The first error does not depend on which side is the reference."""
    return first_error(reference, prediction) == first_error(prediction, reference)


@claim("exact-tokens-identity", expected="proved")
def exact_tokens_identity(reference):
    """Every token is right when the prediction is the reference."""
    return exact_token_rate(reference, reference) == 1


@claim("exact-tokens-below-purity", expected="proved")
def exact_tokens_below_purity(reference, prediction):
    """The exact token rate is at most purity."""
    return exact_token_rate(reference, prediction) <= purity(reference, prediction)


@claim("flips-triangle", expected="proved")
def flips_triangle(reference, middle, prediction):
    """Flips obey the triangle inequality."""
    return flips(reference, prediction) <= flips(reference, middle) + flips(middle, prediction)


@claim("flips-zero-iff-equal", expected="proved")
def flips_zero_iff_equal(reference, prediction):
    """There are no flips exactly when the two are the same."""
    return (flips(reference, prediction) == 0) == (reference == prediction)
