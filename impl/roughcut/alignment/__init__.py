"""Different segmentations of nearly the same text (Paroubek and Tannier, equation 3)."""

from .aligning import TokenAlignment, align
from .programme import Link
from .similarity import Similarity, spelling_similarity

__all__ = ["Link", "Similarity", "TokenAlignment", "align", "spelling_similarity"]
