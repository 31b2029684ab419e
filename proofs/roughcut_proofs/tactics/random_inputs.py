"""Random values of each kind of input. They can only take a verdict away."""

from collections.abc import Iterator, Mapping
from functools import cache, singledispatch
from random import Random
from typing import Any

from roughcut_spec import Partition, Row, Segment, Segmentation, Subset, row_of

from ..kernel.formulas import BOOL
from ..verifier.claim import Claim
from ..verifier.inputs import (
    Distances,
    Integers,
    Kind,
    Labels,
    Partitions,
    Segmentations,
    Segments,
    Subsets,
    Tables,
    Tags,
    Universe,
    Values,
)
from ..verifier.sizes import OBJECTS, TOKENS, Shape

LARGE_SIZES = (8,) * 12 + (16,) * 8 + (32,) * 3


def large_inputs(claim: Claim) -> Iterator[tuple[Values, Shape]]:
    """Seeded, and far past the sizes that the solver searches."""
    random = Random(0)
    for limit in LARGE_SIZES:
        shape = Shape({each: random.randint(limit // 2, limit) for each in claim.dimensions})
        yield sample(claim.kinds, random, shape), shape


@singledispatch
def random_value(kind: Kind, random: Random, shape: Shape, earlier: Values) -> Any:
    """A random value of this shape, however large."""
    return random.choice(list(kind.examples(shape, earlier)))


@random_value.register
def _(kind: Segmentations, random: Random, shape: Shape, earlier: Values) -> Segmentation:
    """`shape.segments` is in the order of the parameters. Cuts often lie near earlier ones."""
    end = kind.end(shape)
    wanted = (count for name, count in shape.segments.items() if name not in earlier)
    count = min(next(wanted, random.randint(1, min(end, 30))), end)
    known = [cut for each in earlier.values() if type(each) is Segmentation for cut in each.cuts]
    cuts, borrowed = {0, end}, random.choice([0, 0.5, 0.9]) if known else 0
    while len(cuts) <= count:
        if random.random() < borrowed:
            cuts.add(min(abs(random.choice(known) + random.choice([-1, 0, 0, 0, 1])), end))
        else:
            cuts.add(random.randrange(end))
    return Segmentation(sorted(cuts))


@random_value.register
def _(kind: Segments, random: Random, shape: Shape, earlier: Values) -> Segment:
    return Segment(*sorted(random.sample(range(shape.sizes[TOKENS] + 1), 2)))


@random_value.register
def _(kind: Tags, random: Random, shape: Shape, earlier: Values) -> list[str]:
    """Spans go on, or an earlier sequence is copied, until a change that may be rare."""
    size = shape.sizes[TOKENS]
    copied = next((each for each in earlier.values() if type(each) is list), None)
    is_tidy = kind.well_formed or random.random() < 0.5
    changes = random.choice([1, 0.3, 0.05, 2 / (size + 1), 0])
    return varied(kind, random, size, copied, changes, is_tidy)


def varied(
    kind: Tags, random: Random, size: int, copied: list[str] | None, changes: float, is_tidy: bool
) -> list[str]:
    """A share of the tags is drawn anew, and if `is_tidy` so is each that is ill-formed."""
    tags = ["O"]
    successors = cache(kind.successors)
    for token in range(size):
        options = successors(tags[-1], token == size - 1) if is_tidy else kind.tags
        tag = copied[token] if copied else "O" if tags[-1] == "O" else f"I{tags[-1][1:]}"
        is_kept = tag in options and random.random() >= changes and (token or copied)
        tags.append(tag if is_kept else random.choice(options))
    return tags[1:]


@random_value.register
def _(kind: Labels, random: Random, shape: Shape, earlier: Values) -> Row[str]:
    return kind.readable(_numbers(random, earlier[kind.of].size))


@random_value.register
def _(kind: Partitions, random: Random, shape: Shape, earlier: Values) -> Partition:
    return Partition(_numbers(random, shape.sizes[OBJECTS]))


@random_value.register
def _(kind: Subsets, random: Random, shape: Shape, earlier: Values) -> Subset:
    return _some_subset(random, kind.universe(shape))


@random_value.register
def _(kind: Universe, random: Random, shape: Shape, earlier: Values) -> Subset:
    return next(kind.examples(shape, earlier))


@random_value.register
def _(kind: Integers, random: Random, shape: Shape, earlier: Values) -> Row[int]:
    return row_of(random.choices(kind.samples, k=shape.sizes[kind.dimensions[0]]))


@random_value.register
def _(kind: Tables, random: Random, shape: Shape, earlier: Values) -> Row[Any]:
    rows, columns = kind.extent(shape, earlier)
    draw = _some_subset if kind.sort == BOOL else _numbers
    return row_of(draw(random, columns) for _ in range(rows))


@random_value.register
def _(kind: Distances, random: Random, shape: Shape, earlier: Values) -> int:
    return random.choice(kind.examples(shape, earlier)[: random.choice([3, 30, None])])


def sample(kinds: Mapping[str, Kind], random: Random, shape: Shape) -> Values:
    values: dict[str, Any] = {}
    for name, kind in kinds.items():
        values[name] = random_value(kind, random, shape, values)
    return values


def _numbers(random: Random, size: int) -> Row[int]:
    return row_of(random.choices(range(random.choice([2, 4, size + 1])), k=size))


def _some_subset(random: Random, universe: int) -> Subset:
    share = random.random()
    return Subset(row_of(random.random() < share for _ in range(universe)))
