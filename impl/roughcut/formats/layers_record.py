"""One line of a layers file, as an annotation."""

from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct

from ..core.annotation import Annotation
from ..core.errors import InputError
from ..core.relations import Argument, Extent, Ref, Relation, range_error
from ..core.shapes import Count, shaped
from ..files.json_text import shown

VERSION = 1
"""Every line states it, so that files can be split and joined."""


class _Version(Struct):
    layers_version: int


class _Named(Struct, forbid_unknown_fields=True):
    name: str


class _Relation(Struct, forbid_unknown_fields=True):
    label: str
    over: Annotated[list[int | str | _Named | list[int | tuple[int, int]]], Meta(min_length=1)]
    id: str | None = None
    possible: bool = False
    meta: Any = None

    @property
    def references(self) -> list[str]:
        return [each for each in self.over if isinstance(each, str)]


class _Line(_Version, forbid_unknown_fields=True):
    layers: dict[str, list[_Relation]]
    id: str | int | None = None
    units: str | list[str] | Count | None = None
    universe: dict[str, Count] = {}
    meta: Any = None


class Passage(NamedTuple):
    id: str | int | None
    annotation: Annotation


def passage_in(record: Any, reference: Annotation | None) -> Passage:
    """A line of the reference, or of a prediction for `reference`. Errors have no location."""
    if (version := shaped(record, _Version).layers_version) != VERSION:
        raise InputError(f'"layers_version" is {version}, but this roughcut reads {VERSION}')
    try:
        line = shaped(record, _Line)
    except InputError as error:
        advice = '; keep your own under "meta"' * ("unknown field" in str(error))
        raise InputError(f"{error}{advice}") from None
    if strays := line.universe.keys() - line.layers.keys():
        raise InputError(f'"universe" names {shown(min(strays))}, which is no layer of its line')
    annotation = Annotation(reference.units if reference and line.units is None else line.units)
    length = annotation.length
    targets = _targets(line.layers, is_reference=reference is None)
    layers: dict[str, list[Relation]] = {}
    possible: dict[str, list[Relation]] = {}
    for layer in _lowest_first(line.layers, targets):
        layers[layer] = []
        for number, each in enumerate(line.layers[layer], 1):
            try:
                arguments = tuple([_argument(value, targets, length) for value in each.over])
            except InputError as cause:
                raise InputError(f"{_where(layer, number)} {cause}") from None
            kept = possible.setdefault(layer, []) if each.possible else layers[layer]
            kept.append(Relation(each.label.strip() or each.label, arguments))
    universe = {} if reference else line.universe
    return Passage(line.id, Annotation(annotation.units, layers, possible, universe))


def _where(layer: str, number: int) -> str:
    return f"layer {shown(layer)}, relation {number}"


def _targets(layers: Mapping[str, list[_Relation]], *, is_reference: bool) -> dict[str, Ref | None]:
    """Each relation by its id: None for one that is only possible."""
    targets: dict[str, Ref | None] = {}
    for layer, relations in layers.items():
        sure = 0
        for number, each in enumerate(relations, 1):
            if each.possible and not is_reference:
                cause = "is marked possible, which only a reference's can be"
                raise InputError(f"{_where(layer, number)} {cause}")
            if each.id in targets:
                raise InputError(f"{_where(layer, number)} repeats the id {shown(each.id)}")
            if each.id is not None:
                targets[each.id] = None if each.possible else Ref(layer, sure)
            sure += not each.possible
    return targets


def _lowest_first(
    layers: Mapping[str, list[_Relation]], targets: Mapping[str, Ref | None]
) -> list[str]:
    """The file's order if that will do. Some programs sort the keys of an object."""
    below = {
        layer: dict.fromkeys(
            target.layer for each in own for target in map(targets.get, each.references) if target
        )
        for layer, own in layers.items()
    }
    rank = {layer: position for position, layer in enumerate(layers)}
    if all(rank[lower] < rank[layer] for layer in layers for lower in below[layer]):
        return list(layers)
    leads_to = {each.id: each.references for own in layers.values() for each in own if each.id}
    _in_order(leads_to, "relations refer to one another in a cycle:")
    return _in_order(below, "relations must be over lower layers, but these refer as")


def _in_order(leads_to: Mapping[str, Iterable[str]], complaint: str) -> list[str]:
    try:
        return list(TopologicalSorter(leads_to).static_order())
    except CycleError as error:
        cycle = " -> ".join(map(shown, reversed(error.args[1])))
        raise InputError(f"{complaint} {cycle:.300}") from None


def _argument(value: Any, targets: Mapping[str, Ref | None], length: int | None) -> Argument:
    match value:
        case _Named(name):
            return name
        case str() if value not in targets:
            raise InputError(f"has a dangling reference: no relation has the id {shown(value)}")
        case str():
            if (target := targets[value]) is None:
                raise InputError(f"is over {shown(value)}, which is only possible")
            return target
        case int():
            pieces = [(value, value + 1)]
        case [int(start), int(end)]:
            pieces = [(start, end)]
        case [_, *_] if all(isinstance(each, tuple) for each in value):
            pieces = value
        case _:
            raise InputError(
                f"is over {shown(value)}, which is not [start, end] or a list of those"
            )
    for start, end in pieces:
        if cause := range_error(start, end, length):
            raise InputError(f"is over {shown(value)}, and that {cause}")
    return Extent.covering(pieces)
