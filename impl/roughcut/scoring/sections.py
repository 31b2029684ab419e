"""The parts of a report on spans and labels. Each adds up over shards."""

from collections import Counter
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from ..measures.sets import ratio
from .counts import Layer, flattened, nested, number
from .relabelling import OUTSIDE


@dataclass
class SegmentationErrors:
    """In units, summed over passages."""

    minerr: int = 0
    minerr_reversed: int = 0
    minerrc: int = 0
    minerrc_ordered: int | None = 0
    """None if a passage was past its size limit."""

    def __add__(self, other: Self) -> "SegmentationErrors":
        mine, theirs = self.minerrc_ordered, other.minerrc_ordered
        return SegmentationErrors(
            self.minerr + other.minerr,
            self.minerr_reversed + other.minerr_reversed,
            self.minerrc + other.minerrc,
            None if mine is None or theirs is None else mine + theirs,
        )

    def to_dict(self) -> dict[str, int | None]:
        return asdict(self)

    @classmethod
    def from_dict(cls, saved: Any) -> Self:
        return cls(*(saved[name] for name in asdict(cls())))


@dataclass
class LabelErrors:
    """Wrongly labelled units."""

    total: int = 0
    segmentation: int = 0
    """Those that no labelling of the predicted segments could avoid: MinLabErr."""

    @property
    def labelling(self) -> int:
        return self.total - self.segmentation

    def __add__(self, other: Self) -> "LabelErrors":
        return LabelErrors(self.total + other.total, self.segmentation + other.segmentation)

    def to_dict(self) -> dict[str, int]:
        return asdict(self) | {"labelling": self.labelling}

    @classmethod
    def from_dict(cls, saved: Any) -> Self:
        return cls(saved["total"], saved["segmentation"])


@dataclass
class TagAccuracy:
    """Whole tags as they were written, before any repair."""

    correct: int = 0
    total: int = 0

    def __add__(self, other: Self) -> "TagAccuracy":
        return TagAccuracy(self.correct + other.correct, self.total + other.total)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"accuracy": number(ratio(self.correct, self.total))}

    @classmethod
    def from_dict(cls, saved: Any) -> Self:
        return cls(saved["correct"], saved["total"])


@dataclass
class Repairs:
    """The spans that their scheme does not allow."""

    policy: str
    reference: int = 0
    prediction: int = 0

    def __add__(self, other: Self) -> "Repairs":
        return Repairs(
            self.policy, self.reference + other.reference, self.prediction + other.prediction
        )

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_dict(cls, saved: Any) -> Self:
        return cls(saved["policy"], saved["reference"], saved["prediction"])


@dataclass
class Confusion:
    """Units, by the reference's label and the prediction's."""

    units: Counter[tuple[str, str]] = field(default_factory=Counter)

    def as_layer(self) -> Layer:
        """Unit by unit, with `O` as the negative class."""
        layer = Layer()
        for (gold, guess), count in (+self.units).items():
            if gold != guess:
                layer.fn[gold] += count
                layer.fp[guess] += count
                if OUTSIDE not in (gold, guess):
                    layer.confusions[gold, guess] += count
            elif gold != OUTSIDE:
                layer.tp[gold] += count
        del layer.fn[OUTSIDE], layer.fp[OUTSIDE]
        return layer

    def __add__(self, other: Self) -> "Confusion":
        return Confusion(self.units + other.units)

    def to_dict(self) -> dict[str, dict[str, int]]:
        return nested(self.units)

    @classmethod
    def from_dict(cls, saved: Any) -> Self:
        return cls(flattened(saved))
