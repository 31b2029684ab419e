"""Subsets of a finite universe, whose objects are numbered from 0."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from .definitions import definition
from .vocabulary import (
    Row,
    is_symbolic,
    row_of,
)


@definition
@dataclass(frozen=True, eq=False)
class Subset:
    """A set with Python's operators: `&`, `|`, `-`, `<=`, `==`, and `~` for the complement.

    >>> ~(Subset.of({0}, universe=3) | Subset.of({1}, universe=3))
    Subset.of({2}, universe=3)
    """

    membership: Row[bool]

    @staticmethod
    def of(members: Iterable[int], *, universe: int) -> "Subset":
        listed = set(members)
        if strays := listed - set(range(universe)):
            raise ValueError(f"members {strays} lie outside the universe, range({universe})")
        return Subset.where(universe, lambda x: x in listed)

    @staticmethod
    def where(universe: int, condition: Callable[[int], bool]) -> "Subset":
        return Subset(row_of(condition(x) for x in range(universe)))

    @property
    def universe(self) -> int:
        """The number of objects, members or not."""
        return self.membership.size

    @property
    def size(self) -> int:
        return sum(self.membership)

    @property
    def is_inhabited(self) -> bool:
        return any(self.membership)

    def has(self, x: int) -> bool:
        return self.membership[x]

    def __contains__(self, x: int) -> bool:
        return 0 <= x < self.universe and self.has(x)

    def __len__(self) -> int:
        return self.size

    def _shared_universe(self, other: object) -> int:
        if not isinstance(other, Subset):
            raise TypeError(f"expected a Subset, got {other!r}")
        universe = self.membership.size
        if universe != other.membership.size:
            raise ValueError(f"the universes differ: {universe} and {other.universe} objects")
        return universe

    def __and__(self, other: "Subset") -> "Subset":
        universe = self._shared_universe(other)
        return Subset.where(universe, lambda x: self.has(x) and other.has(x))

    def __or__(self, other: "Subset") -> "Subset":
        universe = self._shared_universe(other)
        return Subset.where(universe, lambda x: self.has(x) or other.has(x))

    def __invert__(self) -> "Subset":
        return Subset.where(self.universe, lambda x: not self.has(x))

    def __sub__(self, other: "Subset") -> "Subset":
        return self & ~other

    def __le__(self, other: "Subset") -> bool:
        return all(not self.has(x) or other.has(x) for x in range(self._shared_universe(other)))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Subset):
            raise TypeError(f"cannot compare a subset with {other!r}")
        return self.membership == other.membership

    def __bool__(self) -> bool:
        return self.is_inhabited

    def __iter__(self) -> Iterator[int]:
        return (x for x in range(self.universe) if self.has(x))

    def __repr__(self) -> str:
        if is_symbolic(self.membership.size) or is_symbolic(*self.membership):
            return "Subset(...)"
        return f"Subset.of({set(self)}, universe={self.universe})"
