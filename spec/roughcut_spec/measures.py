"""Measures on sets of annotations (Paroubek and Tannier, section 2).

The paper's R is `reference` and its H is `prediction`. A ratio with nothing to divide by is None.
"""

from fractions import Fraction

from .definitions import definition
from .ratios import share
from .sets import Subset


@definition
def true_positives(reference: Subset, prediction: Subset) -> int:
    return (prediction & reference).size


@definition
def false_positives(reference: Subset, prediction: Subset) -> int:
    return (prediction - reference).size


@definition
def false_negatives(reference: Subset, prediction: Subset) -> int:
    return (reference - prediction).size


@definition
def true_negatives(reference: Subset, prediction: Subset) -> int:
    return (~(prediction | reference)).size


@definition
def accuracy(reference: Subset, prediction: Subset) -> Fraction | None:
    """Equation 4's a. Its union of two numbers is read as a sum.

    >>> accuracy(Subset.of({0, 1}, universe=5), Subset.of({1, 2}, universe=5))
    Fraction(3, 5)
    """
    agreed = true_positives(reference, prediction) + true_negatives(reference, prediction)
    return share(agreed, reference.universe)


@definition
def error(reference: Subset, prediction: Subset) -> Fraction | None:
    """Equation 4's e.

    >>> error(Subset.of({0, 1}, universe=5), Subset.of({1, 2}, universe=5))
    Fraction(2, 5)
    """
    return share(((prediction | reference) - (prediction & reference)).size, reference.universe)


@definition
def jaccard(reference: Subset, prediction: Subset) -> Fraction | None:
    """Equation 5.

    >>> jaccard(Subset.of({0, 1}, universe=5), Subset.of({1, 2}, universe=5))
    Fraction(1, 3)
    """
    return share(true_positives(reference, prediction), (prediction | reference).size)


@definition
def precision(reference: Subset, prediction: Subset) -> Fraction | None:
    """Equation 6's p.

    >>> precision(Subset.of({0}, universe=3), Subset.of({0, 1}, universe=3))
    Fraction(1, 2)
    """
    return share(true_positives(reference, prediction), prediction.size)


@definition
def recall(reference: Subset, prediction: Subset) -> Fraction | None:
    """Equation 6's r.

    >>> recall(Subset.of({0}, universe=3), Subset.of({0, 1}, universe=3))
    Fraction(1, 1)
    """
    return share(true_positives(reference, prediction), reference.size)


@definition
def f_measure(reference: Subset, prediction: Subset, *, weight: Fraction) -> Fraction | None:
    """Equation 6's f, whose α we call `weight`. As printed, it needs a true positive.

    >>> gold, guess = Subset.of({0}, universe=3), Subset.of({0, 1}, universe=3)
    >>> f_measure(gold, guess, weight=Fraction(1, 2))
    Fraction(2, 3)
    """
    p, r = precision(reference, prediction), recall(reference, prediction)
    if p is None or r is None:
        return None
    one, other = share(weight, p), share(1 - weight, r)
    return None if one is None or other is None else share(1, one + other)


@definition
def f_beta(reference: Subset, prediction: Subset, *, beta: Fraction) -> Fraction | None:
    """The usual F-beta, which weighs recall β times as much as precision.

    >>> f_beta(Subset.of({0}, universe=3), Subset.of({0, 1}, universe=3), beta=Fraction(2))
    Fraction(5, 6)
    """
    found = (1 + beta * beta) * true_positives(reference, prediction)
    missed = beta * beta * false_negatives(reference, prediction)
    return share(found, found + missed + false_positives(reference, prediction))


@definition
def f1(reference: Subset, prediction: Subset) -> Fraction | None:
    """2TP / (2TP + FP + FN), which extends equation 6 to the case of no true positive.

    >>> f1(Subset.of({0}, universe=2), Subset.of({1}, universe=2))
    Fraction(0, 1)
    """
    found = 2 * true_positives(reference, prediction)
    wrong = false_positives(reference, prediction) + false_negatives(reference, prediction)
    return share(found, found + wrong)
