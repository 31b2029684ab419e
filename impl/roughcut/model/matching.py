"""The engine: what matches in each layer, under a protocol."""

from collections.abc import Mapping, Sequence
from operator import itemgetter
from typing import Literal

from ..errors import InputError
from ..files.places import counted, quoted
from ..scoring.counts import Layer
from ..scoring.passages import Span
from .annotation import Annotation, Extent, Relation
from .equality import Keys, count_equal
from .normal_form import Normaliser, NormalLayer
from .protocol import Protocol
from .rough import RoughLayer
from .tolerance import Tolerance


def match_spans(
    reference: Sequence[Span],
    prediction: Sequence[Span],
    layer: Layer,
    *,
    match: Literal["exact", "overlap"],
) -> None:
    """Add one passage's counts to `layer`. The labels are compared as they are."""
    if match == "exact" or not reference or not prediction:
        golds, guesses = (
            [(label, (start, end, fragments)) for start, end, label, fragments in spans]
            for spans in (reference, prediction)
        )
        count_equal(golds, guesses, layer)
    else:
        Tolerance(_as_layers(reference), _as_layers(prediction), match).count("spans", layer)


def _as_layers(spans: Sequence[Span]) -> dict[str, NormalLayer]:
    relations = [Relation(each.label, (Extent(*each[:2], each.fragments),)) for each in spans]
    return {"spans": NormalLayer(relations, len(relations))}


class Matcher:
    """Adds up the counts of passages, whose annotations must be valid."""

    def __init__(self, protocol: Protocol, layers: Sequence[str] = ()) -> None:
        self.layers = {name: Layer() for name in layers}
        self._protocol = protocol
        self._normalised = Normaliser(protocol)
        self._counted: set[str] = set()

    def add(self, reference: Annotation, prediction: Annotation) -> None:
        golds, guesses = self._normalised(reference), self._normalised(prediction)
        names = [*(golds | guesses)]
        for name in names:
            self._open(name, golds.get(name) if name in reference.possible else None)
        before = {name: sum(self.layers[name].counts) for name in reference.universe}

        sides = [*golds.values(), *guesses.values()]
        if self._protocol.matching == "exact" and not any(each.symmetric for each in sides):
            self._add_equal(names, golds, guesses)
        else:
            protocol = self._protocol
            tolerance = Tolerance(golds, guesses, protocol.matching, protocol.by_position)
            for name in names:
                tolerance.count(name, self.layers[name])

        for name in names:
            layer = self.layers[name]
            if name in before and self._has_universe(name, golds[name]):
                taken = sum(layer.counts) - before[name]
                left = _left_of(reference.universe[name], taken, name, golds, guesses)
                layer.tn = left if name not in self._counted else _plus(layer.tn, left)
            else:
                layer.tn = None
        self._counted.update(names)

    def _open(self, name: str, rough: NormalLayer | None) -> None:
        """Make sure that the layer is there, and is rough if its reference is."""
        if name not in self.layers:
            self.layers[name] = Layer()
        if rough is not None:
            layer = self.layers[name]
            if not isinstance(layer, RoughLayer):
                layer = self.layers[name] = RoughLayer(**vars(layer))
            layer.possible.update(map(itemgetter(0), rough.relations[rough.sure :]))

    def _add_equal(
        self,
        names: Sequence[str],
        golds: Mapping[str, NormalLayer],
        guesses: Mapping[str, NormalLayer],
    ) -> None:
        keys = Keys(self._protocol.by_position)
        gold_keys, guess_keys = keys(golds, guesses), keys(guesses, golds)
        for name in names:
            expected, found = gold_keys.get(name, ()), guess_keys.get(name, ())
            sure = golds[name].sure if name in golds else 0
            count_equal(expected[:sure], found, self.layers[name], expected[sure:])

    def _has_universe(self, name: str, reference: NormalLayer) -> bool:
        """Whether a universe that was counted for the reference as written still holds."""
        return (
            self._protocol.matching == "exact"
            and not reference.is_relabelled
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


def _plus(total: int | None, more: int) -> int | None:
    return None if total is None else total + more
