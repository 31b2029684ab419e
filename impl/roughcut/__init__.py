"""Measures for segmentations and annotations, as the papers define them."""

from importlib import import_module
from typing import TYPE_CHECKING

from .core.errors import InputError as InputError

if TYPE_CHECKING:
    from .alignment import align as align
    from .core.constraints import excludes as excludes
    from .core.constraints import implies as implies
    from .core.constraints import same_label as same_label
    from .core.warnings import ScoringWarning as ScoringWarning
    from .measures.ambiguity import ScoreRange as ScoreRange
    from .measures.ambiguity import decision as decision
    from .measures.ambiguity import precision_range as precision_range
    from .measures.approximation import Approximation as Approximation
    from .measures.approximation import approximate as approximate
    from .measures.approximation import degree_of_dependency as degree_of_dependency
    from .measures.approximation import positive_region as positive_region
    from .measures.boundaries import boundary_f1 as boundary_f1
    from .measures.boundaries import pk as pk
    from .measures.boundaries import segment_f1 as segment_f1
    from .measures.boundaries import window_diff as window_diff
    from .measures.information_systems import indiscernibility as indiscernibility
    from .measures.labelling import best_labelling as best_labelling
    from .measures.labelling import labelling_error as labelling_error
    from .measures.labelling import min_labelling_error as min_labelling_error
    from .measures.ordered import minerrc_ordered as minerrc_ordered
    from .measures.residual import minerr as minerr
    from .measures.residual import minerrc as minerrc
    from .measures.residual import minerrc_matching as minerrc_matching
    from .measures.segmentation import Segmentation as Segmentation
    from .measures.sets import accuracy as accuracy
    from .measures.sets import error_rate as error_rate
    from .measures.sets import f1 as f1
    from .measures.sets import f_measure as f_measure
    from .measures.sets import jaccard as jaccard
    from .measures.sets import precision as precision
    from .measures.sets import recall as recall
    from .scoring.api import compare as compare
    from .scoring.api import score as score
    from .scoring.comparison import Comparison as Comparison
    from .scoring.report import Report as Report
    from .scoring.trainer import compute_metrics as compute_metrics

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
    ".measures.ordered": ["minerrc_ordered"],
    ".measures.residual": ["minerr", "minerrc", "minerrc_matching"],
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

if not TYPE_CHECKING:  # Else a type checker would accept any misspelt name.
    __all__ = sorted(["InputError", *(name for names in _HOMES.values() for name in names)])

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(import_module(home, __name__), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
