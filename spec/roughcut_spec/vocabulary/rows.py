"""Finite sequences whose size and entries may be unknown."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar, cast

from .values import all_of, formula, if_else, is_symbolic, negate

T = TypeVar("T")
U = TypeVar("U")


@dataclass(frozen=True, eq=False)
class Collection(Generic[T]):
    """The values `at(position)`, over the positions below `positions` that it `keeps`."""

    positions: int
    at: Callable[[int], T]
    keeps: Callable[[int], bool] = lambda _: True

    def map(self, function: Callable[[T], U]) -> "Collection[U]":
        return Collection(self.positions, lambda position: function(self.at(position)), self.keeps)

    def where(self, condition: Callable[[T], bool]) -> "Collection[T]":
        def keeps(position: int) -> bool:
            kept = self.keeps(position)
            if isinstance(kept, bool):
                return kept and condition(self.at(position))
            return all_of(kept, condition(self.at(position)))

        return Collection(self.positions, self.at, keeps)

    def __iter__(self) -> Iterator[T]:
        return (self.at(position) for position in range(self.positions) if self.keeps(position))

    def __bool__(self) -> bool:
        raise TypeError("a collection is not a condition; use exists(...)")

    def __eq__(self, other: object) -> bool:
        raise TypeError("compare collections with for_all(...) and exists(...)")


class Row(Collection[T]):
    """A collection that keeps every position, and so can be indexed."""

    def __init__(self, size: int, at: Callable[[int], T]) -> None:
        super().__init__(size, at)

    @property
    def size(self) -> int:
        return self.positions

    def map(self, function: Callable[[T], U]) -> "Row[U]":
        return Row(self.size, lambda position: function(self.at(position)))

    def __getitem__(self, position: int) -> T:
        if not is_symbolic(position, self.size) and not 0 <= position < self.size:
            raise IndexError(f"position {position} is outside a row of {self.size}")
        return self.at(position)

    def __eq__(self, other: object) -> bool:
        from .ranges import for_all  # The words on ranges are built on this module.

        if not isinstance(other, Row):
            raise TypeError(f"cannot compare a row with {other!r}")
        same_size = self.size == other.size
        if same_size is False:
            return False
        return all_of(same_size, for_all(indices(self.size), lambda i: self[i] == other[i]))

    def __ne__(self, other: object) -> bool:
        return negate(self == other)

    def __repr__(self) -> str:
        return "Row(...)" if is_symbolic(self.size) else f"row_of({list(self)!r})"


def indices(size: int) -> Row[int]:
    """Python's `range(size)`."""
    return Row(size, lambda position: position)


def row_of(entries: Iterable[T]) -> Row[T]:
    """Make a row from a list, or leave a row as it is."""
    if isinstance(entries, Row):
        return entries
    listed = tuple(entries)

    def at(position: int) -> T:
        if is_symbolic(position):
            entry = cast(T, formula("undefined", position, *listed[:1]))
            for index, candidate in enumerate(listed):
                entry = if_else(position == index, candidate, entry)
            return entry
        if position < 0:  # Python would count from the end, which no formula does.
            raise IndexError(f"position {position} is outside a row of {len(listed)}")
        return listed[position]

    return Row(len(listed), at)


def tabulate(size: int, entry: Callable[[int], T]) -> Row[T]:
    """`Row(size, entry)`, with each entry computed only once where the size is known."""
    return Row(size, entry if is_symbolic(size) else row_of(map(entry, range(size))).at)
