"""Lemmas on the recursion of section 4.4.2: the ordered MINERRC, and MINERRC(k)."""

from functools import partial

from roughcut_spec import (
    Segmentation,
    basic_association,
    best_fit,
    residual_difference,
)
from roughcut_spec.ordered import (
    ordered_cost,
    ordered_step,
    relaxed_cost,
    relaxed_step,
    unconstrained_cost,
)
from roughcut_spec.runs import Cost, Run
from roughcut_spec.vocabulary import all_of, any_of

from ..kernel.terms import term
from ..tactics.facts import Facts, unfolded
from ..tactics.reasoning import Fact, Proof, definition, lemma
from ..tactics.words import attaining, outermost, positions_attaining, summands
from .coarsenings import (
    merged,
    merging_coarsens,
)
from .fits import refinement_costs_nothing
from .labellings import minerr_triangle
from .segments import same_sentence
from .selections import (
    best_partners,
    cheapest,
    cheapest_pairing_splits,
    cost_of,
    equal_sizes_pair_one_way,
    sides_at,
    sides_join_to_a_pairing,
    some_pairing_is_cheapest,
)
from .sums import sides_of, sum_of, sum_splits
from .variables import j, within


class Step:
    """The two minima in one step of a recursion, and the smaller problems that attain them."""

    def __init__(self, cost: Cost, golds: Run, guesses: Run) -> None:
        step = ordered_step(cost, golds, guesses)
        self.dividing, self.merging = map(term, outermost(step, "minimum"))
        self.shift, self.merge = attaining(self.dividing), attaining(self.merging)
        self.sides = sides_at(golds, guesses, guesses.median + self.shift, guesses.median)
        self.problems = [*self.sides, (golds, guesses.merging(self.merge))]

    def at_most(self, other: "Step") -> list[Fact]:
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
    measure, median = guesses.cuts.size, median_is_inside(guesses)
    return proof.descend(why, goal, facts, median, measure=measure, of=[golds, guesses], to=to)


@lemma
def nothing_is_relaxed_at_zero(proof: Proof, golds: Run, guesses: Run) -> Fact:
    """MINERRC(0) is the ordered MINERRC."""
    relaxed = Step(partial(relaxed_cost, k=0), golds, guesses)
    ordered = Step(ordered_cost, golds, guesses)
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
        Step(partial(relaxed_cost, k=k), golds, guesses),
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
    strict, loose = (Step(partial(relaxed_cost, k=each), golds, guesses) for each in (k, k + 1))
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
    step, median = Step(ordered_cost, golds, guesses), guesses.median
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
