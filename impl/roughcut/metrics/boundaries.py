"""Pk, WindowDiff, and F1 on boundaries and on segments, for those who ask for them."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

from ..core.counts import f_score, ratio
from ..core.errors import InputError
from ..core.items import Item
from ..core.sections import Section
from ..core.shapes import Count
from ..core.spelling import spelt
from ..sweeps import boundary_sweep, segment_sweep, window_sweep
from .metric import Metric, Setup


@dataclass
class BoundaryScores(Section):
    """Counts are summed over items before they are divided. No window crosses two items."""

    derived = ("pk", "window_diff", "boundary_f1", "segment_f1")

    window: Count | None
    """None if no window was asked for, and then none is counted."""

    tolerance: Count
    windows: Count
    pk_errors: Count
    window_diff_errors: Count
    reference_boundaries: Count
    predicted_boundaries: Count
    matched_boundaries: Count
    reference_segments: Count
    predicted_segments: Count
    matched_segments: Count

    def __add__(self, other: Self) -> Self:
        """Only reports with one signature add up, and that names both settings."""
        return replace(super().__add__(other), window=self.window, tolerance=self.tolerance)

    @property
    def pk(self) -> Fraction | None:
        return ratio(self.pk_errors, self.windows)

    @property
    def window_diff(self) -> Fraction | None:
        return ratio(self.window_diff_errors, self.windows)

    @property
    def boundary_f1(self) -> Fraction | None:
        return f_score(
            self.matched_boundaries, self.reference_boundaries, self.predicted_boundaries
        )

    @property
    def segment_f1(self) -> Fraction | None:
        return f_score(self.matched_segments, self.reference_segments, self.predicted_segments)


class BoundaryMetric(Metric):
    section = BoundaryScores
    total: BoundaryScores

    def __init__(self, setup: Setup) -> None:
        options = setup.options
        if "segments" not in setup.dataset.views:
            flag = spelt(min(options.given & {"window", "boundary_tolerance"}))
            raise InputError(f"{flag} needs segments, and this input has no spans to make them")
        window = None if options.window is None else int(options.window)
        self.total = BoundaryScores(window, int(options.boundary_tolerance or 0), *[0] * 9)

    def add(self, item: Item) -> None:
        if not item.size:
            return
        (gold, _), (guess, _) = item.segments()
        scores = self.total
        if scores.window is not None:
            one_sided, unequal = window_sweep(gold, guess, scores.window)
            scores.windows += max(item.size - scores.window, 0)
            scores.pk_errors += one_sided
            scores.window_diff_errors += unequal
        scores.reference_boundaries += len(gold) - 2
        scores.predicted_boundaries += len(guess) - 2
        scores.matched_boundaries += boundary_sweep(gold, guess, scores.tolerance)
        scores.reference_segments += len(gold) - 1
        scores.predicted_segments += len(guess) - 1
        scores.matched_segments += segment_sweep(gold, guess)
