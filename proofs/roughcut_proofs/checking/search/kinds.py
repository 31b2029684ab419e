"""What a search needs of each kind of input, beyond listing it, drawing it and making a symbol.

It keeps inputs as data: lists, integers and strings, which can be saved as JSON and cut down.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise, product
from random import Random
from typing import Any, NamedTuple

from roughcut_spec import Partition, Row, Segment, Segmentation, Subset, row_of
from roughcut_spec.vocabulary import all_of, exists, indices, is_symbolic, negate

from ...tactics.random_inputs import random_value
from ...translator.sequences import derived
from ...translator.values import Listing, choice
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
from ...verifier.sizes import TOKENS, Shape
from ..forms import OUTSIDE, TAG_TYPES, Unchecked

LABELS_OF_AN_ITEM = 3


class Positions(Numbers):
    def __init__(self) -> None:
        super().__init__("a place from 0 to the number of tokens", 0)

    def admits(self, value: int, shape: Shape) -> bool:
        return all_of(0 <= value, value <= shape.sizes[TOKENS])

    def examples(self, shape: Shape, earlier: Values) -> range:
        return range(shape.sizes[TOKENS] + 1)


class SegmentTypes(Labels):
    """A label for each segment, as BIO tags can show them: two runs of O would be one."""

    def limit(self, name: str) -> str:
        return "well-formed tags only, with the types X and Y"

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


@random_value.register
def _(kind: Positions, random: Random, shape: Shape, earlier: Values) -> int:
    cuts = [list(each.cuts) for each in earlier.values() if isinstance(each, Segmentation)]
    return random.choice(random.choice([*cuts, kind.examples(shape, earlier)]))


@random_value.register
def _(kind: SegmentTypes, random: Random, shape: Shape, earlier: Values) -> Row[str]:
    drawn = pairwise(["", *random.choices(TAG_TYPES, k=earlier[kind.of].size)])
    return row_of(TAG_TYPES[0] if one == other == OUTSIDE else other for one, other in drawn)


class Removal(NamedTuple):
    """Taking out the tokens, objects or items from `start` to `end`."""

    start: int
    end: int

    def point(self, point: int) -> int:
        return point if point <= self.start else max(self.start, point - (self.end - self.start))

    def entries(self, entries: list[Any]) -> list[Any]:
        return entries[: self.start] + entries[self.end :]

    def members(self, members: list[int]) -> list[int]:
        return [self.point(each) for each in members if not self.start <= each < self.end]


def _same(value: Any) -> Any:
    return value


@dataclass(frozen=True)
class Handling:
    value: Callable[[Any, int], Any]  # From data and the size, to a value of the spec.
    data: Callable[[Any], Any] = list  # And back.
    # From a value of the spec to what a user's function takes, in a search and in a proof alike.
    argument: Callable[[Any], Any] = list
    without: Callable[[Removal, Any], Any] = lambda _, data: data
    # What `argument` never gives, in the words of any scope. It has no default: each must say.
    conventions: tuple[str, ...] = field(kw_only=True)
    caveats: tuple[str, ...] = ()  # What else a search of "all cases" leaves out.


def _partition(classes: list[list[int]], size: int) -> Partition:
    numbers = {member: n for n, members in enumerate(classes) for member in members}
    return Partition(numbers[member] for member in range(size))


def _classes(classes: Partition) -> list[set[int]]:
    return [set(classes.class_of(first)) for first in classes.representatives]


_HANDLING: dict[type, Handling] = {
    # Their forms say what a function takes. They are cut down together with their labels.
    Segmentations: Handling(
        value=lambda cuts, size: (Segmentation if type(size) is int else Unchecked)(cuts),
        data=lambda segmentation: list(segmentation.cuts),
        conventions=(),
    ),
    Labels: Handling(
        lambda labels, _: row_of(map(str, labels)),
        conventions=(),
        caveats=("with labels up to renaming",),
    ),
    Segments: Handling(
        value=lambda ends, _: Segment(*map(int, ends)),
        data=lambda segment: [segment.start, segment.end],
        argument=lambda segment: (segment.start, segment.end),
        without=lambda removal, ends: list(map(removal.point, ends)),
        conventions=("with 0 <= start < end",),
    ),
    Tags: Handling(lambda tags, _: list(tags), without=Removal.entries, conventions=()),
    Subsets: Handling(
        value=lambda members, size: Subset.of(members, universe=size),
        argument=set,
        without=Removal.members,
        conventions=("numbered from 0",),
    ),
    Partitions: Handling(
        value=_partition,
        data=lambda classes: list(map(sorted, _classes(classes))),
        argument=_classes,
        without=lambda removal, classes: sorted(filter(None, map(removal.members, classes))),
        conventions=(
            "numbered from 0",
            "with classes in order",
            "where the classes are a partition of all objects",
        ),
    ),
    Tables: Handling(
        value=lambda rows, _: row_of(Subset.of(each, universe=LABELS_OF_AN_ITEM) for each in rows),
        data=lambda answers: list(map(list, answers)),
        argument=lambda answers: [set(each) or None for each in answers],
        without=Removal.entries,
        conventions=("numbered from 0", "with None for each empty set"),
        caveats=(f"with {LABELS_OF_AN_ITEM} labels",),
    ),
    Numbers: Handling(
        value=lambda number, _: Fraction(number) if type(number) is str else number,
        data=lambda number: number if type(number) is int else str(number),
        argument=_same,
        conventions=(),
    ),
    Positions: Handling(
        lambda place, _: place, _same, _same, without=Removal.point, conventions=()
    ),
}


def handling(kind: Kind) -> Handling:
    return next(_HANDLING[each] for each in type(kind).__mro__ if each in _HANDLING)


def caveats(name: str, kind: Kind) -> Iterable[str]:
    match kind:
        case Tags() | SegmentTypes():
            return [kind.limit(name)]
        case Distances():
            return [kind.limit(name), f"where {name} is less than the number of tokens"]
        case Numbers() if not isinstance(kind, Positions):
            return [f"with {name} in {{{', '.join(map(str, kind.samples))}}}"]
    return handling(kind).caveats
