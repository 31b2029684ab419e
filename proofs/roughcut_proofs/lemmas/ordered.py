"""Lemmas on the recursion of section 4.4.2: the ordered MINERRC, and MINERRC(k)."""

from collections.abc import Callable
from functools import partial

from roughcut_spec import (
    Segmentation,
    basic_association,
    best_fit,
    minerr,
    refines,
    residual_difference,
    total_shift,
)
from roughcut_spec.ordered import (
    ordered_cost,
    ordered_step,
    relaxed_cost,
    relaxed_step,
    unconstrained_cost,
)
from roughcut_spec.runs import Cost, Run
from roughcut_spec.selections import coarsenings
from roughcut_spec.vocabulary import all_of, any_of, minimum

from ..kernel.terms import term
from ..tactics.facts import Facts, unfolded
from ..tactics.reasoning import Fact, Proof, definition, lemma
from ..tactics.words import attaining, example, outermost, positions_attaining, summands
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
from .fits import association_is_shift, refinement_costs_nothing
from .labellings import minerr_triangle
from .segments import same_sentence
from .selections import (
    best_partners,
    cheapest,
    cheapest_pairing_splits,
    cost_of,
    equal_sizes_pair_one_way,
    has_selection,
    sides_at,
    sides_join_to_a_pairing,
    some_pairing_is_cheapest,
    some_selection_exists,
)
from .sums import sides_of, sum_of, sum_splits
from .variables import j, within


class _Step:
    """The two minima in one step of a recursion, and the smaller problems that attain them."""

    def __init__(self, cost: Cost, golds: Run, guesses: Run) -> None:
        step = ordered_step(cost, golds, guesses)
        self.dividing, self.merging = map(term, outermost(step, "minimum"))
        self.shift, self.merge = attaining(self.dividing), attaining(self.merging)
        self.sides = sides_at(golds, guesses, guesses.median + self.shift, guesses.median)
        self.problems = [*self.sides, (golds, guesses.merging(self.merge))]

    def at_most(self, other: "_Step") -> list[Fact]:
        """That these minima are at most what the other's choices would cost here."""
        return [definition(self.dividing, other.shift), definition(self.merging, other.merge)]


def median_is_inside(run: Run) -> Fact:
    return definition(run.median, run.size - 1)


def _unfolds(proof: Proof, call: int, step: int, guesses: Run) -> Fact:
    guarded = unfolded(call)
    return proof.show(
        "every call that the step makes has fewer segments",
        call == step,
        guarded,
        median_is_inside(guesses),
        at=positions_attaining(term(guarded.theorem.formula), step),
    )


@lemma
def ordered_unfolds(proof: Proof, golds: Run, guesses: Run) -> Fact:
    """The ordered MINERRC meets the equation that defines it."""
    step = ordered_step(ordered_cost, golds, guesses)
    return _unfolds(proof, ordered_cost(golds, guesses), step, guesses)


@lemma
def relaxed_unfolds(proof: Proof, golds: Run, guesses: Run, k: int) -> Fact:
    """MINERRC(k) meets the equation that defines it."""
    step = relaxed_step(partial(relaxed_cost, k=k), golds, guesses, k)
    return _unfolds(proof, relaxed_cost(golds, guesses, k), step, guesses)


def _by_smaller_problems(
    proof: Proof,
    why: str,
    goal: bool,
    golds: Run,
    guesses: Run,
    *facts: Facts,
    to: list[tuple[Run, Run]],
) -> Fact:
    measure, median = golds.cuts.size + guesses.cuts.size, median_is_inside(guesses)
    return proof.descend(why, goal, facts, median, measure=measure, of=[golds, guesses], to=to)


@lemma
def nothing_is_relaxed_at_zero(proof: Proof, golds: Run, guesses: Run) -> Fact:
    """MINERRC(0) is the ordered MINERRC."""
    relaxed = _Step(partial(relaxed_cost, k=0), golds, guesses)
    ordered = _Step(ordered_cost, golds, guesses)
    return _by_smaller_problems(
        proof,
        "no difference of sizes is below 0, so both take the same step",
        relaxed_cost(golds, guesses, 0) == ordered_cost(golds, guesses),
        golds,
        guesses,
        [relaxed_unfolds(golds, guesses, 0), ordered_unfolds(golds, guesses)],
        [relaxed.at_most(ordered), ordered.at_most(relaxed)],
        to=[*relaxed.problems, *ordered.problems],
    )


