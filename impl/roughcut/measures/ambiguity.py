"""How undecided a prediction is, and what it may yet score (Paroubek and Tannier, section 3)."""

from collections.abc import Hashable, Iterable, Set
from fractions import Fraction
from typing import NamedTuple

from ..core.arguments import listed, require_set
from ..core.counts import ratio
from ..core.errors import InputError
from .approximation import Partition
from .rough_sweeps import extremes_sweep


class ScoreRange(NamedTuple):
    """The least and the greatest value of a score. Some resolution attains each."""

    worst: Fraction
    best: Fraction


def decision(prediction: Iterable[Set[Hashable] | None]) -> Fraction | None:
    """D: the share of the answered items that have exactly one alternative.

    Source: Paroubek and Tannier, section 3.1. Each item is its set of alternatives, or None if it
    is unanswered. The result is None when no item is answered.

    >>> decision([{"NN"}, {"NN", "VB"}, None])
    Fraction(1, 2)
    """
    answered = decided = 0
    for position, alternatives in enumerate(listed("prediction", prediction)):
        if alternatives is None:
            continue
        require_set(f"prediction[{position}]", alternatives)
        if not alternatives:
            raise InputError(f"prediction[{position}] is empty; write an unanswered item as None")
        answered += 1
        decided += len(alternatives) == 1
    return ratio(decided, answered)


def precision_range(
    reference: Set[Hashable], prediction: Set[Hashable], *, classes: Iterable[Set[Hashable]]
) -> ScoreRange | None:
    """The least and the greatest precision of a resolution of the prediction.

    A resolution is any non-empty set between the prediction's lower and upper approximations.
    An empty prediction has none, and gives None.

    >>> precision_range({1, 3}, {1, 3}, classes=[{1, 2}, {3}])
    ScoreRange(worst=Fraction(1, 2), best=Fraction(1, 1))
    """
    partition = Partition(classes)
    partition.require_covers("reference", reference)
    partition.require_covers("prediction", prediction)
    if not prediction:
        return None

    approximations = partition.approximate_as_rows(prediction)
    counts = extremes_sweep(partition.as_row(reference), *approximations)
    worst, best = ratio(*counts[:2]), ratio(*counts[2:])

    # Where an extreme is empty, all the objects on offer are right (or all wrong), and every
    # resolution has precision 1 (or 0).
    return ScoreRange(
        worst=Fraction(1) if worst is None else worst,
        best=Fraction(0) if best is None else best,
    )
