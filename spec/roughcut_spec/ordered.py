"""The ordered MINERRC and MINERRC(k): our reading of section 4.4.2 and of the conclusion."""

from collections.abc import Callable

from .algorithms import basic_association
from .residual import best_fit, residual_difference
from .segmentation import Segment, Segmentation, require_same_sentence
from .vocabulary import if_else, indices, minimum, row_of, total

Cost = Callable[[list[Segment], list[Segment]], int]


def minerrc_ordered(reference: Segmentation, prediction: Segmentation) -> int:
    """The cheapest pairing of segments that keeps their order, merging surplus predicted ones.

    Source: Guilluy et al., the prose of section 4.4.2.
    Unit: tokens. It can exceed the length of the sentence.

    >>> minerrc_ordered(Segmentation([0, 1, 2, 10]), Segmentation([0, 8, 9, 10]))
    14
    """
    require_same_sentence(reference, prediction)

    def cost(golds: list[Segment], guesses: list[Segment]) -> int:
        return _one_step(golds, guesses, cost) if guesses else 0

    return cost(list(reference.segments), list(prediction.segments))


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

    def cost(golds: list[Segment], guesses: list[Segment]) -> int:
        if not guesses:
            return 0
        unconstrained = total(row_of(guesses), lambda guess: best_fit(row_of(golds), guess))
        close_enough = abs(len(golds) - len(guesses)) < k
        return if_else(close_enough, unconstrained, _one_step(golds, guesses, cost))

    return cost(list(reference.segments), list(prediction.segments))


def _one_step(golds: list[Segment], guesses: list[Segment], cost: Cost) -> int:
    """The three cases of section 4.4.2, leaving the smaller problems to `cost`."""
    median = len(guesses) // 2

    def pairing_median(shift: int) -> int:
        partner = median + shift
        return (
            cost(golds[:partner], guesses[:median])
            + residual_difference(golds[partner], guesses[median])
            + cost(golds[partner + 1 :], guesses[median + 1 :])
        )

    def merging(i: int) -> int:
        return cost(golds, [*guesses[:i], guesses[i] + guesses[i + 1], *guesses[i + 2 :]])

    if len(golds) == len(guesses):
        return basic_association(golds, guesses)
    if len(golds) > len(guesses):
        return minimum(indices(len(golds) - len(guesses) + 1), pairing_median)
    return minimum(indices(len(guesses) - 1), merging)
