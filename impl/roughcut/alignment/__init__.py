"""Different segmentations of nearly the same text (Paroubek and Tannier, equation 3)."""

from .aligner import Link
from .aligning import TokenAlignment, align
from .similarity import Similarity, spelling_similarity

__all__ = ["Link", "Similarity", "TokenAlignment", "align", "spelling_similarity"]
