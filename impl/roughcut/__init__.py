"""Measures for segmentations and annotations, as the papers define them."""

from .errors import InputError
from .labelling import best_labelling, labelling_error, min_labelling_error
from .matching import minerrc_matching
from .ordered import minerrc_ordered
from .residual import minerr, minerrc
from .segmentation import Segmentation

__all__ = [
    "InputError",
    "Segmentation",
    "best_labelling",
    "labelling_error",
    "min_labelling_error",
    "minerr",
    "minerrc",
    "minerrc_matching",
    "minerrc_ordered",
]
