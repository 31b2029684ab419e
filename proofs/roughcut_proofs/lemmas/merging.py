"""Lemmas on what the recursion of section 4.4.2 finds by merging surplus predicted segments."""

from collections.abc import Callable
from functools import partial

from roughcut_spec import (
    Segmentation,
    basic_association,
    minerr,
    refines,
    total_shift,
)
from roughcut_spec.ordered import (
    ordered_cost,
    relaxed_cost,
)
from roughcut_spec.runs import Cost, Run
from roughcut_spec.selections import coarsenings
from roughcut_spec.vocabulary import all_of, minimum

from ..tactics.reasoning import Fact, Proof, definition, lemma
from ..tactics.words import attaining, example
from .coarsenings import (
    coarsening_is_listed,
    listed_is_coarsening,
    merged,
    merging_coarsens,
    number_of_coarsening,
    refinement_has_a_spare_cut,
    refinement_is_same_or_longer,
    refinement_is_transitive,
    same_cuts_err_alike,
    same_cuts_shift_alike,
    spare_merge,
)
from .fits import association_is_shift
from .ordered import Step, ordered_unfolds, relaxed_unfolds
from .segments import same_sentence
from .selections import (
    has_selection,
    some_selection_exists,
)
from .variables import j, within


def _merges_down_to(
    proof: Proof,
    reference: Segmentation,
    prediction: Segmentation,
    size: int,
    cost: Cost,
    value: Callable[[Segmentation], int],
    alike: Callable[[Segmentation, Segmentation], Fact],
    *equation: Fact,
) -> Fact:
    """That a cost is the least `value` of a coarsening of this size.

    By its `equation` it is the value at that size, and above it the least cost after one merge.
    Equal segmentations are `alike` in value.
    """

    def least(cut: Segmentation) -> int:
        return minimum(coarsenings(cut, size), value)

    def best(cut: Segmentation) -> Segmentation:
        return coarsenings(cut, size).at(attaining(least(cut)))

    def attained(cut: Segmentation) -> list[Fact]:
        return [
            some_selection_exists(size - 1, cut.size - 1),
            definition(least(cut), example(has_selection(size - 1, cut.size - 1))),
            listed_is_coarsening(cut, size, attaining(least(cut))),
        ]

    def is_candidate(cut: Segmentation, coarser: Segmentation) -> list[Fact]:
        number = number_of_coarsening(cut, coarser, size)
        return [
            coarsening_is_listed(cut, coarser, size),
            definition(least(cut), number),
            alike(coarsenings(cut, size).at(number), coarser),
        ]

    golds, guesses = Run(reference.cuts), Run(prediction.cuts)
    step, spare = Step(cost, golds, guesses), spare_merge(prediction, best(prediction))
    chosen, harmless = merged(prediction, step.merge), merged(prediction, spare)
    at_size = proof.supposing(prediction.size == size).show(
        "a segmentation is its only coarsening of its own size",
        least(prediction) == value(prediction),
        attained(prediction),
        refinement_is_same_or_longer(prediction, best(prediction)),
        alike(prediction, best(prediction)),
    )
    no_better = proof.supposing(
        prediction.size > size, within(step.merge, prediction.size - 1)
    ).show(
        "what is reached after a merge can be reached before it",
        least(prediction) <= least(chosen),
        [merging_coarsens(prediction, step.merge), attained(chosen)],
        refinement_is_transitive(prediction, chosen, best(chosen)),
        is_candidate(prediction, best(chosen)),
    )
    no_worse = proof.supposing(prediction.size > size).show(
        "some merge keeps the best coarsening within reach",
        all_of(within(spare, prediction.size - 1), least(harmless) <= least(prediction)),
        [merging_coarsens(prediction, spare), attained(prediction)],
        refinement_has_a_spare_cut(prediction, best(prediction)),
        is_candidate(harmless, best(prediction)),
    )
    return proof.descend(
        "merge one pair at a time",
        cost(golds, guesses) == least(prediction),
        [*equation, at_size, no_better, no_worse, definition(step.merging, spare)],
        [merging_coarsens(prediction, index) for index in (step.merge, spare)],
        measure=prediction.size,
        of=[prediction],
        to=[[chosen], [harmless]],
    )


@lemma
def merging_finds_the_nearest_coarsening(
    proof: Proof, reference: Segmentation, prediction: Segmentation
) -> Fact:
    """With enough predicted segments, the ordered MINERRC is the least shift of a coarsening."""
    proof.assume(same_sentence(reference, prediction), prediction.size >= reference.size)
    return _merges_down_to(
        proof,
        reference,
        prediction,
        reference.size,
        ordered_cost,
        partial(total_shift, reference),
        partial(same_cuts_shift_alike, reference),
        ordered_unfolds(Run(reference.cuts), Run(prediction.cuts)),
        association_is_shift(reference, prediction),
    )


@lemma
def merging_finds_the_best_coarsening(
    proof: Proof, reference: Segmentation, prediction: Segmentation, k: int
) -> Fact:
    """With k - 1 predicted segments or more to spare, MINERRC(k) is the least MINERR of a
    coarsening that has just so many.
    """
    size = reference.size + k - 1
    proof.assume(same_sentence(reference, prediction), 1 <= k, prediction.size >= size)
    return _merges_down_to(
        proof,
        reference,
        prediction,
        size,
        partial(relaxed_cost, k=k),
        partial(minerr, reference),
        partial(same_cuts_err_alike, reference),
        relaxed_unfolds(Run(reference.cuts), Run(prediction.cuts), k),
    )


@lemma
def refinement_merges_for_nothing(
    proof: Proof, reference: Segmentation, prediction: Segmentation
) -> Fact:
    """The ordered MINERRC of a prediction that has every reference cut is at most 0."""
    proof.assume(same_sentence(reference, prediction), refines(prediction, reference))
    golds, guesses = Run(reference.cuts), Run(prediction.cuts)
    spare, is_same = spare_merge(prediction, reference), prediction == reference
    paired = proof.supposing(is_same).termwise(
        "each segment is its own partner",
        basic_association(golds.segments, guesses.segments) == 0,
        [definition(example(is_same), place) for place in (j, j + 1)],
        index=j,
    )
    return proof.descend(
        "merge at spare cuts until it is the reference",
        ordered_cost(golds, guesses) <= 0,
        [ordered_unfolds(golds, guesses), paired, merging_coarsens(prediction, spare)],
        refinement_has_a_spare_cut(prediction, reference),
        refinement_is_same_or_longer(prediction, reference),
        definition(Step(ordered_cost, golds, guesses).merging, spare),
        measure=prediction.size,
        of=[prediction],
        to=[[merged(prediction, spare)]],
    )
