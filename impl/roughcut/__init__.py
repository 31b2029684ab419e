"""Measures for segmentations and annotations, as the papers define them."""

from importlib import import_module
from typing import TYPE_CHECKING

from .core.errors import InputError
from .measures.ambiguity import ScoreRange, decision, precision_range
from .measures.approximation import (
    Approximation,
    approximate,
    degree_of_dependency,
    positive_region,
)
from .measures.boundaries import boundary_f1, pk, segment_f1, window_diff
from .measures.information_systems import indiscernibility
from .measures.labelling import best_labelling, labelling_error, min_labelling_error
from .measures.matching import minerrc_matching
from .measures.ordered import minerrc_ordered
from .measures.residual import minerr, minerrc
from .measures.segmentation import Segmentation
from .measures.sets import accuracy, error_rate, f1, f_measure, jaccard, precision, recall

if TYPE_CHECKING:
    from .alignment import align
    from .core.constraints import excludes, implies, same_label
    from .core.warnings import ScoringWarning
    from .scoring.api import compare, score
    from .scoring.comparison import Comparison
    from .scoring.report import Report
    from .scoring.trainer import compute_metrics

# Loaded at first use, so that the measures alone import quickly.
_HOMES = {
    "Comparison": ".scoring.comparison",
    "Report": ".scoring.report",
    "ScoringWarning": ".core.warnings",
    "align": ".alignment",
    "compare": ".scoring.api",
    "compute_metrics": ".scoring.trainer",
    "excludes": ".core.constraints",
    "implies": ".core.constraints",
    "same_label": ".core.constraints",
    "score": ".scoring.api",
}

__all__ = [
    "Approximation",
    "Comparison",
    "InputError",
    "Report",
    "ScoreRange",
    "ScoringWarning",
    "Segmentation",
    "accuracy",
    "align",
    "approximate",
    "best_labelling",
    "boundary_f1",
    "compare",
    "compute_metrics",
    "decision",
    "degree_of_dependency",
    "error_rate",
    "excludes",
    "f1",
    "f_measure",
    "implies",
    "indiscernibility",
    "jaccard",
    "labelling_error",
    "min_labelling_error",
    "minerr",
    "minerrc",
    "minerrc_matching",
    "minerrc_ordered",
    "pk",
    "positive_region",
    "precision",
    "precision_range",
    "recall",
    "same_label",
    "score",
    "segment_f1",
    "window_diff",
]


if not TYPE_CHECKING:  # Else a type checker would accept any misspelt name.

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_HOMES[name], __name__), name)

    def __dir__() -> list[str]:
        return __all__
