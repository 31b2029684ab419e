"""The layer `spans`: spans with the right ends and the right type."""

from ..core.counts import Counts
from ..core.items import Item
from ..core.layers import Layer
from ..model.matching import match_spans
from .metric import Metric, Setup, layer_totals


class SpanMetric(Metric):
    needs = frozenset({"spans"})

    def __init__(self, setup: Setup) -> None:
        self._layer, self._matching = Layer(), setup.options.matching
        self._matched = self._predicted = self._expected = 0
        self.takes_batches = self._matching == "exact"

    def add(self, item: Item) -> None:
        gold, guess = item.reference, item.prediction
        if gold.spans or guess.spans:
            self._matched += match_spans(gold, guess, self._layer, self._matching)
            self._predicted += len(guess.spans)
            self._expected += len(gold.spans)

    def layers(self) -> dict[str, Layer]:
        return {"spans": self._layer}

    def totals(self) -> dict[str, int]:
        tp = self._matched
        return layer_totals("spans", Counts(tp, self._predicted - tp, self._expected - tp))


METRIC = SpanMetric
