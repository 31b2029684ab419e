"""Partitions and rough approximations (Paroubek and Tannier, section 3), in linear time."""

from collections.abc import Hashable, Iterable, Set
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, compress
from typing import Generic, TypeVar

from ..core.arguments import listed, one_of, require_set, require_within
from ..core.counts import ratio
from ..core.errors import InputError
from .rough_sweeps import approximation_sweep

Object = TypeVar("Object", bound=Hashable)


@dataclass(frozen=True)
class Approximation(Generic[Object]):
    """What a partition can tell of a set."""

    lower: frozenset[Object]
    """The objects whose whole class lies inside the set."""

    upper: frozenset[Object]
    """The objects whose class meets the set."""

    @property
    def boundary(self) -> frozenset[Object]:
        """The objects that may or may not belong to the set."""
        return self.upper - self.lower

    @property
    def accuracy(self) -> Fraction | None:
        """Equation 7's α, the size of `lower` over that of `upper`. None for the empty set."""
        return ratio(len(self.lower), len(self.upper))


def approximate(classes: Iterable[Set[Object]], target: Set[Object]) -> Approximation[Object]:
    """Approximate a set from below and from above by unions of classes.

    The classes must be non-empty and disjoint, and hold every object of the target.

    >>> rough = approximate([{1, 2}, {3}], {1, 3})
    >>> sorted(rough.lower), sorted(rough.upper), sorted(rough.boundary), rough.accuracy
    ([3], [1, 2, 3], [1, 2], Fraction(1, 3))
    """
    partition = Partition(classes)
    partition.require_covers("target", target)
    return partition.approximate(target)


class Partition(Generic[Object]):
    """An argument that is a list of classes, checked once."""

    def __init__(self, classes: Iterable[Set[Object]], name: str = "classes") -> None:
        self._classes = listed(name, classes)
        self._position_of: dict[Object, int] = {}
        for position, members in enumerate(self._classes):
            require_set(f"{name}[{position}]", members)
            if not members:
                raise InputError(f"{name}[{position}] is empty, but a class needs an object")
            if taken := [member for member in members if member in self._position_of]:
                other = min(self._position_of[member] for member in taken)
                raise InputError(
                    f"{name}[{position}] shares {one_of(members & self._classes[other])} with "
                    f"{name}[{other}], but classes must not overlap"
                )
            self._position_of.update(dict.fromkeys(members, position))

    def require_covers(self, name: str, members: Set[Object]) -> None:
        require_set(name, members)
        require_within(name, members, self._position_of.keys(), outside="in no class")

    def as_row(self, members: Set[Object]) -> list[int]:
        """A set as the proved loops take it. Objects are numbered in the order of their classes."""
        return [int(member in members) for member in self._position_of]

    def approximate_as_rows(self, target: Set[Object]) -> tuple[list[int], list[int]]:
        met, left, lower, upper = ([0] * len(self._position_of) for _ in range(4))
        classes = list(self._position_of.values())
        approximation_sweep(classes, self.as_row(target), met, left, lower, upper)
        return lower, upper

    def approximate(self, target: Set[Object]) -> Approximation[Object]:
        rows = self.approximate_as_rows(target)
        return Approximation(*(frozenset(compress(self._position_of, row)) for row in rows))

    def positive_region(self, decisions: "Partition[Object]") -> frozenset[Object]:
        decisions.require_covers("classes", self._position_of.keys())
        self.require_covers("decisions", decisions._position_of.keys())
        decision_of = decisions._position_of.__getitem__
        settled = (each for each in self._classes if len(set(map(decision_of, each))) == 1)
        return frozenset(chain.from_iterable(settled))


def positive_region(
    classes: Iterable[Set[Object]], decisions: Iterable[Set[Object]]
) -> frozenset[Object]:
    """The objects whose class lies inside one class of `decisions`, and so settles their decision.

    Both arguments are partitions of the same objects.

    >>> sorted(positive_region([{1, 2}, {3}], [{1}, {2, 3}]))
    [3]
    """
    return Partition(classes).positive_region(Partition(decisions, "decisions"))


def degree_of_dependency(
    classes: Iterable[Set[Object]], decisions: Iterable[Set[Object]]
) -> Fraction | None:
    """γ, the share of the objects that lie in the positive region. None if there are no objects.

    >>> degree_of_dependency([{1, 2}, {3}], [{1}, {2, 3}])
    Fraction(1, 3)
    """
    given = listed("classes", classes)
    return ratio(len(positive_region(given, decisions)), sum(map(len, given)))
