"""The inputs that a measure takes: how to list, sample, check and pass them.

An instance holds only lists, integers and strings, so that it can be stored as JSON.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from itertools import accumulate, combinations, pairwise, product
from random import Random
from typing import Any

from hypothesis import strategies as st

from ..strategies import segmentation_tuples
from ..verifier.inputs import up_to_renaming

Instance = dict[str, Any]
LABELS_OF = {"reference": "labels", "prediction": "predicted_labels"}
LETTERS = "xyzuvwabcdefghijklmnopqrst"


class Form(StrEnum):
    """How a function takes a segmentation."""

    CUTS = "cuts"
    LENGTHS = "lengths"
    SPANS = "spans"

    def of(self, cuts: list[int]) -> list[Any]:
        if self is Form.CUTS:
            return list(cuts)
        return [
            end - start if self is Form.LENGTHS else (start, end) for start, end in pairwise(cuts)
        ]


@dataclass(frozen=True)
class Parameter:
    """Each function here takes the size, and the values of the parameters to the left."""

    name: str
    small: Callable[[int, Instance], Iterable[Any]]
    sample: Callable[[int, Instance], st.SearchStrategy[Any]]
    admits: Callable[[Any, int, Instance], bool]
    passed: Callable[[Any], Any] | None  # None for a segmentation, which the form decides.
    is_keyword: bool = False


def _is_subset(value: Any, size: int, _: object = None) -> bool:
    is_integers = type(value) is list and all(type(entry) is int for entry in value)
    return is_integers and value == sorted({entry for entry in value if 0 <= entry < size})


def _subsets(size: int, _: object = None) -> list[list[int]]:
    return [list(chosen) for n in range(size + 1) for chosen in combinations(range(size), n)]


def _some_subset(size: int, _: object = None) -> st.SearchStrategy[list[int]]:
    flags = st.lists(st.booleans(), min_size=size, max_size=size)
    return flags.map(lambda drawn: [x for x, is_member in enumerate(drawn) if is_member])


def cuts(name: str) -> Parameter:
    return Parameter(
        name,
        lambda size, _: ([0, *(n + 1 for n in inner), size] for inner in _subsets(size - 1)),
        lambda size, _: st.nothing(),  # Segmentations are sampled together, by their family.
        lambda value, size, _: _is_subset(value, size + 1) and value[:1] + value[-1:] == [0, size],
        None,
    )


def segment(name: str) -> Parameter:
    return Parameter(
        name,
        lambda size, _: map(list, combinations(range(size + 1), 2)),
        lambda size, _: st.sets(st.integers(0, size), min_size=2, max_size=2).map(sorted),
        lambda value, size, _: _is_subset(value, size + 1) and len(value) == 2,
        tuple,
    )


def labels(name: str, *, of: str) -> Parameter:
    def small(_: int, earlier: Instance) -> Iterator[list[str]]:
        rows = up_to_renaming(len(earlier[of]) - 1, len(set(earlier.get("labels", []))))
        return ([LETTERS[number] for number in row] for row in rows)

    def sample(_: int, earlier: Instance) -> st.SearchStrategy[list[str]]:
        size = len(earlier[of]) - 1
        pattern = st.lists(st.sampled_from(LETTERS[:4]), min_size=min(size, 12), max_size=12)
        return pattern.map(lambda drawn: (drawn * size)[:size])

    def admits(value: Any, _: int, earlier: Instance) -> bool:
        return type(value) is list and list(map(type, value)) == [str] * (len(earlier[of]) - 1)

    return Parameter(name, small, sample, admits, list)


def subset(name: str) -> Parameter:
    return Parameter(name, _subsets, _some_subset, _is_subset, set)


def _grouped(numbers: Iterable[int]) -> list[list[int]]:
    classes: dict[int, list[int]] = {}
    for member, number in enumerate(numbers):
        classes.setdefault(number, []).append(member)
    return list(classes.values())


CLASSES = Parameter(
    "classes",
    lambda size, _: map(_grouped, up_to_renaming(size, 0)),
    lambda size, _: st.lists(st.integers(0, size // 2), min_size=size, max_size=size).map(_grouped),
    lambda value, size, _: (
        type(value) is list
        and all(_is_subset(members, size) and members for members in value)
        and sorted(member for members in value for member in members) == list(range(size))
    ),
    lambda value: [set(members) for members in value],
)


def answers(name: str) -> Parameter:
    """One set of labels out of three for each item, passed as None where it is empty."""
    return Parameter(
        name,
        lambda size, _: map(list, product(_subsets(3), repeat=size)),
        lambda size, _: st.lists(_some_subset(3), min_size=size, max_size=size),
        lambda value, size, _: (
            type(value) is list and len(value) == size and all(_is_subset(v, 3) for v in value)
        ),
        lambda value: [set(each) or None for each in value],
    )


def option(
    name: str, values: Callable[[int], list[Any]], passed: Callable[[Any], Any]
) -> Parameter:
    return Parameter(
        name,
        lambda size, _: values(size),
        lambda size, _: st.sampled_from(values(size)),
        lambda value, size, _: any(type(value) is type(v) and value == v for v in values(size)),
        passed,
        is_keyword=True,
    )


UNIVERSE = option("universe", lambda size: [list(range(size))], set)
WEIGHT = option("weight", lambda _: ["1/2", "1/5", "3/4"], Fraction)
BETA = option("beta", lambda _: ["1", "2", "1/2"], Fraction)
K = option("k", lambda _: [0, 1, 2, 3], int)
POSITION = Parameter(
    "position",
    lambda size, _: range(size + 1),
    lambda size, _: st.integers(0, size),
    lambda value, size, _: type(value) is int and 0 <= value <= size,
    int,
)


@dataclass(frozen=True)
class Family:
    parameters: tuple[Parameter, ...]
    unit: str = "tokens"
    enumerated: int = 8  # How far all cases are tried, unless the user says otherwise.
    most_segments: int = 400  # In a sample; some definitions take exponential time.
    caveat: str = ""  # What "all cases" leaves out.

    @property
    def segmentations(self) -> list[str]:
        return [parameter.name for parameter in self.parameters if parameter.passed is None]

    @property
    def least_size(self) -> int:
        return 0 if self.unit == "objects" else 1

    def small(self, size: int) -> Iterator[Instance]:
        def extended(earlier: Instance, rest: tuple[Parameter, ...]) -> Iterator[Instance]:
            if not rest:
                yield earlier
                return
            for value in rest[0].small(size, earlier):
                yield from extended({**earlier, rest[0].name: value}, rest[1:])

        return extended({"size": size}, self.parameters)

    def samples(self, pieces: int, length: int) -> st.SearchStrategy[Instance]:
        """Instances of up to so many pieces of up to that length; without tokens, objects."""
        names = self.segmentations
        repeats = -(-pieces // 12)  # Hypothesis rarely draws a long list, but a short one repeats.

        @st.composite
        def instances(draw: st.DrawFn) -> Instance:
            instance: Instance = {}
            if names and pieces > 12 and draw(st.booleans()):
                instance = _lopsided(names, pieces, length, Random(draw(st.integers(0, 2**32))))
            elif names:
                sides = segmentation_tuples(
                    len(names), max_segments=min(pieces, 12), max_length=length
                )
                drawn, times = draw(sides), draw(st.integers(1, repeats))
                instance = {n: _repeated(side, times) for n, side in zip(names, drawn, strict=True)}
                instance["size"] = drawn[0][-1] * times
            else:
                most = pieces * length if self.unit == "tokens" else min(pieces, 30)
                instance["size"] = draw(st.integers(self.least_size, most))
            for parameter in self.parameters:
                if parameter.name not in instance:
                    instance[parameter.name] = draw(parameter.sample(instance["size"], instance))
            return instance

        return instances()

    def admits(self, instance: Any) -> bool:
        names = {"size", *(parameter.name for parameter in self.parameters)}
        if (
            type(instance) is not dict
            or set(instance) != names
            or type(instance["size"]) is not int
        ):
            return False
        earlier = {"size": instance["size"]}
        for parameter in self.parameters:
            if not parameter.admits(instance[parameter.name], instance["size"], earlier):
                return False
            earlier[parameter.name] = instance[parameter.name]
        return bool(instance["size"] >= self.least_size)

    def arguments(self, instance: Instance, form: Form) -> tuple[list[Any], dict[str, Any]]:
        """Fresh arguments, which the function is free to spoil."""
        values = {p.name: (p.passed or form.of)(instance[p.name]) for p in self.parameters}
        keywords = {p.name: values.pop(p.name) for p in self.parameters if p.is_keyword}
        return list(values.values()), keywords


def _lopsided(names: list[str], pieces: int, length: int, random: Random) -> Instance:
    """Many pieces with no period, of which a side may keep all the cuts, or hardly any."""
    lengths = [random.randint(1, length) for _ in range(random.randint(pieces // 2, pieces))]
    lengths[random.randrange(len(lengths))] += length
    *inner, size = accumulate(lengths)
    instance: Instance = {"size": size}
    for name in names:
        share = random.choice([0, 0.05, 0.5, 1])
        instance[name] = [0, *(cut for cut in inner if random.random() < share), size]
    return instance


def _repeated(points: list[int], times: int) -> list[int]:
    return [0, *(cut + time * points[-1] for time in range(times) for cut in points[1:])]


PAIR = Family((cuts("reference"), cuts("prediction")))