@lemma
def dividing_narrows_the_choice(
    proof: Proof, golds: Run, guesses: Run, partner: int, middle: int
) -> Fact:
    """Fixing one pair, and fitting its two sides apart, costs at least MINERR."""
    proof.assume(within(middle, guesses.size))
    proof.assume(middle <= partner, partner - middle <= golds.size - guesses.size)
    terms, sides = (
        summands(unconstrained_cost(golds, guesses)),
        sides_at(golds, guesses, partner, middle),
    )
    narrower = [
        proof.termwise(
            "a best match on one side is a candidate in the whole",
            sum_of(own) <= unconstrained_cost(room, run),
            definition(own[j], start + attaining(best_fit(room.segments, run[j]))),
            index=j,
        )
        for own, (room, run), start in zip(
            sides_of(terms, middle), sides, (0, partner + 1), strict=True
        )
    ]
    left, right = (unconstrained_cost(*side) for side in sides)
    return proof.show(
        "and so is the partner",
        sum_of(terms) <= left + residual_difference(golds[partner], guesses[middle]) + right,
        narrower,
        sum_splits(terms, middle),
        definition(terms[middle], partner),
    )


def can_arise(golds: Run, guesses: Run) -> bool:
    """Only whole sentences are ever merged: dividing leaves enough reference segments each side."""
    has_enough = all_of(0 <= guesses.size, guesses.size <= golds.size)
    return any_of(has_enough, same_sentence(Segmentation(golds.cuts), Segmentation(guesses.cuts)))


@lemma
def relaxed_is_at_least_minerr(proof: Proof, golds: Run, guesses: Run, k: int) -> Fact:
    """MINERRC(k) is at least MINERR."""
    proof.assume(can_arise(golds, guesses))
    step, error = (
        _Step(partial(relaxed_cost, k=k), golds, guesses),
        unconstrained_cost(golds, guesses),
    )
    reference, prediction = Segmentation(golds.cuts), Segmentation(guesses.cuts)
    coarser = merged(prediction, step.merge)
    in_order = proof.supposing(golds.size == guesses.size).termwise(
        "a segment's best match is no worse than the one with its own index",
        error <= basic_association(golds.segments, guesses.segments),
        index=j,
        at=[j],
    )
    return _by_smaller_problems(
        proof,
        "neither pairing in order, nor dividing, nor merging lowers MINERR",
        error <= relaxed_cost(golds, guesses, k),
        golds,
        guesses,
        [relaxed_unfolds(golds, guesses, k), definition(error, -1), in_order],
        dividing_narrows_the_choice(golds, guesses, guesses.median + step.shift, guesses.median),
        merging_coarsens(prediction, step.merge),
        minerr_triangle(reference, coarser, prediction),
        refinement_costs_nothing(coarser, prediction),
        to=step.problems,
    )


@lemma
def relaxing_never_costs(proof: Proof, golds: Run, guesses: Run, k: int) -> Fact:
    """MINERRC(k + 1) is at most MINERRC(k)."""
    proof.assume(can_arise(golds, guesses))
    strict, loose = (_Step(partial(relaxed_cost, k=each), golds, guesses) for each in (k, k + 1))
    return _by_smaller_problems(
        proof,
        "it turns to MINERR, or can make the same choice",
        relaxed_cost(golds, guesses, k + 1) <= relaxed_cost(golds, guesses, k),
        golds,
        guesses,
        [relaxed_unfolds(golds, guesses, each) for each in (k, k + 1)],
        [relaxed_is_at_least_minerr(golds, guesses, k), loose.at_most(strict)],
        merging_coarsens(Segmentation(guesses.cuts), strict.merge),
        to=strict.problems,
    )


@lemma
def dividing_finds_the_cheapest_pairing(proof: Proof, golds: Run, guesses: Run) -> Fact:
    """With enough reference segments, the ordered MINERRC is the cheapest pairing in order."""
    proof.assume(0 <= guesses.size, guesses.size <= golds.size)
    step, median = _Step(ordered_cost, golds, guesses), guesses.median
    best = best_partners(golds, guesses)
    return _by_smaller_problems(
        proof,
        "every choice for the median gives a pairing, and the cheapest pairing makes one of them",
        ordered_cost(golds, guesses) == cheapest(golds, guesses),
        golds,
        guesses,
        [ordered_unfolds(golds, guesses), equal_sizes_pair_one_way(golds, guesses)],
        [some_pairing_is_cheapest(golds, guesses), definition(cost_of(golds, guesses, best), -1)],
        sides_join_to_a_pairing(golds, guesses, median + step.shift, median),
        cheapest_pairing_splits(golds, guesses, median),
        definition(step.dividing, best[median] - median),
        to=[*step.sides, *sides_at(golds, guesses, best[median], median)],
    )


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
    step, spare = _Step(cost, golds, guesses), spare_merge(prediction, best(prediction))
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
        definition(_Step(ordered_cost, golds, guesses).merging, spare),
        measure=prediction.size,
        of=[prediction],
        to=[[merged(prediction, spare)]],
    )
