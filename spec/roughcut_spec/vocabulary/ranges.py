"""Words that range over a collection.

A known size is unrolled, whether or not the entries are known. An unknown size leaves the word
standing in the formula, and the kernel's defining schemas then say what it means.
"""

from collections.abc import Callable, Iterator
from functools import reduce
from itertools import chain
from typing import TypeVar, cast

from .rows import Collection, Row, tabulate
from .values import (
    Number,
    all_of,
    any_of,
    formula,
    if_else,
    is_symbolic,
    larger,
    negate,
    smaller,
    truth,
)

T = TypeVar("T")


def _candidates(collection: Collection[T]) -> Iterator[tuple[bool, T]]:
    """Each entry that may be kept, with the condition under which it is."""
    for position in range(collection.positions):
        kept = truth(collection.keeps(position))
        if kept is not False:
            yield kept, collection.at(position)


def fold(collection: Collection[T], start: int, step: Callable[[int, T], int]) -> int:
    """A `for` loop that updates one number: `value = step(value, entry)` for each entry."""
    if is_symbolic(collection.positions):

        def step_at(value: int, position: int) -> int:
            return if_else(collection.keeps(position), step(value, collection.at(position)), value)

        return cast(int, formula("fold", collection.positions, start, step_at))
    value = start
    for kept, entry in _candidates(collection):
        value = if_else(kept, step(value, entry), value)
    return value


def total(collection: Collection[T], term: Callable[[T], int]) -> int:
    return fold(collection, 0, lambda so_far, entry: so_far + term(entry))


def count(collection: Collection[T], condition: Callable[[T], bool]) -> int:
    return total(collection, lambda entry: if_else(condition(entry), 1, 0))


def first(collection: Collection[T], condition: Callable[[T], bool]) -> int:
    """The first position that meets the condition, or the position past the end if none does."""
    meets = collection.where(condition).keeps
    if is_symbolic(collection.positions):
        return cast(int, formula("first", collection.positions, meets))
    found = larger(collection.positions, 0)
    undecided: list[tuple[bool, int]] = []
    for position in range(collection.positions):
        met = truth(meets(position))
        if met is True:
            found = position
            break
        if met is not False:
            undecided.append((met, position))
    for met, position in reversed(undecided):
        found = if_else(met, position, found)
    return found


def exists(collection: Collection[T], condition: Callable[[T], bool]) -> bool:
    return first(collection, condition) < collection.positions


def for_all(collection: Collection[T], condition: Callable[[T], bool]) -> bool:
    return negate(exists(collection, lambda entry: negate(condition(entry))))


def minimum(collection: Collection[T], value: Callable[[T], Number]) -> Number:
    """The least value. Of nothing, that is an error; the solver learns nothing about it."""
    values = collection.map(value)
    if is_symbolic(values.positions):
        return cast(Number, formula("minimum", values.positions, values.keeps, values.at))
    candidates = list(_candidates(values))
    if not candidates:
        raise ValueError("an empty collection has no least or greatest value")
    if is_symbolic(*(kept for kept, _ in candidates)):
        found, least = False, cast(Number, formula("undefined", *chain(*candidates)))
        for kept, candidate in candidates:
            improves = all_of(kept, any_of(negate(found), candidate < least))
            found, least = any_of(found, kept), if_else(improves, candidate, least)
        return least
    return reduce(smaller, (candidate for _, candidate in candidates))


def maximum(collection: Collection[T], value: Callable[[T], Number]) -> Number:
    return -minimum(collection, lambda entry: -value(entry))


def sequences(length: int, choices: int) -> Row[Row[int]]:
    """Every row of `length` numbers below `choices`: the digits of each number in that base.

    >>> [list(row) for row in sequences(2, 2)]
    [[0, 0], [1, 0], [0, 1], [1, 1]]
    """

    def digit(number: int, place: int) -> int:
        if is_symbolic(number, choices, place):
            return cast(int, formula("digit", number, choices, place))
        return cast(int, number // choices**place % choices)

    if is_symbolic(length, choices):
        size = formula("power", choices, length)
    elif length < 0 or choices < 0:
        raise ValueError(f"there are no sequences of {length} entries with {choices} choices")
    else:
        size = choices**length
    return Row(size, lambda number: tabulate(length, lambda place: digit(number, place)))
