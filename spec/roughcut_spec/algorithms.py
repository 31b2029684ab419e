"""Algorithms 1 to 3 of Guilluy et al., line by line as printed, faults included."""

from collections.abc import Iterable

from .residual import residual_difference
from .segmentation import Segment, Segmentation, require_same_sentence
from .vocabulary import fold, indices, row_of, smaller
from .vocabulary.requirements import unmet


def algorithm_1(reference: Segmentation, prediction: Segmentation) -> int:
    """Algorithm 1, with each `for` loop written as a fold. Its "A_2" is read as A.

    >>> algorithm_1(Segmentation([0, 1, 2, 10]), Segmentation([0, 8, 9, 10]))
    2
    """
    require_same_sentence(reference, prediction)

    def error_of(guess: Segment) -> int:
        return fold(
            reference.segments,
            reference.length,
            lambda error, gold: smaller(error, residual_difference(gold, guess)),
        )

    return fold(prediction.segments, 0, lambda result, guess: result + error_of(guess))


def algorithm_2(reference: Segmentation, prediction: Segmentation) -> int:
    """Algorithm 2. It does not compute MINERRC: see `algorithm-2-is-definition-7`.

    Reading: `size` counts segments, `range` is half-open, `+` merges two segments, and n + 1 is
    the length of the whole sentence in every recursive call.

    >>> algorithm_2(Segmentation([0, 1, 3]), Segmentation([0, 3]))
    2
    """
    require_same_sentence(reference, prediction)

    def recurse(a: list[Segment], b: list[Segment]) -> int:
        if len(a) == len(b):  # Basic association no. 1
            return basic_association(a, b)
        if len(a) == 0 or len(b) == 0:  # Basic association no. 2
            return 0
        result = reference.length
        if len(a) > len(b):  # Recursive case no. 1
            median = len(b) // 2
            b_left, b_right = b[:median], b[median + 1 :]
            for i in range(len(a) - len(b)):
                median_difference = residual_difference(a[median + i], b[median])
                a_left, a_right = a[: median + i], a[median + i + 1 :]
                sides = recurse(a_left, b_left) + recurse(a_right, b_right)
                result = smaller(sides + median_difference, result)
        if len(a) < len(b):  # Recursive case no. 2
            for i in range(len(b) - 2):
                b_left, b_right = b[:i], b[i + 2 :]
                for k in range(len(a)):
                    pair_difference = residual_difference(b[i] + b[i + 1], a[k])
                    a_left, a_right = a[:k], a[k + 1 :]
                    sides = recurse(b_left, a_left) + recurse(b_right, a_right)
                    result = smaller(sides + pair_difference, result)
        return result

    return recurse(list(reference.segments), list(prediction.segments))


def basic_association(golds: Iterable[Segment], guesses: Iterable[Segment]) -> int:
    """Algorithm 3: pair equally many segments in order, and add up their residual differences.

    >>> basic_association(Segmentation([0, 1, 5]).segments, Segmentation([0, 4, 5]).segments)
    3
    """
    a, b = row_of(golds), row_of(guesses)
    if unmet(a.size == b.size):
        raise ValueError(f"cannot pair {a.size} reference segments with {b.size} predicted ones")
    return fold(
        indices(a.size),
        0,
        lambda difference, index: difference + residual_difference(a[index], b[index]),
    )
