"""Measures for segmentations and annotations, as the papers define them."""

from .ambiguity import ScoreRange, decision, precision_range
from .approximation import Approximation, approximate, indiscernibility
from .errors import InputError
from .labelling import best_labelling, labelling_error, min_labelling_error
from .matching import minerrc_matching
from .measures import accuracy, error_rate, f1, f_measure, jaccard, precision, recall
from .ordered import minerrc_ordered
from .residual import minerr, minerrc
from .segmentation import Segmentation

__all__ = [
    "Approximation",
    "InputError",
    "ScoreRange",
    "Segmentation",
    "accuracy",
    "approximate",
    "best_labelling",
    "decision",
    "error_rate",
    "f1",
    "f_measure",
    "indiscernibility",
    "jaccard",
    "labelling_error",
    "min_labelling_error",
    "minerr",
    "minerrc",
    "minerrc_matching",
    "minerrc_ordered",
    "precision",
    "precision_range",
    "recall",
]
