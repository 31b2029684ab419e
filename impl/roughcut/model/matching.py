"""The engine: what matches in each layer, under a protocol."""

from collections.abc import Mapping

from ..core.annotation import Annotation
from ..core.counts import RoughCounts
from ..core.errors import InputError
from ..core.layers import Layer, RoughLayer
from ..core.messages import counted, quoted
from ..core.protocol import Matching, Protocol
from ..core.relations import as_relations
from .equality import Keys, count_equal
from .normal_form import Normaliser, NormalLayer
from .tolerance import Tolerance


def match_spans(
    reference: Annotation, prediction: Annotation, layer: Layer, matching: Matching
) -> int:
    """Add one item's spans to `layer`, and return how many matched. Labels count as they are."""
    golds, guesses = reference.spans, prediction.spans
    if matching != "exact" and golds and guesses:
        gold, guess = (NormalLayer(as_relations(each), len(each)) for each in (golds, guesses))
        return Tolerance({"spans": gold}, {"spans": guess}, matching).count("spans", layer).tp
    gold_keys, guess_keys = (
        [(label, (start, end, fragments)) for start, end, label, fragments in spans]
        for spans in (golds, guesses)
    )
    return count_equal(gold_keys, guess_keys, layer).tp


class Matcher:
    """Adds up the counts of passages, whose annotations must be valid."""

    def __init__(self, protocol: Protocol, *, anchors: str | None = None) -> None:
        """The layer `anchors` is only there to be referred to, and is not counted."""
        self.layers: dict[str, Layer] = {}
        self._anchors = anchors
        self._protocol = protocol
        self._normalised = Normaliser(protocol)
        self._counted: set[str] = set()

    def add(self, reference: Annotation, prediction: Annotation) -> dict[str, RoughCounts]:
        """Count one more passage, and return its own counts by layer."""
        golds, guesses = self._normalised(reference), self._normalised(prediction)
        names = (name for name in golds | guesses if name != self._anchors)
        layers = {name: self._layer(name, name in reference.possible) for name in names}
        counts = self._counts(golds, guesses, layers)
        for name, layer in layers.items():
            earlier = layer.tn if name in self._counted else 0
            layer.tn = None
            if earlier is not None and name in reference.universe and self._is_crisp(name, golds):
                taken = sum(counts[name])
                layer.tn = earlier + _left_of(reference.universe[name], taken, name, golds, guesses)
        self._counted.update(layers)
        return counts

    def _layer(self, name: str, is_rough: bool) -> Layer:
        if name not in self.layers:
            self.layers[name] = Layer()
        if is_rough and not isinstance(self.layers[name], RoughLayer):
            self.layers[name] = RoughLayer(**vars(self.layers[name]))
        return self.layers[name]

    def _counts(
        self,
        golds: Mapping[str, NormalLayer],
        guesses: Mapping[str, NormalLayer],
        layers: Mapping[str, Layer],
    ) -> dict[str, RoughCounts]:
        matching, by_position = self._protocol.matching, self._protocol.by_position
        sides = [*golds.values(), *guesses.values()]
        if matching != "exact" or any(each.symmetric for each in sides):
            tolerance = Tolerance(golds, guesses, matching, by_position)
            return {name: tolerance.count(name, layer) for name, layer in layers.items()}
        keys = Keys(by_position)
        gold_keys, guess_keys = keys(golds, guesses), keys(guesses, golds)
        counts = {}
        for name, layer in layers.items():
            expected, found = gold_keys.get(name, ()), guess_keys.get(name, ())
            sure = golds[name].sure if name in golds else 0
            counts[name] = count_equal(expected[:sure], found, layer, expected[sure:])
        return counts

    def _is_crisp(self, name: str, golds: Mapping[str, NormalLayer]) -> bool:
        """Whether both sides are plain subsets of a universe counted for the reference's labels."""
        return (
            self._protocol.matching == "exact"
            and not golds[name].is_relabelled
            and not isinstance(self.layers[name], RoughLayer)
        )


def _left_of(universe: int, taken: int, name: str, *sides: Mapping[str, NormalLayer]) -> int:
    """The true negatives."""
    for side in sides:
        if name in side and len(set(side[name].relations)) < len(side[name].relations):
            raise InputError(f"the layer {quoted(name)} has a universe, but repeats a relation")
    if taken > universe:
        raise InputError(
            f"the layer {quoted(name)} has a universe of {universe:,}, "
            f"but the two sides hold {counted(taken, 'different relation')}"
        )
    return universe - taken
