"""Decision and the potential performance space (Paroubek and Tannier, sections 3.1 and 3.2).

Each item has a set of labels on either side. Those of the reference are all acceptable. Those of
the prediction are undecided: one is to be chosen. An item with none is unanswered.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from .definitions import definition
from .ratios import share
from .sets import Subset
from .vocabulary import (
    Row,
    row_of,
    sequences,
)

Answers = Row[Subset]
"""For each of one or more items, a subset of the same labels."""


@definition
def answered(answers: Answers) -> int:
    """Count the items that have a label."""
    return sum(labels.is_inhabited for labels in answers)


@definition
def decision(prediction: Answers) -> Fraction | None:
    """D: among the classes of alternatives, one to each answered item, the share of size 1.

    Source: Paroubek and Tannier, section 3.1.

    >>> from roughcut_spec import row_of
    >>> decision(row_of(Subset.of(labels, universe=2) for labels in [{0}, {0, 1}, set()]))
    Fraction(1, 2)
    """
    return share(sum(labels.size == 1 for labels in prediction), answered(prediction))


@definition
def resolves(prediction: Answers, choice: Row[int]) -> bool:
    """Whether `choice` picks one of the alternatives of every answered item."""
    return all(
        not prediction[item].is_inhabited or prediction[item].has(choice[item])
        for item in range(prediction.size)
    )


@definition
def resolutions(prediction: Answers) -> Row[Row[int]]:
    """Every way to decide the prediction. What is picked for an unanswered item is ignored."""
    choices = sequences(prediction.size, prediction[0].universe)
    return row_of(choice for choice in choices if resolves(prediction, choice))


@definition
def correct_choices(reference: Answers, prediction: Answers, choice: Row[int]) -> int:
    """Count the true positives of one resolution."""
    return sum(
        prediction[item].is_inhabited and reference[item].has(choice[item])
        for item in range(prediction.size)
    )


@definition
@dataclass(frozen=True)
class Point:
    """A point of the measure space of precision and recall."""

    precision: Fraction
    recall: Fraction


@definition
def performance(reference: Answers, prediction: Answers, choice: Row[int]) -> Point:
    """Score one resolution. Each side must answer an item, or a ratio has no value."""
    correct = correct_choices(reference, prediction, choice)
    return Point(Fraction(correct, answered(prediction)), Fraction(correct, answered(reference)))


@definition
def potential_performance_space(
    reference: Answers,
    prediction: Answers,
    *,
    dependency: Callable[[Row[int]], bool] = lambda _: True,
) -> Row[Point]:
    """The scores of all the resolutions that a dependency between decisions allows.

    Source: Paroubek and Tannier, section 3.2.

    >>> from roughcut_spec import row_of
    >>> gold = row_of([Subset.of({0}, universe=2), Subset.of({1}, universe=2)])
    >>> guess = row_of([Subset.of({0, 1}, universe=2), Subset.of({1}, universe=2)])
    >>> [str(point.precision) for point in potential_performance_space(gold, guess)]
    ['1', '1/2']
    """
    allowed = (choice for choice in resolutions(prediction) if dependency(choice))
    return row_of(performance(reference, prediction, choice) for choice in allowed)


@definition
def certainly_correct(reference: Answers, prediction: Answers) -> Subset:
    """The lower approximation of the true positives: answered items with no wrong alternative."""
    return Subset.where(
        prediction.size,
        lambda item: prediction[item].is_inhabited and prediction[item] <= reference[item],
    )


@definition
def possibly_correct(reference: Answers, prediction: Answers) -> Subset:
    """The upper approximation of the true positives: items with an acceptable alternative."""
    return Subset.where(
        prediction.size, lambda item: (prediction[item] & reference[item]).is_inhabited
    )


@definition
def alpha_of_true_positives(reference: Answers, prediction: Answers) -> Fraction | None:
    """Equation 9. None when no alternative is acceptable.

    >>> from roughcut_spec import row_of
    >>> gold = row_of([Subset.of({0}, universe=2), Subset.of({1}, universe=2)])
    >>> guess = row_of([Subset.of({0, 1}, universe=2), Subset.of({1}, universe=2)])
    >>> alpha_of_true_positives(gold, guess)
    Fraction(1, 2)
    """
    return share(
        certainly_correct(reference, prediction).size, possibly_correct(reference, prediction).size
    )
