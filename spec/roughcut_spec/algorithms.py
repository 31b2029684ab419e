"""Algorithms 1 to 3 of Guilluy et al., line by line as printed, faults included."""

from collections.abc import Iterable

from .residual import residual_difference
from .runs import Cost, Run, recurse_on_runs
from .segmentation import Segment, Segmentation, require_same_sentence
from .vocabulary import any_of, by_cases, fold, indices, row_of, smaller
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
    return algorithm_2_on(Run(reference.cuts), Run(prediction.cuts), reference.length)


def algorithm_2_on(golds: Run, guesses: Run, tokens: int) -> int:
    """The lines of Algorithm 2, with each `for` loop written as a fold."""

    def lines(recurse: Cost, a: Run, b: Run) -> int:
        return by_cases(  # Basic associations no. 1 and 2, and then the recursive cases.
            (a.size == b.size, lambda: basic_association(a.segments, b.segments)),
            (any_of(a.is_empty, b.is_empty), lambda: 0),
            (a.size > b.size, lambda: recursive_case_1(recurse, a, b)),
            otherwise=lambda: recursive_case_2(recurse, a, b),
        )

    def recursive_case_1(recurse: Cost, a: Run, b: Run) -> int:
        median = b.median
        b_left, b_right = b.before(median), b.after(median)

        def for_i(result: int, i: int) -> int:
            median_difference = residual_difference(a[median + i], b[median])
            a_left, a_right = a.before(median + i), a.after(median + i)
            sides = recurse(a_left, b_left) + recurse(a_right, b_right)
            return smaller(sides + median_difference, result)

        return fold(indices(a.size - b.size), tokens, for_i)

    def recursive_case_2(recurse: Cost, a: Run, b: Run) -> int:
        def for_i(result: int, i: int) -> int:
            b_left, b_right = b.before(i), b.after(i + 1)

            def for_k(result: int, k: int) -> int:
                pair_difference = residual_difference(b[i] + b[i + 1], a[k])
                a_left, a_right = a.before(k), a.after(k)
                sides = recurse(b_left, a_left) + recurse(b_right, a_right)
                return smaller(sides + pair_difference, result)

            return fold(indices(a.size), result, for_k)

        return fold(indices(b.size - 2), tokens, for_i)

    return recurse_on_runs(lines, golds, guesses)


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
