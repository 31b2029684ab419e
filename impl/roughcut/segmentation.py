"""The path by which pickles of the first release name the class."""

from .measures.segmentation import Segmentation

__all__ = ["Segmentation"]
