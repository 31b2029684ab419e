"""True claims about new measures on sets. Model-written, before the prover was."""

from fractions import Fraction

from roughcut_proofs.testing import assume, claim, defined
from roughcut_spec import (
    Answers,
    Subset,
    accuracy,
    alpha,
    boundary,
    certainly_correct,
    f1,
    is_definable,
    jaccard,
    lower,
    possibly_correct,
    precision,
    recall,
    true_positives,
    upper,
)
from roughcut_spec.vocabulary import all_of, larger, negate, ratio, smaller


def hamming(one, other):
    return ((one - other) | (other - one)).size


def dice(one, other):
    return ratio(2 * (one & other).size, one.size + other.size)


def overlap_coefficient(one, other):
    return ratio((one & other).size, smaller(one.size, other.size))


def roughness(classes, target):
    return ratio(boundary(classes, target).size, upper(classes, target).size)


def quality(classes, target):
    return ratio(lower(classes, target).size + lower(classes, ~target).size, target.universe)


@claim("hamming-triangle", expected="proved", max_size=3)
def hamming_triangle(one: Subset, between: Subset, other: Subset):
    return hamming(one, other) <= hamming(one, between) + hamming(between, other)


@claim("hamming-zero", expected="proved")
def hamming_zero(one: Subset, other: Subset):
    return (hamming(one, other) == 0) == (one == other)


@claim("hamming-from-sizes", expected="proved")
def hamming_from_sizes(one: Subset, other: Subset):
    return hamming(one, other) == one.size + other.size - 2 * (one & other).size


@claim("dice-is-f1", expected="proved")
def dice_is_f1(one: Subset, other: Subset):
    return defined(dice(one, other)) == defined(f1(one, other))


@claim("dice-is-one", expected="proved")
def dice_is_one(one: Subset, other: Subset):
    return (defined(dice(one, other)) == 1) == (one == other)


@claim("coefficients-in-order", expected="proved")
def coefficients_in_order(one: Subset, other: Subset):
    middle = defined(dice(one, other))
    return all_of(
        defined(jaccard(one, other)) <= middle, middle <= defined(overlap_coefficient(one, other))
    )


@claim("f1-between", expected="proved")
def f1_between(reference: Subset, prediction: Subset):
    p, r = defined(precision(reference, prediction)), defined(recall(reference, prediction))
    f = defined(f1(reference, prediction))
    return all_of(smaller(p, r) <= f, f <= larger(p, r), 2 * f <= p + r)


@claim("accuracy-above-jaccard", expected="proved")
def accuracy_above_jaccard(reference: Subset, prediction: Subset):
    return defined(jaccard(reference, prediction)) <= defined(accuracy(reference, prediction))


@claim("recall-rises", expected="proved", max_size=3)
def recall_rises(reference: Subset, prediction: Subset, more: Subset):
    assume(prediction <= more)
    return defined(recall(reference, prediction)) <= defined(recall(reference, more))


@claim("tversky-range", expected="proved", max_size=3)
def tversky_range(one: Subset, other: Subset, weight: Fraction):
    assume(all_of(0 <= weight, weight <= 1))
    hits = true_positives(one, other)
    spread = weight * (one - other).size + (1 - weight) * (other - one).size
    index = defined(ratio(hits, hits + spread))
    return all_of(0 <= index, index <= 1)


@claim("roughness-complements-alpha", expected="proved")
def roughness_complements_alpha(classes, target):
    return defined(roughness(classes, target)) + defined(alpha(classes, target)) == 1


@claim("roughness-zero", expected="proved")
def roughness_zero(classes, target):
    return (defined(roughness(classes, target)) == 0) == is_definable(classes, target)


@claim("quality-from-boundary", expected="proved")
def quality_from_boundary(classes, target):
    unsure = defined(ratio(boundary(classes, target).size, target.universe))
    return defined(quality(classes, target)) == 1 - unsure


@claim("boundary-of-complement", expected="proved")
def boundary_of_complement(classes, target):
    return boundary(classes, target) == boundary(classes, ~target)


@claim("boundary-subadditive", expected="proved", max_size=3)
def boundary_subadditive(classes, one: Subset, other: Subset):
    apart = boundary(classes, one).size + boundary(classes, other).size
    return boundary(classes, one | other).size <= apart


@claim("boundary-is-exact", expected="proved")
def boundary_is_exact(classes, target):
    return negate(boundary(classes, boundary(classes, target)).is_inhabited)


@claim("rough-recall-in-order", expected="proved", max_size=3)
def rough_recall_in_order(classes, reference: Subset, prediction: Subset):
    sure = defined(recall(reference, lower(classes, prediction)))
    return sure <= defined(recall(reference, upper(classes, prediction)))


@claim("certain-below-possible", expected="proved", max_size=2)
def certain_below_possible(reference: Answers, prediction: Answers):
    certain = certainly_correct(reference, prediction)
    return certain.size <= possibly_correct(reference, prediction).size
