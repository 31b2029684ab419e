"""Equations 4 to 6 of Paroubek and Tannier, on sets of annotations, in linear time.

The paper's R is `reference`, its H is `prediction` and its X is `universe`. A ratio with nothing
to divide by is None.
"""

from collections.abc import Hashable, Set
from fractions import Fraction

from ..core.arguments import described, require_set, require_within
from ..core.counts import f_score, ratio
from ..core.errors import InputError


def accuracy(
    reference: Set[Hashable], prediction: Set[Hashable], *, universe: Set[Hashable]
) -> Fraction | None:
    """Equation 4's a: the share of the universe that is in both sets or in neither.

    >>> accuracy({0, 1}, {1, 2}, universe={0, 1, 2, 3, 4})
    Fraction(3, 5)
    """
    wrong = error_rate(reference, prediction, universe=universe)
    return None if wrong is None else 1 - wrong


def error_rate(
    reference: Set[Hashable], prediction: Set[Hashable], *, universe: Set[Hashable]
) -> Fraction | None:
    """Equation 4's e: the share of the universe that is in one set only.

    >>> error_rate({0, 1}, {1, 2}, universe={0, 1, 2, 3, 4})
    Fraction(2, 5)
    """
    correct = _true_positives(reference, prediction)
    require_set("universe", universe)
    require_within("reference", reference, universe, outside="not in the universe")
    require_within("prediction", prediction, universe, outside="not in the universe")
    return ratio(len(reference) + len(prediction) - 2 * correct, len(universe))


def jaccard(reference: Set[Hashable], prediction: Set[Hashable]) -> Fraction | None:
    """Equation 5: the intersection over the union.

    >>> jaccard({0, 1}, {1, 2})
    Fraction(1, 3)
    """
    correct = _true_positives(reference, prediction)
    return ratio(correct, len(reference) + len(prediction) - correct)


def precision(reference: Set[Hashable], prediction: Set[Hashable]) -> Fraction | None:
    """Equation 6's p: the share of the prediction that is in the reference.

    >>> precision({0}, {0, 1})
    Fraction(1, 2)
    """
    return ratio(_true_positives(reference, prediction), len(prediction))


def recall(reference: Set[Hashable], prediction: Set[Hashable]) -> Fraction | None:
    """Equation 6's r: the share of the reference that is in the prediction.

    >>> recall({0}, {0, 1})
    Fraction(1, 1)
    """
    return ratio(_true_positives(reference, prediction), len(reference))


def f_measure(
    reference: Set[Hashable], prediction: Set[Hashable], *, weight: Fraction
) -> Fraction | None:
    """Equation 6's f, where `weight` is its α, the weight of precision.

    The equation divides by precision and by recall, so without a true positive this is None.

    >>> f_measure({0}, {0, 1}, weight=Fraction(1, 5))
    Fraction(5, 6)
    """
    correct = _true_positives(reference, prediction)
    # The float 0.2 is not 1/5, and the result would look exact without being so.
    if not isinstance(weight, Fraction) or not 0 < weight < 1:
        raise InputError(
            "weight must be a Fraction strictly between 0 and 1, such as Fraction(1, 5), "
            f"but is {described(weight)}"
        )
    if correct == 0:
        return None
    return correct / (weight * len(prediction) + (1 - weight) * len(reference))


def f1(reference: Set[Hashable], prediction: Set[Hashable]) -> Fraction | None:
    """2TP / (2TP + FP + FN), which extends equation 6 to the case of no true positive.

    >>> f1({0}, {0, 1}), f1({0}, {1})
    (Fraction(2, 3), Fraction(0, 1))
    """
    return f_score(_true_positives(reference, prediction), len(reference), len(prediction))


def _true_positives(reference: Set[Hashable], prediction: Set[Hashable]) -> int:
    """Check both arguments, and count what they share."""
    require_set("reference", reference)
    require_set("prediction", prediction)
    return len(reference & prediction)
