"""Units by their two labels, and the layer that counts unit by unit."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any, Self

from ..core.counts import Counts
from ..core.items import Item
from ..core.layers import Layer, Matrix, as_matrix, as_pairs
from ..core.relabelling import OUTSIDE
from ..core.sections import Section
from ..core.shapes import shaped
from ..measures.pieces import pieces
from .metric import Metric, Setup, layer_totals


@dataclass
class Confusion(Section):
    units: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By the reference's label and the prediction's."""

    def as_layer(self) -> Layer:
        """With `O` as the negative class."""
        layer = Layer()
        for (gold, guess), count in self.units.items():
            if gold != guess:
                layer.fn[gold] += count
                layer.fp[guess] += count
                if OUTSIDE not in (gold, guess):
                    layer.confusions[gold, guess] += count
            elif gold != OUTSIDE:
                layer.tp[gold] += count
        del layer.fn[OUTSIDE], layer.fp[OUTSIDE]
        return layer

    def to_dict(self) -> dict[str, Any]:
        return as_matrix(self.units)

    @classmethod
    def from_dict(cls, saved: Any) -> Self:
        return cls(as_pairs(shaped(saved, Matrix)))


class ConfusionMetric(Metric):
    needs = frozenset({"spans", "labels"})
    section = Confusion
    takes_batches = True

    def __init__(self, setup: Setup) -> None:
        # After alignment, `tokens` is the layer of the tokenisation.
        self._name = "characters" if "alignment" in setup.dataset.views else "tokens"
        self._size = 0
        # Kept apart, so that `totals` takes no longer for the types that came before.
        self._earlier = Counter[tuple[str, str]]()
        self._recent = defaultdict[tuple[str, str], int](int)
        self._earlier_counts = Counts(0, 0, 0)

    def add(self, item: Item) -> None:
        reference, prediction, units = item.reference, item.prediction, self._recent
        self._size += item.size
        if reference.labels:
            for pair in zip(reference.labels, prediction.labels, strict=True):
                units[pair] += 1
            return
        # Count every span as right, and then move the pieces that are not.
        for start, end, label, _ in reference.flat:
            units[label, label] += end - start
        for difference in item.differences():
            (gold, labels), (guess, predicted_labels) = difference.reference, difference.prediction
            for expected, found, shared in pieces(gold, guess):
                if (label := labels[expected]) != predicted_labels[found]:
                    units[label, predicted_labels[found]] += shared
                    units[label, label] -= shared

    def result(self) -> Confusion:
        units = self._earlier + Counter(self._recent)
        units[OUTSIDE, OUTSIDE] += self._size - units.total()
        return Confusion(+units)

    def layers(self) -> dict[str, Layer]:
        return {self._name: self.result().as_layer()}

    def totals(self) -> dict[str, int]:
        tp, fp, fn = self._earlier_counts
        for (gold, guess), count in self._recent.items():
            if gold == guess:
                tp += count * (gold != OUTSIDE)
            else:
                fp, fn = fp + count * (guess != OUTSIDE), fn + count * (gold != OUTSIDE)
        self._earlier_counts = Counts(tp, fp, fn)
        self._earlier.update(self._recent)
        self._recent.clear()
        return layer_totals(self._name, self._earlier_counts)


METRIC = ConfusionMetric
