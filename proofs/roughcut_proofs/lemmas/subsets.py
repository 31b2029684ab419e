"""Lemmas on subsets, their sizes and their approximations."""

from roughcut_spec import (
    Partition,
    Subset,
    alpha,
    boundary,
    false_negatives,
    false_positives,
    is_definable,
    lower,
    true_negatives,
    true_positives,
    upper,
)
from roughcut_spec.vocabulary import all_of, implies

from ..tactics.reasoning import Fact, Proof, lemma
from ..tactics.words import example, examples, up_to
from .ratios import share_of_whole
from .sums import count_is_positive_with_a_member
from .variables import k, x


def same_universe(first: Partition | Subset, *others: Subset) -> bool:
    return all_of(0 <= first.universe, *(other.universe == first.universe for other in others))


def deciders(member: int, *approximations: Subset) -> list[int]:
    """An object, and the classmates that decide whether it is in each approximation."""
    return [member, *(example(approximation.has(member)) for approximation in approximations)]


def size_is_positive_if_inhabited(subset: Subset, member: int = 0) -> Fact:
    return count_is_positive_with_a_member(subset.membership, member)


@lemma
def inclusion_orders_sizes(proof: Proof, inner: Subset, outer: Subset) -> Fact:
    """A subset is no larger than the set, and is as large only if it is the whole set."""
    proof.assume(same_universe(inner, outer), inner <= outer)
    missing = example(outer <= inner)
    inner_size, outer_size = up_to(inner.size, k), up_to(outer.size, k)
    growing = proof.induct(
        "the sizes agree until the first object that only one holds",
        implies(
            k <= inner.universe,
            all_of(
                0 <= inner_size,
                inner_size <= outer_size,
                (inner_size < outer_size) == (missing < k),
            ),
        ),
        on=k,
        at=[k],
    )
    return proof.show(
        "take the whole universe",
        all_of(
            0 <= inner.size,
            inner.size <= outer.size,
            (inner.size == outer.size) == (outer <= inner),
        ),
        growing.at(k=inner.universe),
    )


@lemma
def sandwich(proof: Proof, classes: Partition, target: Subset) -> Fact:
    """A set lies between its two approximations."""
    proof.assume(same_universe(classes, target))
    inside, outside = lower(classes, target) <= target, target <= upper(classes, target)
    return proof.show(
        "each object is in its own class",
        all_of(inside, outside),
        at=[example(inside), example(outside)],
    )


@lemma
def classmates_fare_alike(
    proof: Proof, classes: Partition, target: Subset, one: int, other: int
) -> Fact:
    """Each approximation holds both of two indiscernible objects, or neither."""
    proof.assume(same_universe(classes, target), classes.relates(one, other))
    below, above = lower(classes, target), upper(classes, target)
    return proof.show(
        "they have the same class",
        all_of(below.has(one) == below.has(other), above.has(one) == above.has(other)),
    )


@lemma
def approximation_sizes(proof: Proof, classes: Partition, target: Subset) -> Fact:
    """The size of a set lies between those of its approximations."""
    proof.assume(same_universe(classes, target))
    below, above = lower(classes, target), upper(classes, target)
    return proof.termwise(
        "the sets themselves do",
        all_of(0 <= below.size, below.size <= target.size, target.size <= above.size),
        index=x,
        at=[x],
    )


@lemma
def alpha_measures_definability(proof: Proof, classes: Partition, target: Subset) -> Fact:
    """α of a non-empty set is defined, and is 1 exactly when the set is a union of classes."""
    proof.assume(same_universe(classes, target), target.is_inhabited)
    below, above = lower(classes, target), upper(classes, target)
    definable, exact = is_definable(classes, target), above <= below
    nested = proof.show(
        "the lower approximation is inside the upper", below <= above, at=[example(below <= above)]
    )
    rough = example(exact)
    inside, outside = example(above.has(rough)), example(below.has(rough))
    split = proof.show(
        "a class that is partly inside the set is in the boundary",
        definable == exact,
        at=[rough, inside, outside, *examples(definable, 2)],
    )
    return proof.show(
        "α is 1 when the two have one size",
        all_of(above.size > 0, (alpha(classes, target) == 1) == definable),
        nested,
        split,
        inclusion_orders_sizes(below, above),
        approximation_sizes(classes, target),
        size_is_positive_if_inhabited(target),
        share_of_whole(below.size, above.size),
    )


@lemma
def confusion_counts(proof: Proof, reference: Subset, prediction: Subset) -> Fact:
    """TP, FP, FN and TN are not negative, and add up to the sizes of the sets that they make."""
    proof.assume(same_universe(reference, prediction))
    tp, fp = true_positives(reference, prediction), false_positives(reference, prediction)
    fn, tn = false_negatives(reference, prediction), true_negatives(reference, prediction)
    return proof.termwise(
        "each object is of exactly one of the four kinds",
        all_of(
            *(0 <= counted for counted in (tp, fp, fn, tn)),
            prediction.size == tp + fp,
            reference.size == tp + fn,
            (prediction | reference).size == tp + fp + fn,
            ((prediction | reference) - (prediction & reference)).size == fp + fn,
            prediction.universe == tp + fp + fn + tn,
        ),
        index=x,
    )


@lemma
def larger_prediction(proof: Proof, reference: Subset, inner: Subset, outer: Subset) -> Fact:
    """Enlarging a prediction loses neither a true nor a false positive."""
    proof.assume(same_universe(reference, inner, outer), inner <= outer)
    hits, more_hits = true_positives(reference, inner), true_positives(reference, outer)
    return proof.termwise(
        "each object stays",
        all_of(
            0 <= hits,
            hits <= more_hits,
            hits <= inner.size,
            inner.size - hits <= outer.size - more_hits,
        ),
        index=x,
        at=[x],
    )


@lemma
def rougher_reference(
    proof: Proof, classes: Partition, reference: Subset, prediction: Subset
) -> Fact:
    """Approximating the reference changes the true positives by at most its boundary."""
    proof.assume(same_universe(classes, reference, prediction))
    below, above = lower(classes, reference), upper(classes, reference)
    fewest, hits, most = (true_positives(gold, prediction) for gold in (below, reference, above))
    return proof.termwise(
        "only an object of the boundary can change sides",
        all_of(
            fewest <= hits,
            hits <= most,
            most - fewest <= boundary(classes, reference).size,
            boundary(classes, reference).size == above.size - below.size,
        ),
        index=x,
        at=[x],
    )
