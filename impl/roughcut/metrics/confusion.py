"""Units by their two labels, and the layer that counts unit by unit."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import itemgetter, sub
from typing import Any, Self

from ..core.items import Item
from ..core.layers import Layer, Matrix, as_matrix, as_pairs
from ..core.relabelling import OUTSIDE
from ..core.sections import Section
from ..core.shapes import shaped
from .disputes import disputes
from .metric import Metric, Setup, by_passage, layer_samples


@dataclass
class Confusion(Section):
    units: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By the reference's label and the prediction's."""

    def as_layer(self) -> Layer:
        """With `O` as the negative class."""
        layer = Layer()
        for (gold, guess), size in self.units.items():
            if gold != guess:
                layer.fn[gold] += size
                layer.fp[guess] += size
                if OUTSIDE not in (gold, guess):
                    layer.confusions[gold, guess] += size
            elif gold != OUTSIDE:
                layer.tp[gold] += size
        del layer.fn[OUTSIDE], layer.fp[OUTSIDE]
        return layer

    def to_dict(self) -> dict[str, Any]:
        return as_matrix(self.units)

    @classmethod
    def from_dict(cls, saved: Any) -> Self:
        return cls(as_pairs(shaped(saved, Matrix)))


class ConfusionMetric(Metric):
    section = Confusion
    takes_batches = True

    def __init__(self, setup: Setup) -> None:
        # After alignment, `tokens` is the layer of the tokenisation.
        self._name = "characters" if "alignment" in setup.dataset.views else "tokens"
        self._size = 0
        self._expected = defaultdict[str, int](int)
        self._mislabelled = defaultdict[tuple[str, str], int](int)

    def add(self, item: Item) -> None:
        self._size += item.size
        expected, mislabelled = self._expected, self._mislabelled
        for start, end, label in zip(*_labelled(item), strict=False):
            expected[label] += end - start
        for _, length, label, found in disputes(item).mislabelled:
            mislabelled[label, found] += length

    def result(self) -> Confusion:
        units = Counter({(label, label): size for label, size in self._expected.items()})
        for (label, found), size in self._mislabelled.items():
            units[label, found] += size
            units[label, label] -= size
        units[OUTSIDE, OUTSIDE] += self._size - units.total()
        return Confusion(+units)

    def layers(self) -> dict[str, Layer]:
        return {self._name: self.result().as_layer()}

    def samples(self, item: Item) -> Mapping[str, Sequence[int]]:
        def inside(runs: Iterable[tuple[int, int, str]]) -> list[int]:
            return by_passage(item.starts, ((at, n) for at, n, label in runs if label != OUTSIDE))

        fn, fp = (inside(map(itemgetter(0, 1, at), disputes(item).mislabelled)) for at in (2, 3))
        starts, ends, labels = _labelled(item)
        relevant = inside(zip(starts, map(sub, ends, starts), labels, strict=True))
        return layer_samples(self._name, list(map(sub, relevant, fn)), fp, fn)


def _labelled(item: Item) -> tuple[Sequence[int], Sequence[int], Sequence[str]]:
    """The starts, ends and labels of the reference's spans, or of its plain labels."""
    if labels := item.reference.labels:
        return range(len(labels)), range(1, len(labels) + 1), labels
    return disputes(item).flat[0].columns
