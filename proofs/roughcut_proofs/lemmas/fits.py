"""Lemmas on how well one predicted segment fits the reference, and on their sum, MINERR."""

from roughcut_spec import (
    Segment,
    Segmentation,
    basic_association,
    best_fit,
    has_cut,
    minerr,
    overlap,
    refines,
    residual_difference,
    total_shift,
)
from roughcut_spec.vocabulary import all_of, for_all, implies

from ..tactics.reasoning import Fact, Proof, definition, lemma
from ..tactics.words import attaining, example, summands, up_to
from .segments import (
    cuts_rise,
    in_order,
    index_of_cut,
    same_sentence,
    token_has_segment,
)
from .sums import term_at_most_sum
from .variables import j, k, within


def best_match(reference: Segmentation, guess: Segment) -> int:
    """The index of the reference segment that a predicted one sticks out of least."""
    return attaining(best_fit(reference.segments, guess))


def lies_in(guess: Segment, sentence: Segmentation) -> bool:
    return all_of(0 <= guess.start, guess.start < guess.end, guess.end <= sentence.length)


@lemma
def best_fit_is_largest_overlap(
    proof: Proof, reference: Segmentation, guess: Segment, rival: int
) -> Fact:
    """A segment's best match shares a token with it, and no other segment shares more."""
    proof.assume(reference.is_valid, lies_in(guess, reference))
    golds, best = reference.segments, best_match(reference, guess)
    fit, shared = best_fit(golds, guess), overlap(golds[best], guess)
    return proof.show(
        "the segment of its first token already beats every disjoint one",
        all_of(
            within(best, reference.size),
            fit == residual_difference(golds[best], guess),
            fit == guess.length - shared,
            shared >= 1,
            implies(within(rival, reference.size), overlap(golds[rival], guess) <= shared),
        ),
        token_has_segment(reference, guess.start),
        in_order(reference, best),
        definition(fit, reference.segment_of[guess.start]),
        definition(fit, rival),
    )


def fit_of_segment(
    reference: Segmentation, prediction: Segmentation, index: int, rival: int = 0
) -> list[Fact]:
    """`best_fit_is_largest_overlap` for one segment of a prediction."""
    guess = prediction.segments[index]
    return [best_fit_is_largest_overlap(reference, guess, rival), *in_order(prediction, index)]


@lemma
def minerr_bounds_each_fit(
    proof: Proof, reference: Segmentation, prediction: Segmentation, index: int
) -> Fact:
    """MINERR is not negative, and is at least each predicted segment's own error."""
    proof.assume(same_sentence(reference, prediction))
    error = minerr(reference, prediction)
    fits = summands(error)
    return proof.show(
        "it is a sum of terms that are not negative",
        all_of(0 <= error, implies(within(index, prediction.size), fits[index] <= error)),
        term_at_most_sum(fits, index),
        fit_of_segment(reference, prediction, example(for_all(fits, lambda fit: 0 <= fit))),
    )


@lemma
def refinement_costs_nothing(
    proof: Proof, reference: Segmentation, prediction: Segmentation
) -> Fact:
    """A prediction that has every reference cut has MINERR 0."""
    proof.assume(same_sentence(reference, prediction), refines(prediction, reference))
    guess = prediction.segments[j]
    home = reference.segment_of[guess.start]
    closing = index_of_cut(prediction, reference.cuts[home + 1])
    return proof.termwise(
        "a segment that starts in a reference segment ends by that one's end",
        minerr(reference, prediction) == 0,
        token_has_segment(reference, guess.start),
        fit_of_segment(reference, prediction, j, home),
        cuts_rise(prediction, closing, j),
        cuts_rise(prediction, j + 1, closing),
        index=j,
        at=[home + 1],
    )


@lemma
def only_refinement_costs_nothing(
    proof: Proof, reference: Segmentation, prediction: Segmentation
) -> Fact:
    """A prediction with MINERR 0 has every reference cut."""
    proof.assume(same_sentence(reference, prediction), minerr(reference, prediction) == 0)
    cut = reference.cuts[k]
    holder = prediction.segment_of[cut]
    best = best_match(reference, prediction.segments[holder])
    each = proof.show(
        "the predicted segment at a cut lies inside one reference segment, so it starts there",
        implies(within(k, reference.size + 1), has_cut(prediction, cut)),
        token_has_segment(prediction, cut),
        minerr_bounds_each_fit(reference, prediction, holder),
        fit_of_segment(reference, prediction, holder),
        in_order(reference, k, best),
        at=[holder, prediction.size],
    )
    goal = refines(prediction, reference)
    return proof.show("that holds of every cut", goal, each.at(k=example(goal)))


@lemma
def association_is_shift(proof: Proof, one: Segmentation, other: Segmentation) -> Fact:
    """Pairing equally many segments in order costs the distances between their cuts."""
    proof.assume(same_sentence(one, other), one.size == other.size)
    paired, shift = basic_association(one.segments, other.segments), total_shift(one, other)
    overhang = residual_difference(Segment(0, one.cuts[k]), Segment(0, other.cuts[k]))
    growing = proof.induct(
        "a moved cut is paid for by the segment on one side of it",
        up_to(paired, k) == up_to(shift, k) + overhang,
        on=k,
    )
    return proof.show(
        "the last cuts coincide",
        paired == shift,
        growing.at(k=one.size),
        definition(shift, one.size),
    )


@lemma
def minerr_at_most_shift(proof: Proof, one: Segmentation, other: Segmentation) -> Fact:
    """With equally many segments, MINERR either way is at most the distances between the cuts."""
    proof.assume(same_sentence(one, other), one.size == other.size)
    in_order_is_no_better = proof.termwise(
        "a segment's best match is no worse than the one with its own index",
        minerr(one, other) <= basic_association(one.segments, other.segments),
        index=j,
        at=[j],
    )
    symmetric = proof.termwise(
        "distance is symmetric", total_shift(one, other) == total_shift(other, one), index=j
    )
    return proof.show(
        "and that pairing costs the distances",
        all_of(
            minerr(one, other) <= total_shift(one, other),
            total_shift(one, other) == total_shift(other, one),
        ),
        in_order_is_no_better,
        symmetric,
        association_is_shift(one, other),
    )


@lemma
def equality_costs_nothing(proof: Proof, one: Segmentation, other: Segmentation) -> Fact:
    """Between equal segmentations, MINERR is 0 both ways."""
    proof.assume(same_sentence(one, other), one == other)
    return proof.automatically(
        "each refines the other",
        all_of(minerr(one, other) == 0, minerr(other, one) == 0),
        refinement_costs_nothing(one, other),
        refinement_costs_nothing(other, one),
    )
