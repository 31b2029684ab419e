"""An annotation as it is compared: inverses turned round, and μ applied."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain
from operator import itemgetter
from typing import Any, NamedTuple

from ..core.annotation import Annotation
from ..core.protocol import Protocol
from ..core.relations import Argument, Extent, Ref, Relation


class Treatment(NamedTuple):
    """What becomes of a relation that has some label."""

    label: str | None
    is_turned: bool = False
    is_symmetric: bool = False


@dataclass(slots=True)
class NormalLayer:
    relations: Sequence[Relation] = ()
    """The sure ones, then the possible ones."""

    sure: int = 0
    kinds: set[type] = field(default_factory=set)
    """The types of their arguments."""

    symmetric: set[int] = field(default_factory=set)
    """The positions of those whose arguments may be read backwards."""

    is_relabelled: bool = False


class Normaliser:
    """Works out once what a protocol does to each label."""

    def __init__(self, protocol: Protocol) -> None:
        self._protocol = protocol
        self._forwards = {inverse: label for label, inverse in protocol.inverses.items()}
        self._treated = cache(self._treatment)
        self._unchanged: set[str] = set()

    def __call__(self, annotation: Annotation) -> dict[str, NormalLayer]:
        layers = {}
        moved: dict[str, dict[int, int]] = {}  # Where relations went, in layers that lost some.
        for name, sure in annotation.layers.items():
            possible = annotation.possible.get(name)
            relations = [*sure, *possible] if possible else sure
            arguments = chain.from_iterable(map(itemgetter(1), relations))
            kinds: set[type] = {int} if annotation.is_over_units else set(map(type, arguments))
            layer = NormalLayer(relations, len(sure), kinds)
            is_mapped = name not in self._protocol.verbatim and self._changes(relations)
            if is_mapped or (moved and Ref in kinds):
                layer, positions = self._rewritten(layer, moved, is_mapped=is_mapped)
                if len(positions) < len(relations):
                    moved[name] = positions
            layers[name] = layer
        return layers

    def _changes(self, relations: Sequence[Relation]) -> bool:
        new = set(map(itemgetter(0), relations)) - self._unchanged
        self._unchanged.update(each for each in new if self._treated(each) == (each, False, False))
        return not new <= self._unchanged

    def _treatment(self, label: str) -> Treatment:
        # Inverses are turned before μ, so that it treats both alike, and again after it, since
        # it may lead to one.
        before = self._turned(label)
        mapped = self._protocol.mapped(self._forwards.get(label, label))
        if mapped is None:
            return Treatment(None)
        after = self._turned(mapped)
        return Treatment(
            after.label,
            before.is_turned != after.is_turned,
            before.is_symmetric or after.is_symmetric,
        )

    def _turned(self, label: str) -> Treatment:
        forwards = self._forwards.get(label, label)
        return Treatment(forwards, forwards != label, self._forwards.get(label) == label)

    def _rewritten(
        self, layer: NormalLayer, moved: dict[str, dict[int, int]], *, is_mapped: bool
    ) -> tuple[NormalLayer, dict[int, int]]:
        """The layer, and the new position of each relation that is kept."""
        kept: list[Relation] = []
        positions: dict[int, int] = {}
        result = NormalLayer(kept, 0, layer.kinds)
        for position, (written, arguments) in enumerate(layer.relations):
            label, is_turned, is_symmetric = (
                self._treated(written) if is_mapped else Treatment(written)
            )
            if moved:
                arguments = tuple(
                    Ref(each.layer, moved[each.layer].get(each.position, -1))
                    if isinstance(each, Ref) and each.layer in moved
                    else each
                    for each in arguments
                )
                if any(isinstance(each, Ref) and each.position < 0 for each in arguments):
                    label = None
            result.is_relabelled |= label != written
            if label is None:
                continue
            if is_symmetric:
                result.symmetric.add(len(kept))
            positions[position] = len(kept)
            result.sure += position < layer.sure
            kept.append(Relation(label, arguments[::-1] if is_turned else arguments))
        return result, positions


def in_order(layers: Mapping[str, NormalLayer]) -> dict[str, NormalLayer]:
    """The layers sorted by content, so that ties break alike however a file was ordered."""
    ordered: dict[str, NormalLayer] = {}
    moved: dict[str, dict[int, int]] = {}

    def placed(argument: Argument) -> Argument:
        if isinstance(argument, Ref):
            return Ref(argument.layer, moved[argument.layer][argument.position])
        return Extent(argument, argument + 1) if isinstance(argument, int) else argument

    for name, layer in layers.items():
        rows = []
        for position, (label, arguments) in enumerate(layer.relations):
            arguments = tuple(map(placed, arguments))
            is_symmetric = position in layer.symmetric
            if is_symmetric:
                arguments = min(arguments, arguments[::-1], key=_sortable)
            key = (position >= layer.sure, _sortable(arguments), label, is_symmetric)
            rows.append((key, position, Relation(label, arguments)))
        rows.sort()
        # Equal relations are interchangeable as arguments, so the first stands for them all.
        firsts: dict[object, int] = {}
        moved[name] = {old: firsts.setdefault(key, new) for new, (key, old, _) in enumerate(rows)}
        symmetric = {new for new, (_, old, _) in enumerate(rows) if old in layer.symmetric}
        ordered[name] = NormalLayer([row[2] for row in rows], layer.sure, layer.kinds, symmetric)
    return ordered


def _sortable(arguments: Sequence[Argument]) -> tuple[tuple[str, Any], ...]:
    return tuple((type(argument).__name__, argument) for argument in arguments)
