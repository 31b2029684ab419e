"""The ways in which a function can take a segmentation."""

from collections.abc import Iterable
from enum import StrEnum
from itertools import pairwise
from typing import Any

from roughcut_spec import Segmentation, row_of

OUTSIDE = "O"
TAG_TYPES = ("X", "Y", OUTSIDE)


class Unchecked(Segmentation):
    """A segmentation that keeps its cuts as they are given, so that shadows stay shadows."""

    def __init__(self, cuts: Iterable[int]) -> None:
        self.cuts = row_of(list(cuts))


class Form(StrEnum):
    """Each comment shows the cuts [0, 2, 3] in that form."""

    CUTS = "cuts"
    LENGTHS = "lengths"  # [2, 1]
    SPANS = "spans"  # [(0, 2), (2, 3)]
    IDS = "ids"  # [0, 0, 1]
    BOUNDARIES = "boundaries"  # [0, 1]: one for each gap between tokens.
    BOUNDARY_STRING = "boundary-string"  # "01"
    STARTS = "starts"  # [1, 0, 1]
    ENDS = "ends"  # [0, 1, 1]
    BI = "bi"  # ["B", "I", "B"]
    BIO = "bio"  # ["B-X", "I-X", "B-X"]
    SEGMENTATION = "segmentation"  # Segmentation([0, 2, 3])

    @property
    def is_per_token(self) -> bool:
        return self not in (Form.CUTS, Form.SEGMENTATION, Form.LENGTHS, Form.SPANS)

    def of(self, cuts: list[int], labels: list[str] | None = None) -> Any:
        """Only BIO tags show the labels."""
        match self:
            case Form.CUTS:
                return list(cuts)
            case Form.SEGMENTATION:
                return Segmentation(cuts) if type(cuts[-1]) is int else Unchecked(cuts)
            case Form.LENGTHS:
                return [end - start for start, end in pairwise(cuts)]
            case Form.SPANS:
                return list(pairwise(cuts))
            case Form.BOUNDARIES:
                return Form.STARTS.of(cuts)[1:]
            case Form.BOUNDARY_STRING:
                return "1".join("0" * (length - 1) for length in Form.LENGTHS.of(cuts))
            case Form.ENDS:
                return [*Form.BOUNDARIES.of(cuts), 1]
        tokens: list[Any] = []
        for index, length in enumerate(Form.LENGTHS.of(cuts)):
            first, later = self._marks(index, labels[index] if labels else TAG_TYPES[0])
            tokens += [first] + [later] * (length - 1)
        return tokens

    def _marks(self, index: int, label: str) -> tuple[object, object]:
        """What stands for a segment's first token, and for each later one."""
        match self:
            case Form.IDS:
                return index, index
            case Form.STARTS:
                return 1, 0
            case Form.BI:
                return "B", "I"
        return (OUTSIDE, OUTSIDE) if label == OUTSIDE else (f"B-{label}", f"I-{label}")
