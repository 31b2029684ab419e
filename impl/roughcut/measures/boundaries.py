"""The measures that text segmentation usually reports: Pk, WindowDiff, and two F1s."""

from fractions import Fraction

from ..core.counts import f_score, f_terms
from ..core.option_values import count, positive
from ..sweeps import boundary_sweep, segment_sweep, window_sweep
from .pair import fastest_pair
from .segmentation import SegmentationLike


def pk(reference: SegmentationLike, prediction: SegmentationLike, *, k: int) -> Fraction | None:
    """Pk: the share of windows whose two ends share a segment on one side only.

    A window spans `k` neighbouring gaps between tokens, so N tokens have N - k windows. With none,
    the result is None. Lower is better.

    >>> pk([0, 1, 5], [0, 1, 2, 5], k=2)
    Fraction(1, 3)
    """
    return _window_shares(reference, prediction, k)[0]


def window_diff(
    reference: SegmentationLike, prediction: SegmentationLike, *, k: int
) -> Fraction | None:
    """WindowDiff: the share of windows in which the two sides have different numbers of cuts.

    The windows are those of `pk`. Lower is better.

    >>> window_diff([0, 1, 5], [0, 1, 2, 5], k=2)
    Fraction(2, 3)
    """
    return _window_shares(reference, prediction, k)[1]


def boundary_f1(
    reference: SegmentationLike, prediction: SegmentationLike, *, tolerance: int = 0
) -> Fraction | None:
    """F1 on the cuts between tokens, matched one to one when at most `tolerance` tokens apart.

    The matching is a largest one. The result is None when neither side has such a cut.

    >>> boundary_f1([0, 2, 5], [0, 1, 3, 5]), boundary_f1([0, 2, 5], [0, 1, 3, 5], tolerance=1)
    (Fraction(0, 1), Fraction(2, 3))
    """
    tolerance = count("tolerance", tolerance)
    pair = fastest_pair(reference, prediction)
    matched = pair.sweep(boundary_sweep, min(tolerance, pair.tokens))  # So that it fits 64 bits.
    return f_score(matched, len(pair.reference) - 2, len(pair.prediction) - 2)


def segment_f1(reference: SegmentationLike, prediction: SegmentationLike) -> Fraction:
    """F1 on segments, which match when they have the same start and the same end.

    >>> segment_f1([0, 1, 2, 5], [0, 1, 5])
    Fraction(2, 5)
    """
    pair = fastest_pair(reference, prediction)
    matched = pair.sweep(segment_sweep)
    return Fraction(*f_terms(matched, len(pair.reference) - 1, len(pair.prediction) - 1))


def _window_shares(
    reference: SegmentationLike, prediction: SegmentationLike, k: int
) -> list[Fraction | None]:
    k = positive("k", k)
    pair = fastest_pair(reference, prediction)
    if k >= pair.tokens:
        return [None, None]
    return [Fraction(wrong, pair.tokens - k) for wrong in pair.sweep(window_sweep, k)]
