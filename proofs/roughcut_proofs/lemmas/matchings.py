"""Lemmas on MINERRC: the labellings in which no two predicted segments share a label."""

from roughcut_spec import (
    Row,
    Segmentation,
    all_distinct,
    minerr,
    minerrc,
    open_labellings,
)
from roughcut_spec.vocabulary import all_of, first, if_else, implies, indices, larger, minimum

from ..tactics.reasoning import Fact, Proof, definition, lemma
from ..tactics.words import attaining, examples, up_to
from .labellings import indices_are_distinct, minerr_at_most_misplaced, misplaced, segments_of
from .segments import in_order, same_sentence, segment_of_token
from .sums import number_of, sequence_is_listed
from .variables import t, within
from .votes import distinct_labels_differ


def least_misplaced_before(reference: Segmentation, prediction: Segmentation, end: int) -> int:
    """MINERRC, counting only the tokens before `end`."""
    return minimum(
        open_labellings(reference, prediction).where(all_distinct),
        lambda labelling: up_to(misplaced(reference, prediction, labelling), end),
    )


def best_before(reference: Segmentation, prediction: Segmentation, end: int) -> Row[int]:
    least = least_misplaced_before(reference, prediction, end)
    return open_labellings(reference, prediction)[attaining(least)]


def best_distinct(reference: Segmentation, prediction: Segmentation) -> Row[int]:
    return best_before(reference, prediction, reference.length)


def choices_for(reference: Segmentation, labelling: Row[int]) -> Row[int]:
    """How `open_labellings` spells a labelling: every label that the reference lacks is "new"."""
    return labelling.map(
        lambda label: if_else(within(label, reference.size), label, reference.size)
    )


def number_of_labelling(reference: Segmentation, labelling: Row[int]) -> int:
    return number_of(choices_for(reference, labelling), reference.size + 1)


def spelling_at(reference: Segmentation, labelling: Row[int], *places: int) -> list[Fact]:
    choices = choices_for(reference, labelling)
    return [sequence_is_listed(choices, reference.size + 1, place) for place in places]


@lemma
def distinct_labelling_is_listed(
    proof: Proof, reference: Segmentation, prediction: Segmentation, labelling: Row[int], end: int
) -> Fact:
    """Any distinct labelling is, but for the names of new labels, one that Definition 7 tries."""
    proof.assume(same_sentence(reference, prediction), end <= reference.length)
    proof.assume(labelling.size == prediction.size, all_distinct(labelling))
    labellings = open_labellings(reference, prediction)
    number = number_of_labelling(reference, labelling)
    listed = labellings[number]
    one, other = examples(all_distinct(listed), 2)
    distinct = proof.show(
        "renaming the new labels keeps them apart",
        all_of(within(number, labellings.size), all_distinct(listed)),
        spelling_at(reference, labelling, one, other),
        distinct_labels_differ(labelling, one, other),
    )
    as_costly = up_to(misplaced(reference, prediction, listed), end) == up_to(
        misplaced(reference, prediction, labelling), end
    )
    same_cost = proof.termwise(
        "and a new label is wrong whatever its name",
        as_costly,
        spelling_at(reference, labelling, prediction.segment_of[t]),
        segments_of(t, reference, prediction),
        index=t,
    )
    return proof.show(
        "together",
        all_of(within(number, labellings.size), all_distinct(listed), as_costly),
        distinct,
        same_cost,
    )


@lemma
def no_distinct_labelling_is_better(
    proof: Proof, reference: Segmentation, prediction: Segmentation, labelling: Row[int], end: int
) -> Fact:
    """No labelling with distinct labels does better than Definition 7's minimum."""
    proof.assume(same_sentence(reference, prediction), end <= reference.length)
    proof.assume(labelling.size == prediction.size, all_distinct(labelling))
    least = least_misplaced_before(reference, prediction, end)
    return proof.show(
        "the minimum has tried it",
        least <= up_to(misplaced(reference, prediction, labelling), end),
        distinct_labelling_is_listed(reference, prediction, labelling, end),
        definition(least, number_of_labelling(reference, labelling)),
    )


@lemma
def best_distinct_labelling_exists(
    proof: Proof, reference: Segmentation, prediction: Segmentation, end: int
) -> Fact:
    """Definition 7's minimum exists, and a labelling with distinct labels attains it."""
    proof.assume(same_sentence(reference, prediction), end <= reference.length)
    least = least_misplaced_before(reference, prediction, end)
    best = best_before(reference, prediction, end)
    by_index = Row(prediction.size, lambda index: index)
    return proof.show(
        "labelling each segment by its index is always allowed",
        all_of(
            within(attaining(least), open_labellings(reference, prediction).size),
            all_distinct(best),
            least == up_to(misplaced(reference, prediction, best), end),
        ),
        distinct_labelling_is_listed(reference, prediction, by_index, end),
        definition(least, number_of_labelling(reference, by_index)),
    )


def minerrc_at_most(reference: Segmentation, prediction: Segmentation, labelling: Row[int]) -> Fact:
    return no_distinct_labelling_is_better(reference, prediction, labelling, reference.length)


