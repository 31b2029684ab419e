"""The engine: what matches in each layer, under a protocol.

Two relations of one layer and passage could be paired if they have the same label after renaming
(μ) and their arguments match in order. TP is the size of a largest one-to-one pairing, and what is
left over is FP and FN. Layers are multisets. No figure depends on the order of the relations.

- Higher layers. Two relations match as arguments if they could be paired. The lower layer's
  matching need not have paired them, since it may be one of several. So if one predicted chunk
  overlaps two of the reference's, it is one TP, yet relations over either can be found.
- Removing. Mapping a label to `O` removes its relations, and all those over them. A relation that
  a file labels `O` is counted like any other.
- Inverses are turned round before μ and after it, so map the forward label.
- Confusions, on which partial credit is paid, are a largest pairing of the leftovers that are in
  the same place. Where there is a choice, positions and labels settle it, not the reward. Partial
  credit is then that of one such pairing, and another might earn more.
- TN, with equation 4's accuracy and error, needs a `universe` for the layer in every passage that
  has it, and no repeated relation. It is absent under a tolerance, for a rough reference, and if μ
  or `inverses` changes a label of the reference.

A reference may mark some relations as possible: acceptable, but not required. Let S be its sure
relations, the lower approximation, and P the sure and possible ones together, the upper. For a
prediction H, such a layer reports:

- `tp`, `fp`, `fn`: the sizes of H ∩ S, H − P and S − H
- `accepted`, `possible`: the sizes of H ∩ (P − S) and P − S
- `precision`: (`tp` + `accepted`) / |H|
- `recall`: `tp` / |S|
- `f1`: the harmonic mean of those two
- `jaccard`: (`tp` + `accepted`) / (|H| + `fn`)
- `aer`: (`fp` + `fn`) / (|H| + |S|)
- `alpha`: |S| / |P|, equation 7

In Python, give `Annotation(..., possible={"links": [...]})` and read the layer's `rough_counts`. A
reward leaves accepted predictions out: they neither earn nor cost. `--bootstrap` gives intervals
against each approximation, so recall's is under `links/lower` and precision's under `links/upper`.

Where a campaign averages over topics or items, the report has `mean` beside the pooled layer. As
in trec_eval, a ratio with nothing to divide by counts as 0 there. A warning gives the first such
place, and `mean.undefined_as_zero` says how many there were. For topics, `mean.each` lists each
one's figures, with `null` for what is undefined. The terminal lists up to 60.

Exact matching takes linear time. A layer of continuous spans that nothing is over is matched by
overlap in O(n log n), however they nest. Other layers under a tolerance or with symmetric labels
list the pairs that could match, and stop with an error past 5 million in one passage. A function
of your own is called on every two distinct extents of a layer, one from each side.
"""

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
