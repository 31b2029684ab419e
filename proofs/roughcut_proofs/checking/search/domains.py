"""The inputs of one search. Their kinds list and draw them; here they become plain data.

An instance holds its `size`, and for each input only lists, integers and strings, so that it can
be saved as JSON, shrunk, and sent to another process.
"""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import pairwise, product
from random import Random
from typing import Any

from roughcut_spec import Partition, Row, Segment, Segmentation, Subset, row_of
from roughcut_spec.vocabulary import all_of, exists, indices, is_symbolic, negate

from ...translator.sequences import derived
from ...translator.values import Listing, choice
from ...verifier import inputs
from ...verifier.inputs import (
    Distances,
    Kind,
    Labels,
    Numbers,
    Partitions,
    Segmentations,
    Segments,
    Subsets,
    Tables,
    Tags,
    Values,
)
from ...verifier.sizes import LABELS, TOKENS, Shape
from ..forms import OUTSIDE, TAG_TYPES, Unchecked

Instance = dict[str, Any]
SIDES = "reference", "prediction", "third"
LABELS_OF = {"reference": "labels", "prediction": "predicted_labels"}
LABELS_OF_AN_ITEM = 3


class Positions(Numbers):
    def __init__(self) -> None:
        super().__init__("a place from 0 to the number of tokens", 0)

    def admits(self, value: int, shape: Shape) -> bool:
        return 0 <= value <= shape.sizes[TOKENS]

    def examples(self, shape: Shape, earlier: Values) -> range:
        return range(shape.sizes[TOKENS] + 1)

    def sample(self, random: Random, shape: Shape, earlier: Values) -> int:
        cuts = [list(each.cuts) for each in earlier.values() if isinstance(each, Segmentation)]
        return random.choice(random.choice([*cuts, self.examples(shape, earlier)]))


BIO_SCOPE = "well-formed tags only, with the types X and Y"


class SegmentTypes(Labels):
    """A label for each segment, as BIO tags can show them: two runs of O would be one."""

    def admits(self, value: Any, shape: Shape) -> bool:
        if isinstance(value, Row) and (is_symbolic(value.size) or any(map(is_symbolic, value))):
            is_outside = value.map(lambda number: number == TAG_TYPES.index(OUTSIDE))
            repeats = indices(value.size - 1)
            return negate(exists(repeats, lambda at: all_of(is_outside[at], is_outside[at + 1])))
        return set(value) <= set(TAG_TYPES) and (OUTSIDE, OUTSIDE) not in pairwise(value)

    def typed(self, value: Listing) -> Listing:
        """Every number stands for a type: the first, unless it is the index of another."""

        def label(at: Any) -> Any:
            number = value.at(at)
            return choice(number == 1, TAG_TYPES[1], choice(number == 2, OUTSIDE, TAG_TYPES[0]))

        return derived(value.positions, label, Row)

    def readable(self, value: Iterable[int]) -> Row[str]:
        return row_of(TAG_TYPES[number if number in (1, 2) else 0] for number in value)

    def examples(self, shape: Shape, earlier: Values) -> Iterator[Row[str]]:
        rows = product(TAG_TYPES, repeat=earlier[self.of].size)
        return (row_of(row) for row in rows if self.admits(row, shape))

    def sample(self, random: Random, shape: Shape, earlier: Values) -> Row[str]:
        drawn = pairwise(["", *random.choices(TAG_TYPES, k=earlier[self.of].size)])
        return row_of(TAG_TYPES[0] if one == other == OUTSIDE else other for one, other in drawn)


@dataclass(frozen=True)
class Domain:
    kinds: dict[str, Kind]
    conditions: tuple[str, ...] = ()  # Which inputs are left out, in the words of a scope.
    most_segments: int = 20_000  # In a random case.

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
        own = (_caveat(name, kind) for name, kind in self.kinds.items())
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
        return (self._instance(size, values) for values in every)

    def sample(self, random: Random, size: int, segments: Iterable[int]) -> Instance:
        return self._instance(size, inputs.sample(self.kinds, random, self.shape(size, segments)))

    def _instance(self, size: int, values: Values) -> Instance:
        return {"size": size} | {n: _as_data(kind, values[n]) for n, kind in self.kinds.items()}

    def values(self, instance: Instance) -> Values:
        """The inputs as the spec takes them."""
        return {n: from_data(kind, instance[n], instance["size"]) for n, kind in self.kinds.items()}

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
            case Tags():
                pairs = pairwise([OUTSIDE, *data, OUTSIDE]) if kind.well_formed else ()
                is_listed = type(data) is list and len(data) == size and {*data} <= {*kind.tags}
                return is_listed and all(kind.may_follow(*pair) for pair in pairs)
            case Labels() if len(data) != len(instance[kind.of]) - 1:
                return False
            case Tables() if len(data) != size:
                return False
            case Partitions():
                data = sorted(data)
        value = from_data(kind, data, size)
        is_exact = json.dumps(_as_data(kind, value)) == json.dumps(data)
        return is_exact and kind.admits(value, self.shape(size))


def _caveat(name: str, kind: Kind) -> list[str]:
    match kind:
        case Tags():
            return [kind.description]
        case SegmentTypes():
            return [BIO_SCOPE]
        case Labels():
            return ["with labels up to renaming"]
        case Partitions():
            return ["numbered from 0", "with classes in order"]
        case Subsets():
            return ["numbered from 0"]
        case Tables():
            return [f"with {LABELS_OF_AN_ITEM} labels"]
        case Distances():
            return [f"for every {name}", f"where {name} is less than the number of tokens"]
        case Numbers() if not isinstance(kind, Positions):
            return [f"with {name} in {{{', '.join(map(str, kind.samples))}}}"]
    return []


def _as_data(kind: Kind, value: Any) -> Any:
    match kind:
        case Segmentations():
            return list(value.cuts)
        case Segments():
            return [value.start, value.end]
        case Partitions():
            return [list(value.class_of(first)) for first in value.representatives]
        case Tables():
            return list(map(list, value))
        case Numbers():
            return value if type(value) is int else str(value)
    return list(value)


def from_data(kind: Kind, data: Any, size: int) -> Any:
    match kind:
        case Segmentations():
            return Segmentation(data) if type(size) is int else Unchecked(data)
        case Segments():
            return Segment(*map(int, data))
        case Labels():
            return row_of(map(str, data))
        case Partitions():
            numbers = {member: n for n, members in enumerate(data) for member in members}
            return Partition(numbers[member] for member in range(size))
        case Subsets():
            return Subset.of(data, universe=size)
        case Tables():
            return row_of(Subset.of(each, universe=LABELS_OF_AN_ITEM) for each in data)
    return as_argument(kind, data)


def as_argument(kind: Kind, data: Any) -> Any:
    """A fresh value, as a user's function takes it. Segmentations have forms of their own."""
    match kind:
        case Segments():
            return tuple(data)
        case Partitions():
            return list(map(set, data))
        case Subsets():
            return set(data)
        case Tables():
            return [set(each) or None for each in data]
        case Numbers():
            return Fraction(data) if isinstance(kind.samples[0], Fraction) else data
    return list(data)
