"""With enough reference labels, a best distinct labelling needs no new one."""

from roughcut_spec import Row, Segmentation, all_distinct, minerrc, open_labellings
from roughcut_spec.vocabulary import (
    all_of,
    count,
    exists,
    first,
    for_all,
    if_else,
    implies,
    indices,
    negate,
)

from ..tactics.reasoning import Fact, Proof, definition, lemma
from ..tactics.words import attaining, example
from .labellings import misplaced, segments_of
from .matchings import (
    distinct_labelling_is_listed,
    minerrc_is_attained,
    number_of_labelling,
    reassigned,
    reassigning_keeps_distinct,
    spelling_at,
)
from .segments import same_sentence
from .sums import count_of_interval
from .variables import i, k, t, within


def is_used(labelling: Row[int], label: int, end: int) -> bool:
    return exists(indices(end), lambda index: labelling[index] == label)


def free_label(labelling: Row[int], labels: int) -> int:
    return first(indices(labels), lambda label: negate(is_used(labelling, label, labelling.size)))


@lemma
def some_label_is_free(proof: Proof, labelling: Row[int], labels: int, stray: int) -> Fact:
    """If there are as many labels as entries and one entry is none of them, a label is unused."""
    proof.assume(labelling.size <= labels, within(stray, labelling.size))
    proof.assume(negate(within(labelling[stray], labels)))

    def used(end: int) -> int:
        return count(indices(labels), lambda label: is_used(labelling, label, end))

    newest = labelling[k]
    is_newest = count(indices(labels), lambda label: all_of(newest <= label, label < newest + 1))
    one_more = proof.termwise(
        "one more entry uses only its own label",
        used(k + 1) <= used(k) + is_newest,
        index=i,
        at=[example(is_used(labelling, i, k + 1))],
    )
    none_yet = proof.supposing(k == 0).termwise("no entries use no label", used(k) == 0, index=i)
    few = proof.induct(
        "each entry but the stray one uses at most one",
        used(k) <= k - if_else(stray < k, 1, 0),
        none_yet,
        one_more,
        count_of_interval(labels, newest, newest + 1),
        on=k,
    )
    free = free_label(labelling, labels)
    all_used = proof.supposing(free >= labels).termwise(
        "were none free, all would be used", used(labelling.size) == labels, index=i, at=[i]
    )
    return proof.show("which is too many", within(free, labels), few.at(k=labelling.size), all_used)


def is_closed_before(reference: Segmentation, labelling: Row[int], end: int) -> bool:
    return for_all(indices(end), lambda index: within(labelling[index], reference.size))


def is_best_and_closed(
    reference: Segmentation, prediction: Segmentation, labelling: Row[int], end: int
) -> bool:
    return all_of(
        all_distinct(labelling),
        misplaced(reference, prediction, labelling) <= minerrc(reference, prediction),
        is_closed_before(reference, labelling, end),
    )


def best_closed_number(reference: Segmentation, prediction: Segmentation, end: int) -> int:
    """A best distinct labelling whose first `end` labels are the reference's, by its number."""
    return first(
        open_labellings(reference, prediction),
        lambda labelling: is_best_and_closed(reference, prediction, labelling, end),
    )


@lemma
def one_new_label_can_go(
    proof: Proof, reference: Segmentation, prediction: Segmentation, labelling: Row[int], end: int
) -> Fact:
    """A best distinct labelling stays so when its next new label is swapped for an unused one."""
    proof.assume(same_sentence(reference, prediction), prediction.size <= reference.size)
    proof.assume(labelling.size == prediction.size, within(end, prediction.size))
    proof.assume(is_best_and_closed(reference, prediction, labelling, end))
    is_old = within(labelling[end], reference.size)
    label = if_else(is_old, labelling[end], free_label(labelling, reference.size))
    mended = reassigned(labelling, end, label)
    available = some_label_is_free(labelling, reference.size, end)
    no_worse = proof.termwise(
        "the new label was wrong everywhere",
        misplaced(reference, prediction, mended) <= misplaced(reference, prediction, labelling),
        available,
        segments_of(t, reference, prediction),
        index=t,
        at=[prediction.segment_of[t]],
    )
    number = number_of_labelling(reference, mended)
    listed = open_labellings(reference, prediction)[number]
    place = example(is_closed_before(reference, listed, end + 1))
    closed = proof.show(
        "the earlier labels are untouched",
        is_closed_before(reference, listed, end + 1),
        available,
        spelling_at(reference, mended, place),
        at=[place],
    )
    found = best_closed_number(reference, prediction, end + 1)
    return proof.show(
        "and the mended labelling is listed",
        found < open_labellings(reference, prediction).size,
        no_worse,
        closed,
        reassigning_keeps_distinct(labelling, end, label),
        distinct_labelling_is_listed(reference, prediction, mended, reference.length),
        definition(found, number),
    )


@lemma
def new_labels_are_not_needed(
    proof: Proof, reference: Segmentation, prediction: Segmentation
) -> Fact:
    """With no more predicted than reference segments, some best labelling uses no new label."""
    proof.assume(same_sentence(reference, prediction), prediction.size <= reference.size)
    labellings = open_labellings(reference, prediction)
    found = best_closed_number(reference, prediction, k)
    so_far = proof.induct(
        "start from any best labelling, and replace its new labels one by one",
        implies(k <= prediction.size, found < labellings.size),
        minerrc_is_attained(reference, prediction),
        definition(found, attaining(minerrc(reference, prediction))),
        one_new_label_can_go(reference, prediction, labellings[found], k),
        on=k,
    )
    return proof.show(
        "until none is left",
        best_closed_number(reference, prediction, prediction.size) < labellings.size,
        so_far.at(k=prediction.size),
    )
