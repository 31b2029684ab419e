"""Measures for segmentations and annotations, as the papers define them."""

from importlib import import_module
from typing import TYPE_CHECKING

from .core.errors import InputError

if TYPE_CHECKING:
    from .alignment import align
    from .core.constraints import excludes, implies, same_label
    from .core.warnings import ScoringWarning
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
    from .scoring.api import compare, score
    from .scoring.comparison import Comparison
    from .scoring.report import Report
    from .scoring.trainer import compute_metrics

# Each is loaded at its first use, so that a program pays only for what it calls.
_HOMES = {
    ".alignment": ["align"],
    ".core.constraints": ["excludes", "implies", "same_label"],
    ".core.warnings": ["ScoringWarning"],
    ".measures.ambiguity": ["ScoreRange", "decision", "precision_range"],
    ".measures.approximation": [
        "Approximation",
        "approximate",
        "degree_of_dependency",
        "positive_region",
    ],
    ".measures.boundaries": ["boundary_f1", "pk", "segment_f1", "window_diff"],
    ".measures.information_systems": ["indiscernibility"],
    ".measures.labelling": ["best_labelling", "labelling_error", "min_labelling_error"],
    ".measures.matching": ["minerrc_matching"],
    ".measures.ordered": ["minerrc_ordered"],
    ".measures.residual": ["minerr", "minerrc"],
    ".measures.segmentation": ["Segmentation"],
    ".measures.sets": [
        "accuracy",
        "error_rate",
        "f1",
        "f_measure",
        "jaccard",
        "precision",
        "recall",
    ],
    ".scoring.api": ["compare", "score"],
    ".scoring.comparison": ["Comparison"],
    ".scoring.report": ["Report"],
    ".scoring.trainer": ["compute_metrics"],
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
        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(import_module(home, __name__), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