def minerrc_is_attained(reference: Segmentation, prediction: Segmentation) -> Fact:
    return best_distinct_labelling_exists(reference, prediction, reference.length)


@lemma
def constraint_only_costs(proof: Proof, reference: Segmentation, prediction: Segmentation) -> Fact:
    """MINERR is at most MINERRC."""
    proof.assume(same_sentence(reference, prediction))
    return proof.show(
        "the best distinct labelling is a labelling",
        minerr(reference, prediction) <= minerrc(reference, prediction),
        minerrc_is_attained(reference, prediction),
        minerr_at_most_misplaced(reference, prediction, best_distinct(reference, prediction)),
    )


@lemma
def matching_can_be_reversed(proof: Proof, one: Segmentation, other: Segmentation) -> Fact:
    """Swapping the two segmentations does not raise MINERRC."""
    proof.assume(same_sentence(one, other))
    forward = best_distinct(one, other)

    def partner(index: int) -> int:
        found = first(forward, lambda label: label == index)
        return if_else(found < other.size, found, other.size + index)

    backward = Row(one.size, partner)
    distinct = proof.show("a segment has only one label", all_distinct(backward))
    no_worse = proof.termwise(
        "a token that is right one way is right the other",
        misplaced(other, one, backward) <= misplaced(one, other, forward),
        minerrc_is_attained(one, other),
        distinct_labels_differ(forward, other.segment_of[t], backward[one.segment_of[t]]),
        segments_of(t, one, other),
        index=t,
        at=[other.segment_of[t]],
    )
    return proof.show(
        "so the reversed labelling is allowed and no worse",
        minerrc(other, one) <= minerrc(one, other),
        distinct,
        no_worse,
        minerrc_at_most(other, one, backward),
        minerrc_is_attained(one, other),
    )


@lemma
def minerrc_triangle(
    proof: Proof, left: Segmentation, middle: Segmentation, right: Segmentation
) -> Fact:
    """MINERRC obeys the triangle inequality."""
    proof.assume(same_sentence(left, middle, right))
    inward, onward = best_distinct(middle, right), best_distinct(left, middle)

    def partner(index: int) -> int:
        reaches = all_of(within(inward[index], middle.size), onward[inward[index]] >= 0)
        return if_else(reaches, onward[inward[index]], -1 - index)

    composed = Row(right.size, partner)
    one, other = examples(all_distinct(composed), 2)
    attained = [minerrc_is_attained(left, middle), minerrc_is_attained(middle, right)]
    distinct = proof.show(
        "one matching after another is a matching",
        all_distinct(composed),
        attained,
        distinct_labels_differ(inward, one, other),
        distinct_labels_differ(onward, inward[one], inward[other]),
    )
    by_token = proof.termwise(
        "a token that both place rightly is placed rightly by one after the other",
        misplaced(left, right, composed)
        <= misplaced(left, middle, onward) + misplaced(middle, right, inward),
        segments_of(t, left, middle),
        index=t,
    )
    return proof.show(
        "and MINERRC is at most the cost of that matching",
        minerrc(left, right) <= minerrc(left, middle) + minerrc(middle, right),
        distinct,
        by_token,
        attained,
        minerrc_at_most(left, right, composed),
    )


def reassigned(labelling: Row[int], index: int, label: int) -> Row[int]:
    """Give one segment a label; whichever segment had it takes the label so freed."""

    def entry(position: int) -> int:
        kept = if_else(labelling[position] == label, labelling[index], labelling[position])
        return if_else(position == index, label, kept)

    return Row(labelling.size, entry)


@lemma
def reassigning_keeps_distinct(proof: Proof, labelling: Row[int], index: int, label: int) -> Fact:
    """Labels stay distinct when one segment takes a label, by exchange if need be."""
    proof.assume(all_distinct(labelling), within(index, labelling.size))
    goal = all_distinct(reassigned(labelling, index, label))
    one, other = examples(goal, 2)
    pairs = [(one, other), (one, index), (other, index)]
    return proof.show(
        "it only exchanges two names",
        goal,
        [distinct_labels_differ(labelling, *pair) for pair in pairs],
    )


@lemma
def minerrc_keeps_a_token(proof: Proof, reference: Segmentation, prediction: Segmentation) -> Fact:
    """MINERRC is less than the number of tokens."""
    proof.assume(same_sentence(reference, prediction))
    by_index = indices(prediction.size)
    wrong = misplaced(reference, prediction, by_index)
    growing = proof.induct(
        "pairing the segments in order gets the first token right",
        implies(t <= reference.length, up_to(wrong, t) <= larger(t - 1, 0)),
        [segment_of_token(each, t, 0) for each in (reference, prediction)],
        [in_order(each, 0) for each in (reference, prediction)],
        on=t,
    )
    return proof.show(
        "and MINERRC does no worse",
        minerrc(reference, prediction) < reference.length,
        growing.at(t=reference.length),
        in_order(reference),
        indices_are_distinct(prediction.size),
        minerrc_at_most(reference, prediction, by_index),
    )
