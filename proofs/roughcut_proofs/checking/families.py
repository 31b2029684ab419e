"""The inputs that a measure takes, all its arguments together."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from importlib import import_module
from itertools import accumulate
from random import Random
from typing import Any

from hypothesis import strategies as st

from ..strategies import segmentation_tuples
from .forms import TAG_TYPES, Form
from .parameters import LABELS_OF, POSITION, Instance, Parameter, cuts, runs_apart, tag_types

__all__ = ["PAIR", "Family", "Instance"]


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

    def with_caveat(self, caveat: str) -> "Family":
        return replace(self, caveat=", ".join(filter(None, [self.caveat, caveat])))

    def tagged(self) -> "Family":
        """The same inputs for a function of BIO tags, in which both sides have labels."""
        kept = [each for each in self.parameters if each.name not in LABELS_OF.values()]
        parameters = (*kept, *map(tag_types, self.segmentations))
        caveat = self.caveat if len(kept) == len(self.parameters) else ""
        family = replace(self, parameters=parameters, enumerated=4, caveat=caveat)
        return family.with_caveat("with the types X and Y")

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

    def large(self, pieces: int, length: int, random: Random) -> Iterator[Instance]:
        """A few instances of that very scale, in which a side has all the cuts, some or none."""
        for shares in [1, 0, 0.5], [1, 0.5, 0], [0, 1, 0.5], [0.05, 1, 0], [0.5, 0.5, 1]:
            lengths = [random.randint(1, length) for _ in range(pieces)]
            instance = _thinned(lengths, zip(self.segmentations, shares, strict=False), random)
            for parameter in self.parameters:
                if parameter.name not in instance:
                    instance[parameter.name] = _picked(parameter, instance, random)
            yield instance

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

    def arguments(self, instance: Instance, form: Form, arrays: bool = False) -> dict[str, Any]:
        """Fresh arguments by name, which the function is free to spoil."""

        def value(parameter: Parameter) -> Any:
            if parameter.passed:
                return parameter.passed(instance[parameter.name])
            labels = instance.get(LABELS_OF.get(parameter.name, ""))
            encoded = form.of(instance[parameter.name], labels)
            return import_module("numpy").array(encoded) if arrays else encoded

        return {each.name: value(each) for each in self.parameters if not each.is_in_tags}

    def split(self, arguments: dict[str, Any]) -> tuple[list[Any], dict[str, Any]]:
        """The positional arguments, and the keywords."""
        keywords = {p.name: arguments[p.name] for p in self.parameters if p.is_keyword}
        return [value for name, value in arguments.items() if name not in keywords], keywords


def _lopsided(names: list[str], pieces: int, length: int, random: Random) -> Instance:
    """Many pieces with no period, of which a side may keep all the cuts, or hardly any."""
    lengths = [random.randint(1, length) for _ in range(random.randint(pieces // 2, pieces))]
    lengths[random.randrange(len(lengths))] += length
    return _thinned(lengths, ((name, random.choice([0, 0.05, 0.5, 1])) for name in names), random)


def _thinned(lengths: list[int], shares: Iterable[tuple[str, float]], random: Random) -> Instance:
    """Each side keeps its share of the cuts between pieces of these lengths."""
    *inner, size = accumulate(lengths)
    instance: Instance = {"size": size}
    for name, share in shares:
        instance[name] = [0, *(cut for cut in inner if random.random() < share), size]
    return instance


def _picked(parameter: Parameter, earlier: Instance, random: Random) -> Any:
    """A value for a parameter that comes beside segmentations."""
    if parameter is POSITION:
        return random.choice(earlier[random.choice(list(earlier)[1:])])
    for side, name in LABELS_OF.items():
        if parameter.name == name:
            return runs_apart(random.choices(TAG_TYPES, k=len(earlier[side]) - 1))
    return random.choice(list(parameter.small(earlier["size"], earlier)))


def _repeated(points: list[int], times: int) -> list[int]:
    return [0, *(cut + time * points[-1] for time in range(times) for cut in points[1:])]


PAIR = Family((cuts("reference"), cuts("prediction")))
