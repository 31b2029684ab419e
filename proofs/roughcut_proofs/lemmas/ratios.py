"""Lemmas of algebra on fractions. Keeping them apart keeps every other step linear."""

from roughcut_spec.vocabulary import all_of, quotient

from ..tactics.parameters import Rational
from ..tactics.reasoning import Fact, Proof, lemma


@lemma
def division_keeps_order(proof: Proof, low: Rational, high: Rational, whole: Rational) -> Fact:
    """Dividing by a positive number keeps the order of two others."""
    proof.assume(whole > 0)
    return proof.calculate(
        "multiply back",
        all_of(
            (low <= high) == (quotient(low, whole) <= quotient(high, whole)),
            (high <= low) == (quotient(high, whole) <= quotient(low, whole)),
        ),
    )


@lemma
def share_of_whole(proof: Proof, part: Rational, whole: Rational) -> Fact:
    """A part of a whole is a share between 0 and 1, and is 1 only for the whole."""
    proof.assume(0 <= part, part <= whole, whole != 0)
    share = quotient(part, whole)
    return proof.calculate(
        "multiply back",
        all_of(
            0 <= share, share <= 1, (share == 1) == (part == whole), (share == 0) == (part == 0)
        ),
    )


@lemma
def shares_add_up(proof: Proof, one: Rational, other: Rational, whole: Rational) -> Fact:
    """The shares of two parts that make a whole add up to 1, or to 100 percent."""
    proof.assume(whole != 0, one + other == whole)
    return proof.calculate(
        "use the common denominator",
        all_of(
            quotient(one, whole) + quotient(other, whole) == 1,
            quotient(100 * one, whole) + quotient(100 * other, whole) == 100,
        ),
    )


@lemma
def ratio_rises_with_hits(
    proof: Proof, hits: Rational, size: Rational, more_hits: Rational, other_size: Rational
) -> Fact:
    """More hits and fewer misses never lower a precision."""
    proof.assume(size > 0, other_size > 0, 0 <= hits, hits <= more_hits)
    proof.assume(0 <= other_size - more_hits, other_size - more_hits <= size - hits)
    crossed = proof.calculate(
        "compare hits times misses", hits * (other_size - more_hits) <= more_hits * (size - hits)
    )
    return proof.calculate(
        "divide by both sizes", quotient(hits, size) <= quotient(more_hits, other_size), crossed
    )


@lemma
def precision_in_window(
    proof: Proof,
    hits: Rational,
    size: Rational,
    sure_hits: Rational,
    sure: Rational,
    most: Rational,
) -> Fact:
    """A precision lies in a window of width 1 - α that the sure hits and sure misses fix."""
    proof.assume(0 < size, size <= most, 0 <= sure_hits, sure_hits <= hits)
    proof.assume(sure_hits <= sure, sure - sure_hits <= size - hits)
    floor, ceiling_hits = quotient(sure_hits, most), most - (sure - sure_hits)
    return proof.show(
        "at worst only the sure hits are hits, and at best only the sure misses are misses",
        all_of(
            floor <= quotient(hits, size), quotient(hits, size) <= floor + 1 - quotient(sure, most)
        ),
        ratio_rises_with_hits(sure_hits, most, hits, size),
        ratio_rises_with_hits(hits, size, ceiling_hits, most),
        proof.calculate(
            "split the fraction", quotient(ceiling_hits, most) == floor + 1 - quotient(sure, most)
        ),
    )


@lemma
def scaled_precision(
    proof: Proof,
    hits: Rational,
    size: Rational,
    sure: Rational,
    most_hits: Rational,
    most: Rational,
) -> Fact:
    """Growing a set keeps at least the share α of its precision, and of its error."""
    proof.assume(0 <= sure, sure <= size, 0 < size, 0 < most, 0 <= hits, hits <= size)
    proof.assume(hits <= most_hits, size - hits <= most - most_hits)
    share, grown = quotient(sure, most), quotient(most_hits, most)
    kept = share * quotient(hits, size)
    return proof.calculate(
        "clear the denominators", all_of(kept <= grown, grown <= kept + 1 - share)
    )


@lemma
def extra_hits(
    proof: Proof, hits: Rational, more_hits: Rational, spare: Rational, size: Rational
) -> Fact:
    """At most so many extra hits raise a precision by at most their share."""
    proof.assume(0 < size, hits <= more_hits, more_hits <= hits + spare)
    before, after = quotient(hits, size), quotient(more_hits, size)
    return proof.calculate(
        "multiply back", all_of(before <= after, after <= before + quotient(spare, size))
    )


@lemma
def product_of_shares(proof: Proof, one: Rational, other: Rational) -> Fact:
    """Multiplying by a share between 0 and 1 does not enlarge."""
    proof.assume(0 <= one, 0 <= other, other <= 1)
    return proof.calculate(
        "the product of two numbers that are not negative is not negative",
        all_of(one * other <= one, one * other == other * one),
    )


@lemma
def shares_keep_a_sum(
    proof: Proof, part: Rational, one: Rational, other: Rational, whole: Rational
) -> Fact:
    """What is at most the sum of two parts has at most the sum of their shares."""
    proof.assume(whole > 0, part <= one + other)
    return proof.calculate(
        "multiply back", quotient(part, whole) <= quotient(one, whole) + quotient(other, whole)
    )
