"""Finite sequences whose size and entries may be unknown."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, is_dataclass
from fractions import Fraction
from operator import index as plain_integer
from typing import Any, Generic, TypeVar, cast, overload

from .requirements import note, only_if
from .values import Symbolic, all_of, formula, if_else, is_symbolic, may_be_none, negate

T = TypeVar("T")
U = TypeVar("U")


def always(_: object) -> bool:
    return True


@dataclass(frozen=True, eq=False)
class Collection(Generic[T]):
    """The values `at(position)`, over the positions below `positions` that it `keeps`."""

    positions: int
    at: Callable[[int], T]
    keeps: Callable[[int], bool] = always

    def map(self, function: Callable[[T], U]) -> "Collection[U]":
        return Collection(self.positions, lambda position: function(self.at(position)), self.keeps)

    def where(self, condition: Callable[[T], bool]) -> "Collection[T]":
        def keeps(position: int) -> bool:
            kept = self.keeps(position)
            if isinstance(kept, bool):
                return kept and condition(self.at(position))
            return all_of(kept, only_if(kept, lambda: condition(self.at(position))))

        return Collection(self.positions, self.at, keeps)

    def __iter__(self) -> Iterator[T]:
        return (self.at(position) for position in range(self.positions) if self.keeps(position))

    def __bool__(self) -> bool:
        raise TypeError("a collection is not a condition; use exists(...)")

    def __eq__(self, other: object) -> bool:
        raise TypeError("compare collections with for_all(...) and exists(...)")


class Row(Collection[T], Sequence[T]):
    """A list that cannot be changed. `Row(size, entry)` works out each entry when it is asked.

    >>> squares = Row(4, lambda index: index * index)
    >>> len(squares), squares[-1], squares[1:3], squares == [0, 1, 4, 9]
    (4, 9, [1, 4], True)
    """

    size: int

    def __init__(self, size: int, at: Callable[[int], T]) -> None:
        fields = self.__dict__  # Enumeration makes millions of rows, and this is the quick way.
        fields["size"] = fields["positions"] = size
        fields["at"], fields["keeps"] = at, always

    def map(self, function: Callable[[T], U]) -> "Row[U]":
        return Row(self.size, lambda position: function(self.at(position)))

    def __len__(self) -> int:
        return len(range(self.size))

    def __bool__(self) -> bool:
        return len(self) > 0

    @overload
    def __getitem__(self, position: int) -> T: ...

    @overload
    def __getitem__(self, position: slice) -> list[T]: ...

    def __getitem__(self, position: int | slice) -> T | list[T]:
        if isinstance(position, slice):
            return [self.at(each) for each in range(self.size)[position]]
        if is_symbolic(position, self.size):
            return self.entry(position)
        return self.at(range(self.size)[position])

    def entry(self, position: int) -> T:
        """The entry at a position that does not count from the end, as formulas take it."""
        _require_inside(position, self.size)
        return self.at(position)

    def __add__(self, other: "list[T] | Row[T]") -> list[T]:
        return list(self) + other

    def __radd__(self, other: list[T]) -> list[T]:
        return other + list(self)

    def copy(self) -> list[T]:
        return list(self)

    def __eq__(self, other: object) -> bool:
        from .ranges import for_all  # The words on ranges are built on this module.

        if not isinstance(other, Row):
            return list(self) == other

        def is_same(position: int) -> bool:
            return cast(bool, self[position] == other[position])

        same_size = self.size == other.size
        if same_size is False:
            return False
        return all_of(same_size, only_if(same_size, for_all, indices(self.size), is_same))

    def __ne__(self, other: object) -> bool:
        return negate(self == other)

    def __repr__(self) -> str:
        return "Row(...)" if is_symbolic(self.size) else f"row_of({list(self)!r})"


def is_inside(position: int, size: int) -> bool:
    return all_of(0 <= position, position < size)


def _require_inside(position: int, size: int) -> None:
    if is_symbolic(position, size):
        note(is_inside(position, size))
    elif not 0 <= position < size:
        raise IndexError(f"position {position} is outside a row of {size}")


def _integer(value: int) -> int:
    return cast(int, formula("integer", value)) if is_symbolic(value) else plain_integer(value)


def at_any_position(size: int, function: Callable[[int], T]) -> Callable[[int], T]:
    """The function as a formula needs it: called once, on an unknown that is below `size`."""
    return lambda position: only_if(is_inside(position, size), function, position)


def indices(size: int) -> Row[int]:
    """Python's `range(size)`."""
    return Row(size, lambda position: position)


class _ListedRow(Row[T]):
    """A row whose entries have been computed."""

    _entries: tuple[T, ...]

    def __init__(self, entries: tuple[T, ...]) -> None:
        fields = self.__dict__
        fields["size"] = fields["positions"] = len(entries)
        fields["_entries"], fields["keeps"] = entries, always

    def __len__(self) -> int:
        return self.size

    def __getitem__(self, position: Any) -> Any:
        if type(position) is int:
            return self._entries[position]
        return (
            list(self._entries[position])
            if type(position) is slice
            else super().__getitem__(position)
        )

    def at(self, position: int) -> T:
        if type(position) is int and 0 <= position < self.size:
            return self._entries[position]
        _require_inside(position, self.size)
        if not is_symbolic(position):
            return self._entries[position]
        entry = cast(T, formula("undefined", _integer(position), *self._entries[:1]))
        for index, candidate in enumerate(self._entries):
            entry = if_else(position == index, candidate, entry)
        return entry

    def __iter__(self) -> Iterator[T]:
        return iter(self._entries)


def row_of(entries: Iterable[T]) -> Row[T]:
    """Make a row from a list, or leave a row as it is."""
    return entries if isinstance(entries, Row) else _ListedRow(tuple(entries))


class UnknownSizeError(TypeError):
    """A text has no formula unless some size is known."""


def tabulate(size: int, entry: Callable[[int], T]) -> Row[T]:
    """A row whose entries are computed now, once each. `Row(size, entry)` waits to be asked."""
    if not isinstance(size, Symbolic):
        listed = _ListedRow(tuple(map(entry, range(size))))
        return listed if size >= 0 else Row(size, listed.at)
    position = formula("undefined", size)
    function = _function_of(position, at_any_position(size, entry)(position))
    return Row(size, Row(size, function).entry)


def _function_of(position: int, value: Any) -> Callable[[int], Any]:
    """What a value that was computed at an unknown position would be at any other."""
    is_compared_by_value = "__eq__" in vars(type(value))  # Or the copies would show.
    if is_dataclass(value) and is_compared_by_value and not isinstance(value, Collection):
        parts = [_function_of(position, part) for part in vars(value).values()]
        return lambda at: cast(Any, type(value))(*(part(at) for part in parts))
    if may_be_none(value) or not isinstance(value, Symbolic | int | Fraction):
        raise UnknownSizeError("at an unknown size, tabulate cannot hold this; use Row(size, ...)")
    return cast(Callable[[int], Any], formula("function", position, value))
