"""The inputs of one search. An instance holds its `size`, and the data of each input."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Any

from roughcut_spec import Segmentation

from ...tactics.random_inputs import random_value
from ...verifier import inputs
from ...verifier.inputs import (
    Kind,
    Labels,
    Numbers,
    Partitions,
    Segmentations,
    Tables,
    Tags,
    Values,
)
from ...verifier.sizes import LABELS, Shape
from .kinds import LABELS_OF_AN_ITEM, caveats, handling

Instance = dict[str, Any]
SIDES = "reference", "prediction", "third"
LABELS_OF = {"reference": "labels", "prediction": "predicted_labels"}


@dataclass(frozen=True)
class Domain:
    kinds: dict[str, Kind]
    conditions: tuple[str, ...] = ()  # Which inputs are left out, in the words of a scope.
    most_segments: int = 250_000  # In a random case.

    @staticmethod
    def of_segmentations(count: int, **others: Kind) -> "Domain":
        return Domain({**dict.fromkeys(SIDES[:count], Segmentations()), **others})

    def named(self, kind: type[Kind]) -> list[str]:
        return [name for name, each in self.kinds.items() if isinstance(each, kind)]

    @cached_property
    def segmentations(self) -> list[str]:
        return self.named(Segmentations)

    @cached_property
    def unit(self) -> str:
        return next(iter(self.kinds.values())).dimensions[0].plural

    @property
    def least_size(self) -> int:
        return 0 if self.unit == "objects" or self.named(Tags) else 1

    @property
    def most_size(self) -> int:
        """Of a random case, which has an entry for each token or object unless it has cuts."""
        return 40 if self.unit != "tokens" else 10_000 if self.named(Tags) else 10**13

    @property
    def caveat(self) -> str:
        """What "all cases" leaves out."""
        own = (caveats(name, kind) for name, kind in self.kinds.items())
        words = (each for phrases in [*own, self.conditions] for each in phrases)
        return ", ".join(dict.fromkeys(words))

    def where(self, *conditions: str) -> "Domain":
        return replace(self, conditions=(*self.conditions, *filter(None, conditions)))

    def shape(self, size: int, segments: Iterable[int] = ()) -> Shape:
        dimensions = (each for kind in self.kinds.values() for each in kind.dimensions)
        sizes = {each: LABELS_OF_AN_ITEM if each is LABELS else size for each in dimensions}
        return Shape(sizes, dict(zip(self.segmentations, segments, strict=False)))

    def small(self, size: int) -> Iterator[Instance]:
        every = inputs.examples(self.kinds, self.shape(size), {})
        return (self.instance(size, values) for values in every)

    def sample(
        self, random: Random, size: int, segments: Iterable[int] = (), **given: Any
    ) -> Instance:
        """The data that is given stays, and the other inputs are drawn."""
        if given.keys() == self.kinds.keys():
            return {"size": size} | {name: given[name] for name in self.kinds}
        shape, values = self.shape(size, segments), dict[str, Any]()
        for name, kind in self.kinds.items():
            is_given = name in given
            values[name] = (
                handling(kind).value(given[name], size)
                if is_given
                else random_value(kind, random, shape, values)
            )
        return self.instance(size, values)

    def instance(self, size: int, values: Values) -> Instance:
        return {"size": size} | {n: handling(k).data(values[n]) for n, k in self.kinds.items()}

    def value(self, instance: Instance, name: str) -> Any:
        """An input as the spec takes it."""
        return handling(self.kinds[name]).value(instance[name], instance["size"])

    def values(self, instance: Instance) -> dict[str, Any]:
        return {name: self.value(instance, name) for name in self.kinds}

    def admits(self, instance: Any) -> bool:
        """Whether data from anywhere, such as a file, is an instance."""
        if type(instance) is not dict or set(instance) != {"size", *self.kinds}:
            return False
        size = instance["size"]
        if type(size) is not int or size < self.least_size:
            return False
        try:
            return all(self._admits(kind, instance[n], instance) for n, kind in self.kinds.items())
        except (TypeError, ValueError, KeyError, ZeroDivisionError):
            return False

    def _admits(self, kind: Kind, data: Any, instance: Instance) -> bool:
        size = instance["size"]
        match kind:
            case Segmentations():  # The spec checks the cuts, far sooner than the kind would.
                return type(data) is list and bool(Segmentation(data).length == size)
            case Tags() | Tables() if len(data) != size:
                return False
            case Tags() if not {*data} <= {*kind.tags}:
                return False
            case Labels() if len(data) != len(instance[kind.of]) - 1:
                return False
            case Numbers() if (type(data) is int) != (type(kind.samples[0]) is int):
                return False
            case Partitions():
                data = sorted(data)
        value = handling(kind).value(data, size)
        is_exact = json.dumps(handling(kind).data(value)) == json.dumps(data)
        return is_exact and kind.admits(value, self.shape(size))
