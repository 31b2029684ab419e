"""One line of a layers file, as an annotation."""

from collections.abc import Mapping, Set
from graphlib import TopologicalSorter
from math import inf
from typing import Any, NamedTuple

from ..core.annotation import Annotation, Argument, Extent, Ref, Relation
from ..core.validation import named_cycle
from ..files.json_text import shown

VERSION = 1
"""Every line states it, so that files can be split and joined."""

_PASSAGE_KEYS = {"layers_version", "id", "units", "layers", "universe", "meta"}
_RELATION_KEYS = {"id", "label", "over", "possible", "meta"}


class RecordError(Exception):
    """What is wrong with a line. The caller knows which line."""


class _Entry(NamedTuple):
    """A relation as it was written."""

    where: str
    name: str | None
    label: str
    over: list[Any]
    is_possible: bool

    @property
    def references(self) -> list[str]:
        return [each for each in self.over if isinstance(each, str)]


class RecordReader:
    """Reads one line: of the reference, or of a prediction for `reference`."""

    def __init__(self, reference: Annotation | None) -> None:
        self.unknown_keys: list[str] = []
        self._reference = reference
        self._length: float = inf
        self._named: dict[str, Ref | None] = {}  # None for a relation that is only possible.

    def annotation(self, record: Any) -> Annotation:
        self._check_keys(record, "a line", ("layers_version", "layers"), _PASSAGE_KEYS)
        if type(version := record["layers_version"]) is not int or version != VERSION:
            raise RecordError(
                f'"layers_version" is {shown(version)}, but this roughcut reads {VERSION}'
            )
        if not isinstance(record.get("id"), str | int | None):
            raise RecordError(f'"id" must be a string or an integer, but is {shown(record["id"])}')
        units = self._units(record.get("units"))
        entries = self._entries(record["layers"])
        layers, possible = {}, {}
        for layer in self._lowest_first(entries):
            layers[layer] = [self._relation(x) for x in entries[layer] if not x.is_possible]
            if others := [self._relation(x) for x in entries[layer] if x.is_possible]:
                possible[layer] = others
        universe = _universe(record.get("universe", {}), layers)
        return Annotation(units, layers, possible, universe if self._reference is None else {})

    def _check_keys(self, value: Any, what: str, needed: tuple[str, ...], known: Set[str]) -> None:
        if not isinstance(value, dict):
            raise RecordError(f"{what} must be an object, but is {shown(value)}")
        for key in needed:
            if key not in value:
                raise RecordError(f'{what} must have "{key}"')
        self.unknown_keys += [key for key in value if key not in known]

    def _units(self, units: Any) -> Any:
        if units is None and self._reference is not None:
            units = self._reference.units
        if type(units) is int and units >= 0:
            self._length = units
        elif isinstance(units, str | list) and all(isinstance(each, str) for each in units):
            self._length = len(units)
        elif units is not None:
            raise RecordError(
                f'"units" must be a text, a list of tokens or their number, but is {shown(units)}'
            )
        return units

    def _entries(self, layers: Any) -> dict[str, list[_Entry]]:
        if not isinstance(layers, dict):
            raise RecordError(f'"layers" must be an object of lists, but is {shown(layers)}')
        entries: dict[str, list[_Entry]] = {}
        for layer, relations in layers.items():
            if not isinstance(relations, list):
                raise RecordError(f"layer {shown(layer)} must be a list, but is {shown(relations)}")
            entries[layer], sure, where = [], 0, f"layer {shown(layer)}, relation"
            for number, relation in enumerate(relations, 1):
                entry = self._entry(relation, f"{where} {number}")
                if entry.name in self._named:
                    raise RecordError(f"{entry.where} repeats the id {shown(entry.name)}")
                if entry.name is not None:
                    self._named[entry.name] = None if entry.is_possible else Ref(layer, sure)
                sure += not entry.is_possible
                entries[layer].append(entry)
        return entries

    def _entry(self, relation: Any, where: str) -> _Entry:
        self._check_keys(relation, where, ("label", "over"), _RELATION_KEYS)
        name, label, over = relation.get("id"), relation["label"], relation["over"]
        is_possible = relation.get("possible", False)
        for key, wanted, is_right in (
            ("id", "a string", isinstance(name, str | None)),
            ("label", "a string", isinstance(label, str)),
            ("over", "a list of one or more arguments", isinstance(over, list) and over),
            ("possible", "true or false", isinstance(is_possible, bool)),
        ):
            if not is_right:
                raise RecordError(
                    f'{where}: "{key}" must be {wanted}, but is {shown(relation[key])}'
                )
        if is_possible and self._reference is not None:
            raise RecordError(f"{where} is marked possible, which only a reference's can be")
        return _Entry(where, name, label, over, is_possible)

    def _lowest_first(self, entries: Mapping[str, list[_Entry]]) -> list[str]:
        """The file's order if that will do. Some programs sort the keys of an object."""
        below = {
            layer: dict.fromkeys(
                self._target(name, entry).layer for entry in each for name in entry.references
            )
            for layer, each in entries.items()
        }
        rank = {layer: position for position, layer in enumerate(entries)}
        if all(rank[lower] < rank[layer] for layer in entries for lower in below[layer]):
            return list(entries)
        leads_to = {x.name: x.references for each in entries.values() for x in each if x.name}
        if cycle := named_cycle(leads_to, shown):
            raise RecordError(f"relations refer to one another in a cycle: {cycle}")
        if cycle := named_cycle(below, shown):
            raise RecordError(f"relations must be over lower layers, but these refer as {cycle}")
        return list(TopologicalSorter(below).static_order())

    def _target(self, name: str, entry: _Entry) -> Ref:
        if name not in self._named:
            raise RecordError(
                f"{entry.where} has a dangling reference: no relation has the id {shown(name)}"
            )
        if (target := self._named[name]) is None:
            raise RecordError(f"{entry.where} is over {shown(name)}, which is only possible")
        return target

    def _relation(self, entry: _Entry) -> Relation:
        return Relation(entry.label, tuple(self._argument(each, entry) for each in entry.over))

    def _argument(self, value: Any, entry: _Entry) -> Argument:
        match value:
            case str():
                return self._target(value, entry)
            case {"name": str(name)} if len(value) == 1:
                return name
            case int() if not isinstance(value, bool):
                pieces = [[value, value + 1]]
            case list() if _is_range(value):
                pieces = [value]
            case [_, *_] if all(map(_is_range, value)):
                pieces = value
            case _:
                raise RecordError(
                    f"{entry.where} is over {shown(value)}, which is not a unit's number, "
                    '[start, end], a list of those, {"name": ...} or an id'
                )
        for start, end in pieces:
            if start >= end:
                raise RecordError(
                    f"{entry.where} is over {shown(value)}, but an end must be after its start"
                )
            if start < 0 or end > self._length:
                limit = "" if self._length == inf else f" and there are {self._length:,}"
                raise RecordError(
                    f"{entry.where} is over {shown(value)}, but units count from 0{limit}"
                )
        return Extent.covering((start, end) for start, end in pieces)


def _is_range(value: Any) -> bool:
    return isinstance(value, list) and [type(each) for each in value] == [int, int]


def _universe(sizes: Any, layers: Mapping[str, object]) -> dict[str, int]:
    if not isinstance(sizes, dict) or not all(
        layer in layers and type(size) is int and size >= 0 for layer, size in sizes.items()
    ):
        raise RecordError(
            f'"universe" must give a count for layers of its line, but is {shown(sizes)}'
        )
    return sizes
