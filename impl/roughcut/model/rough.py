"""Counts against a rough reference: sure relations are its lower approximation, and sure and
possible ones together are its upper approximation."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple, Self

from ..measures.sets import ratio
from ..scoring.counts import RATIOS, Counts, Layer, flattened, nested, number


class RoughCounts(NamedTuple):
    tp: int
    """Predictions that match a sure relation."""

    fp: int
    """Predictions that match neither a sure relation nor a possible one."""

    fn: int
    """Sure relations that were missed."""

    accepted: int
    """Predictions that match a relation that is only possible."""

    possible: int
    """Relations that are only possible, whether predicted or not."""

    @property
    def lower(self) -> Counts:
        """Against the sure relations alone."""
        return Counts(self.tp, self.fp + self.accepted, self.fn)

    @property
    def upper(self) -> Counts:
        """Against the sure and the possible relations alike."""
        return Counts(self.tp + self.accepted, self.fp, self.fn + self.possible - self.accepted)

    @property
    def precision(self) -> Fraction | None:
        return self.upper.precision

    @property
    def recall(self) -> Fraction | None:
        return self.lower.recall

    @property
    def f1(self) -> Fraction | None:
        precision, recall = self.precision, self.recall
        if precision and recall:
            return 2 * precision * recall / (precision + recall)
        return Fraction(0) if 0 in (precision, recall) else None

    @property
    def jaccard(self) -> Fraction | None:
        """Against the sure relations and those possible ones that were predicted."""
        return ratio(self.tp + self.accepted, self.tp + self.accepted + self.fp + self.fn)

    @property
    def aer(self) -> Fraction | None:
        """The alignment error rate."""
        return ratio(self.fp + self.fn, 2 * self.tp + self.accepted + self.fp + self.fn)

    @property
    def alpha(self) -> Fraction | None:
        """Equation 7 on the reference: the sure relations over the sure and the possible."""
        return ratio(self.tp + self.fn, self.tp + self.fn + self.possible)

    def to_dict(self) -> dict[str, Any]:
        names = (*RATIOS, "jaccard", "aer", "alpha")
        return self._asdict() | {name: number(getattr(self, name)) for name in names}


@dataclass
class RoughLayer(Layer):
    """Its figures are in `rough_counts`. Those in `counts` leave out the accepted predictions."""

    accepted: Counter[str] = field(default_factory=Counter)
    possible: Counter[str] = field(default_factory=Counter)

    @property
    def rough_counts(self) -> RoughCounts:
        return RoughCounts(*(counter.total() for counter in self._counters))

    @property
    def _counters(self) -> list[Counter[str]]:
        return [getattr(self, name) for name in RoughCounts._fields]

    def __add__(self, other: Layer) -> "RoughLayer":
        plain = Layer.__add__(self, other)
        rough = other if isinstance(other, RoughLayer) else RoughLayer()
        return RoughLayer(
            **vars(plain),
            accepted=self.accepted + rough.accepted,
            possible=self.possible + rough.possible,
        )

    __radd__ = __add__

    def to_dict(self) -> dict[str, Any]:
        by_label = {
            label: RoughCounts(*(counter[label] for counter in self._counters))
            for label in sorted(self.tp + self.fp + self.fn + self.possible)
        }
        macro: dict[str, Any] = {"left_out": {}}
        for name in RATIOS:
            ratios = (getattr(counts, name) for counts in by_label.values())
            values = [each for each in ratios if each is not None]
            macro[name] = number(Fraction(sum(values), len(values)) if values else None)
            macro["left_out"][name] = len(by_label) - len(values)
        return self.rough_counts.to_dict() | {
            "macro": macro,
            "types": {label: counts.to_dict() for label, counts in by_label.items()},
            "confusions": nested(self.confusions),
        }

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> Self:
        tp, fp, fn, accepted, possible = (
            Counter({label: counts[name] for label, counts in saved["types"].items()})
            for name in RoughCounts._fields
        )
        return cls(tp, fp, fn, flattened(saved["confusions"]), None, accepted, possible)


def layer_from_dict(saved: Mapping[str, Any]) -> Layer:
    """A layer of either kind, from its JSON."""
    return (RoughLayer if "possible" in saved else Layer).from_dict(saved)
