"""Identities between the measures, on plain fractions."""

from fractions import Fraction

from roughcut_spec.vocabulary import all_of, larger, quotient, smaller

from ..tactics.parameters import Rational
from ..tactics.reasoning import Fact, Proof, lemma


@lemma
def jaccard_is_a_function_of_f1(proof: Proof, hits: Rational, wrong: Rational) -> Fact:
    """TP / (TP + FP + FN) is F1 / (2 - F1)."""
    proof.assume(0 <= hits, 0 <= wrong, hits + wrong != 0)
    f1 = quotient(2 * hits, 2 * hits + wrong)
    return proof.calculate(
        "cancel 2TP + FP + FN", quotient(hits, hits + wrong) == quotient(f1, 2 - f1)
    )


def harmonic_mean(p: Rational, r: Rational, weight: Rational) -> Fraction:
    return quotient(1, quotient(weight, p) + quotient(1 - weight, r))


@lemma
def harmonic_mean_of_counts(
    proof: Proof, hits: Rational, predicted: Rational, expected: Rational, weight: Rational
) -> Fact:
    """Equation 6 is TP over a weighted mean of the two sizes."""
    proof.assume(0 < hits, 0 < predicted, 0 < expected, 0 < weight, weight < 1)
    mean = harmonic_mean(quotient(hits, predicted), quotient(hits, expected), weight)
    mean_size = weight * predicted + (1 - weight) * expected
    return proof.calculate("cancel TP", quotient(hits, mean_size) == mean)


@lemma
def weight_from_beta(
    proof: Proof, hits: Rational, spurious: Rational, missed: Rational, beta: Rational
) -> Fact:
    """With the weight 1 / (1 + β²), TP over the weighted mean of the sizes is F-beta."""
    proof.assume(0 < hits, 0 <= spurious, 0 <= missed, beta > 0)
    weight, found = quotient(1, 1 + beta * beta), (1 + beta * beta) * hits
    mean_size = weight * (hits + spurious) + (1 - weight) * (hits + missed)
    f_beta = quotient(found, found + beta * beta * missed + spurious)
    return proof.show(
        "and that weight is a proper one",
        all_of(quotient(hits, mean_size) == f_beta, 0 < weight, weight < 1),
        proof.calculate("multiply through by 1 + β²", f_beta == quotient(hits, mean_size)),
        proof.calculate("1 + β² exceeds 1", all_of(0 < weight, weight < 1)),
    )


@lemma
def harmonic_mean_is_between(proof: Proof, p: Fraction, r: Fraction, weight: Fraction) -> Fact:
    """A weighted harmonic mean of two positive numbers lies between them."""
    proof.assume(0 < p, 0 < r, 0 < weight, weight < 1)
    mean = harmonic_mean(p, r, weight)
    return proof.calculate(
        "its inverse is a weighted mean of theirs",
        all_of(smaller(p, r) <= mean, mean <= larger(p, r)),
    )


@lemma
def common_denominator_cancels(
    proof: Proof, low: Rational, high: Rational, whole: Rational
) -> Fact:
    """The ratio of two shares of one whole is the ratio of their parts."""
    proof.assume(whole != 0, high != 0)
    shares = quotient(quotient(low, whole), quotient(high, whole))
    return proof.calculate("cancel the whole", shares == quotient(low, high))


@lemma
def roughness_counts_boundary(proof: Proof, sure: Rational, most: Rational, size: Rational) -> Fact:
    """1 - α, times the size of the upper approximation, is the size of the boundary."""
    proof.assume(most != 0, size != 0)
    scaled = (1 - quotient(sure, most)) * quotient(most, size)
    return proof.calculate("cancel the upper size", scaled == quotient(most - sure, size))
