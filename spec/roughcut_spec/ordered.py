"""The ordered MINERRC and MINERRC(k): our reading of section 4.4.2 and of the conclusion."""

from .algorithms import basic_association
from .definitions import definition
from .residual import best_fit, residual_difference
from .runs import Cost, Run, recurse_on_runs
from .segmentation import Segmentation, require_same_sentence


@definition
def minerrc_ordered(reference: Segmentation, prediction: Segmentation) -> int:
    """The cheapest pairing of segments that keeps their order, merging surplus predicted ones.

    Source: Guilluy et al., the prose of section 4.4.2.
    Unit: tokens. It can exceed the length of the sentence.

    >>> minerrc_ordered(Segmentation([0, 1, 2, 10]), Segmentation([0, 8, 9, 10]))
    14
    """
    require_same_sentence(reference, prediction)
    return ordered_cost(Run(reference.cuts), Run(prediction.cuts))


@definition
def minerrc_k(reference: Segmentation, prediction: Segmentation, *, k: int) -> int:
    """MINERRC(k): the same recursion, turning to MINERR once the sizes differ by less than `k`.

    Source: Guilluy et al., section 6.
    Unit: tokens.

    >>> minerrc_k(Segmentation([0, 1, 2, 3, 5]), Segmentation([0, 3, 4, 5]), k=1)
    3
    >>> minerrc_k(Segmentation([0, 1, 5]), Segmentation([0, 3, 4, 5]), k=1)
    1
    """
    require_same_sentence(reference, prediction)
    return relaxed_cost(Run(reference.cuts), Run(prediction.cuts), k)


@definition
def ordered_cost(golds: Run, guesses: Run) -> int:
    return recurse_on_runs(ordered_step, golds, guesses)


@definition
def relaxed_cost(golds: Run, guesses: Run, k: int) -> int:
    return recurse_on_runs(lambda cost, a, b: relaxed_step(cost, a, b, k), golds, guesses)


@definition
def ordered_step(cost: Cost, golds: Run, guesses: Run) -> int:
    """The cases of section 4.4.2, leaving the smaller problems to `cost`."""

    def pairing_median(shift: int) -> int:
        median = guesses.median
        partner = median + shift
        return (
            cost(golds.before(partner), guesses.before(median))
            + residual_difference(golds[partner], guesses[median])
            + cost(golds.after(partner), guesses.after(median))
        )

    def merging(i: int) -> int:
        return cost(golds, guesses.merging(i))

    surplus = golds.size - guesses.size
    if golds.is_empty or guesses.is_empty:
        return 0
    if surplus == 0:
        return basic_association(golds.segments, guesses.segments)
    if surplus > 0:
        return min(pairing_median(shift) for shift in range(surplus + 1))
    return min(merging(i) for i in range(guesses.size - 1))


@definition
def relaxed_step(cost: Cost, golds: Run, guesses: Run, k: int) -> int:
    """The same, but with MINERR where it has a value and the sizes differ by less than `k`."""
    if not golds.is_empty and abs(golds.size - guesses.size) < k:
        return unconstrained_cost(golds, guesses)
    return ordered_step(cost, golds, guesses)


@definition
def unconstrained_cost(golds: Run, guesses: Run) -> int:
    """MINERR, of runs."""
    return sum(best_fit(golds.segments, guess) for guess in guesses.segments)
