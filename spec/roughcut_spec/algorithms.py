"""Algorithms 1 to 3 of Guilluy et al., line by line as printed, faults included."""

from collections.abc import Iterable

from .definitions import definition
from .residual import residual_difference
from .runs import Cost, Run, recurse_on_runs
from .segmentation import Segment, Segmentation, require_same_sentence
from .vocabulary import (
    fold,
    indices,
    row_of,
)


@definition
def algorithm_1(reference: Segmentation, prediction: Segmentation) -> int:
    """Algorithm 1. Its "A_2" is read as A.

    >>> algorithm_1(Segmentation([0, 1, 2, 10]), Segmentation([0, 8, 9, 10]))
    2
    """
    require_same_sentence(reference, prediction)
    result = 0
    for guess in prediction.segments:
        error = reference.length
        for gold in reference.segments:
            error = min(error, residual_difference(gold, guess))
        result += error
    return result


@definition
def algorithm_2(reference: Segmentation, prediction: Segmentation) -> int:
    """Algorithm 2. It does not compute MINERRC: see `algorithm-2-is-definition-7`.

    Reading: `size` counts segments, `range` is half-open, `+` merges two segments, and n + 1 is
    the length of the whole sentence in every recursive call.

    >>> algorithm_2(Segmentation([0, 1, 3]), Segmentation([0, 3]))
    2
    """
    require_same_sentence(reference, prediction)
    return algorithm_2_on(Run(reference.cuts), Run(prediction.cuts), reference.length)


@definition
def algorithm_2_on(golds: Run, guesses: Run, tokens: int) -> int:
    """The lines of Algorithm 2, with each `for` loop written as a fold."""

    def lines(recurse: Cost, a: Run, b: Run) -> int:
        if a.size == b.size:  # Basic association no. 1
            return basic_association(a.segments, b.segments)
        if a.is_empty or b.is_empty:  # Basic association no. 2
            return 0
        if a.size > b.size:
            return recursive_case_1(recurse, a, b)
        return recursive_case_2(recurse, a, b)

    def recursive_case_1(recurse: Cost, a: Run, b: Run) -> int:
        median = b.median
        b_left, b_right = b.before(median), b.after(median)

        def for_i(result: int, i: int) -> int:
            median_difference = residual_difference(a[median + i], b[median])
            a_left, a_right = a.before(median + i), a.after(median + i)
            sides = recurse(a_left, b_left) + recurse(a_right, b_right)
            return min(sides + median_difference, result)

        return fold(indices(a.size - b.size), tokens, for_i)

    def recursive_case_2(recurse: Cost, a: Run, b: Run) -> int:
        def for_i(result: int, i: int) -> int:
            b_left, b_right = b.before(i), b.after(i + 1)

            def for_k(result: int, k: int) -> int:
                pair_difference = residual_difference(b[i] + b[i + 1], a[k])
                a_left, a_right = a.before(k), a.after(k)
                sides = recurse(b_left, a_left) + recurse(b_right, a_right)
                return min(sides + pair_difference, result)

            return fold(indices(a.size), result, for_k)

        return fold(indices(b.size - 2), tokens, for_i)

    return recurse_on_runs(lines, golds, guesses)


@definition
def basic_association(golds: Iterable[Segment], guesses: Iterable[Segment]) -> int:
    """Algorithm 3: pair equally many segments in order, and add up their residual differences.

    >>> basic_association(Segmentation([0, 1, 5]).segments, Segmentation([0, 4, 5]).segments)
    3
    """
    a, b = row_of(golds), row_of(guesses)
    if a.size != b.size:
        raise ValueError(f"cannot pair {a.size} reference segments with {b.size} predicted ones")
    difference = 0
    for index in range(a.size):
        difference += residual_difference(a[index], b[index])
    return difference
