"""What matched in one layer of annotation, by label."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from fractions import Fraction
from typing import Any, Self, TypeAlias

from msgspec import Struct

from .counts import RATIOS, Counts, RoughCounts, number, ratio
from .sections import Section
from .shapes import Count, shaped

Matrix: TypeAlias = dict[str, dict[str, Count]]
"""By the reference's label and then the prediction's, without zeros."""


class _SavedType(Struct):
    tp: Count
    fp: Count
    fn: Count
    accepted: Count = 0
    possible: Count = 0


class _SavedLayer(Struct):
    types: dict[str, _SavedType]
    confusions: Matrix
    tn: Count | None = None


@dataclass
class Layer(Section):
    tp: Counter[str] = field(default_factory=Counter)
    fp: Counter[str] = field(default_factory=Counter)
    fn: Counter[str] = field(default_factory=Counter)
    confusions: Counter[tuple[str, str]] = field(default_factory=Counter)
    """Of the false ones, pairs in the same place: by the reference's label and the prediction's."""

    tn: int | None = None
    """None unless there is a universe."""

    @property
    def counts(self) -> Counts:
        return Counts(self.tp.total(), self.fp.total(), self.fn.total())

    @property
    def by_label(self) -> dict[str, Counts]:
        labels = sorted(self.tp + self.fp + self.fn)
        return {label: Counts(self.tp[label], self.fp[label], self.fn[label]) for label in labels}

    def to_dict(self) -> dict[str, Any]:
        counts = self.counts
        scores = counts.to_dict() | {"jaccard": number(counts.jaccard)}
        if self.tn is not None:
            universe = sum(counts) + self.tn
            scores["tn"] = self.tn
            scores["accuracy"] = number(ratio(counts.tp + self.tn, universe))
            scores["error"] = number(ratio(counts.fp + counts.fn, universe))
        return scores | self._listed(self.by_label)

    @classmethod
    def from_dict(cls, saved: Any) -> Self:
        layer = shaped(saved, _SavedLayer)
        counters: Any = {
            each.name: Counter(
                {label: getattr(own, each.name) for label, own in layer.types.items()}
            )
            for each in fields(cls)
            if each.name in RoughCounts._fields
        }
        return cls(**counters, confusions=as_pairs(layer.confusions), tn=layer.tn)

    def _listed(self, by_label: Mapping[str, Counts | RoughCounts]) -> dict[str, Any]:
        support = {label: counts.tp + counts.fn for label, counts in by_label.items()}
        return {
            "support": sum(support.values()),
            "macro": _average(by_label, dict.fromkeys(by_label, 1)),
            "weighted": _average(by_label, support),
            "types": {
                label: counts.to_dict() | {"support": support[label]}
                for label, counts in by_label.items()
            },
            "confusions": as_matrix(self.confusions),
        }


@dataclass
class RoughLayer(Layer):
    """Its scores are in `rough_counts`. Those in `counts` leave out the accepted predictions."""

    accepted: Counter[str] = field(default_factory=Counter)
    possible: Counter[str] = field(default_factory=Counter)

    @property
    def rough_counts(self) -> RoughCounts:
        return RoughCounts(*(getattr(self, name).total() for name in RoughCounts._fields))

    def __add__(self, other: Layer) -> Self:
        """In another shard the reference may have had nothing that is only possible."""
        return super().__add__(type(self)(**vars(other)))

    __radd__ = __add__

    def to_dict(self) -> dict[str, Any]:
        by_label = {
            label: RoughCounts(*(getattr(self, name)[label] for name in RoughCounts._fields))
            for label in sorted(self.tp + self.fp + self.fn + self.possible)
        }
        return self.rough_counts.to_dict() | self._listed(by_label)


def _average(
    by_label: Mapping[str, Counts | RoughCounts], weights: Mapping[str, int]
) -> dict[str, Any]:
    """An undefined ratio counts as 0, or never predicting a type would raise the precision."""
    means, undefined, whole = {}, {}, sum(weights.values())
    for name in RATIOS:
        ratios = [(getattr(by_label[label], name), weight) for label, weight in weights.items()]
        total = Fraction(sum((value or 0) * weight for value, weight in ratios))
        means[name] = number(total / whole if whole else None)
        undefined[name] = sum(value is None and weight > 0 for value, weight in ratios)
    return means | {"left_out": undefined}


def as_matrix(pairs: Mapping[tuple[str, str], int]) -> Matrix:
    rows: Matrix = {}
    for (row, column), count in sorted(pairs.items()):
        if count:
            rows.setdefault(row, {})[column] = count
    return rows


def as_pairs(rows: Matrix) -> Counter[tuple[str, str]]:
    return Counter({(row, column): rows[row][column] for row in rows for column in rows[row]})
