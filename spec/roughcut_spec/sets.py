"""Subsets of a finite universe, whose objects are numbered from 0."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from .vocabulary import (
    Row,
    all_of,
    any_of,
    count,
    exists,
    for_all,
    implies,
    indices,
    is_symbolic,
    negate,
    tabulate,
)
from .vocabulary.requirements import unmet
from .vocabulary.values import truth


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
        return Subset(tabulate(universe, condition))

    @property
    def universe(self) -> int:
        """The number of objects, members or not."""
        return self.membership.size

    @property
    def size(self) -> int:
        return count(self.membership, truth)

    @property
    def is_inhabited(self) -> bool:
        return exists(self.membership, truth)

    def has(self, x: int) -> bool:
        return self.membership[x]

    def _shared_universe(self, other: object) -> int:
        if not isinstance(other, Subset):
            raise TypeError(f"expected a Subset, got {other!r}")
        universe = self.membership.size
        if unmet(universe == other.membership.size):
            raise ValueError(f"the universes differ: {universe} and {other.universe} objects")
        return universe

    def __and__(self, other: "Subset") -> "Subset":
        universe = self._shared_universe(other)
        return Subset.where(universe, lambda x: all_of(self.has(x), other.has(x)))

    def __or__(self, other: "Subset") -> "Subset":
        universe = self._shared_universe(other)
        return Subset.where(universe, lambda x: any_of(self.has(x), other.has(x)))

    def __invert__(self) -> "Subset":
        return Subset.where(self.universe, lambda x: negate(self.has(x)))

    def __sub__(self, other: "Subset") -> "Subset":
        return self & ~other

    def __le__(self, other: "Subset") -> bool:
        objects = indices(self._shared_universe(other))
        return for_all(objects, lambda x: implies(self.has(x), other.has(x)))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Subset):
            raise TypeError(f"cannot compare a subset with {other!r}")
        return self.membership == other.membership

    def __ne__(self, other: object) -> bool:
        return negate(self == other)

    def __bool__(self) -> bool:
        raise TypeError("a subset is not a condition; use .is_inhabited")

    def __iter__(self) -> Iterator[int]:
        return iter(indices(self.universe).where(self.has))

    def __repr__(self) -> str:
        if is_symbolic(self.universe) or is_symbolic(*self.membership):
            return "Subset(...)"
        return f"Subset.of({set(self)}, universe={self.universe})"
