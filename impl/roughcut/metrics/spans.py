"""The layer `spans`: spans with the right ends and the right type."""

from collections.abc import Mapping, Sequence
from itertools import repeat
from operator import sub

from ..core.items import Item
from ..core.layers import Layer
from .disputes import disputes
from .metric import Metric, Setup, by_passage, layer_samples


class SpanMetric(Metric):
    def __init__(self, setup: Setup) -> None:
        self._layer, self._matching = Layer(), setup.options.matching
        self._matched = 0
        self.takes_batches = self._matching == "exact"

    def add(self, item: Item) -> None:
        if self._matching != "exact" or not item.is_flat:
            from ..model.matching import match_spans  # Tags need none of the engine.

            self._matched = match_spans(
                item.reference, item.prediction, self._layer, self._matching
            )
            return
        found, layer = disputes(item), self._layer
        self._matched = found.matched
        layer.tp.update(found.matched_labels())
        layer.fn.update(found.golds.labels)
        layer.fp.update(found.guesses.labels)
        layer.confusions.update(found.confused_labels())

    def layers(self) -> dict[str, Layer]:
        return {"spans": self._layer}

    def samples(self, item: Item) -> Mapping[str, Sequence[int]]:
        if item.passages == 1:
            tp = self._matched
            fp, fn = len(item.prediction.spans) - tp, len(item.reference.spans) - tp
            return layer_samples("spans", [tp], [fp], [fn])
        found = disputes(item)
        expected, wrong, missed = (
            by_passage(item.starts, zip(spans.starts, repeat(1)))
            for spans in (found.flat[0], found.guesses, found.golds)
        )
        return layer_samples("spans", list(map(sub, expected, missed)), wrong, missed)
