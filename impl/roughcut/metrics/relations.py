"""Layers of relations, matched under the task's protocol and the user's options."""

from collections.abc import Mapping, Sequence

from ..core.counts import RoughCounts
from ..core.errors import InputError
from ..core.items import Item
from ..core.layers import Layer, RoughLayer
from ..model.matching import Matcher
from .metric import Metric, Setup, layer_samples

_NOTHING = RoughCounts(0, 0, 0, 0, 0)


class RelationMetric(Metric):
    takes_ambiguity = True

    def __init__(self, setup: Setup) -> None:
        self._dataset, options = setup.dataset, setup.options
        protocol = self._dataset.protocol.overridden(
            relabelling=options.relabelling, matching=options.matching
        )
        self._matcher = Matcher(
            protocol, anchors="spans" if "spans" in self._dataset.views else None
        )
        self._matcher.layers = {name: Layer() for name in self._dataset.layers}

    def add(self, item: Item) -> None:
        try:
            item.matched = self._matcher.add(item.reference, item.prediction)
        except InputError as error:
            raise InputError(f"{item.reference.location()}: {error}") from None

    def layers(self) -> dict[str, Layer]:
        found, order = self._matcher.layers, (*self._dataset.layers, *self._dataset.optional_layers)
        return {name: found[name] for name in order if name in found} | found

    def samples(self, item: Item) -> Mapping[str, Sequence[int]]:
        samples: dict[str, Sequence[int]] = {}
        for name, layer in self.layers().items():
            counts = item.matched.get(name, _NOTHING)
            if isinstance(layer, RoughLayer):
                # No one TP, FP and FN give both its precision and its recall.
                samples |= layer_samples(f"{name}/lower", *zip(counts.lower))
                samples |= layer_samples(f"{name}/upper", *zip(counts.upper))
            else:
                samples |= layer_samples(name, *zip(counts.lower))
        return samples
