"""Pk and WindowDiff, which slide a window along the sentence.

A window of `k` spans the k gaps between a token and the one k further on. A sentence of N tokens
has N - k windows, and the measures are None when it has none.
"""

from collections.abc import Callable
from fractions import Fraction

from .definitions import definition
from .ratios import share
from .segmentation import Segmentation, require_same_sentence


@definition
def cuts_in_window(segmentation: Segmentation, start: int, k: int) -> int:
    """Count the cuts between the tokens `start` and `start + k`.

    >>> cuts_in_window(Segmentation([0, 1, 2, 5]), 0, 2)
    2
    """
    return segmentation.segment_of[start + k] - segmentation.segment_of[start]


def _wrong_windows(
    reference: Segmentation, prediction: Segmentation, k: int, is_wrong: Callable[[int, int], bool]
) -> int:
    require_same_sentence(reference, prediction)
    if k < 1:
        raise ValueError(f"k is {k}, but a window spans at least 1 gap")
    return sum(
        is_wrong(cuts_in_window(reference, start, k), cuts_in_window(prediction, start, k))
        for start in range(reference.length)
        if start + k < reference.length
    )


@definition
def pk_errors(reference: Segmentation, prediction: Segmentation, *, k: int) -> int:
    """Count the windows whose two ends share a segment on one side only.

    >>> pk_errors(Segmentation([0, 1, 5]), Segmentation([0, 1, 2, 5]), k=2)
    1
    """
    return _wrong_windows(reference, prediction, k, lambda gold, guess: (gold == 0) != (guess == 0))


@definition
def window_diff_errors(reference: Segmentation, prediction: Segmentation, *, k: int) -> int:
    """Count the windows in which the two sides have different numbers of cuts.

    >>> window_diff_errors(Segmentation([0, 1, 5]), Segmentation([0, 1, 2, 5]), k=2)
    2
    """
    return _wrong_windows(reference, prediction, k, lambda gold, guess: gold != guess)


@definition
def pk(reference: Segmentation, prediction: Segmentation, *, k: int) -> Fraction | None:
    """Pk: the share of windows whose two ends share a segment on one side only.

    Source: Beeferman, Berger and Lafferty, as nltk computes it.

    >>> pk(Segmentation([0, 1, 5]), Segmentation([0, 1, 2, 5]), k=2)
    Fraction(1, 3)
    >>> pk(Segmentation([0, 2]), Segmentation([0, 2]), k=2) is None
    True
    """
    return share(pk_errors(reference, prediction, k=k), max(reference.length - k, 0))


@definition
def window_diff(reference: Segmentation, prediction: Segmentation, *, k: int) -> Fraction | None:
    """WindowDiff: the share of windows in which the two sides have different numbers of cuts.

    Source: Pevzner and Hearst, "A Critique and Improvement of an Evaluation Metric for Text
    Segmentation".

    >>> window_diff(Segmentation([0, 1, 5]), Segmentation([0, 1, 2, 5]), k=2)
    Fraction(2, 3)
    """
    return share(window_diff_errors(reference, prediction, k=k), max(reference.length - k, 0))
