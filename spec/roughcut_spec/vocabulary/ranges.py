"""Words that range over a collection.

A known size is unrolled, whether or not the entries are known. An unknown size leaves the word
standing in the formula, and the kernel's defining schemas then say what it means.
"""

from collections.abc import Callable, Iterator
from functools import reduce
from itertools import chain
from typing import TypeVar, cast

from .ratios import value_of
from .requirements import note, only_if, unmet
from .rows import Collection, Row, always, at_any_position, indices, is_inside, row_of, tabulate
from .values import (
    Number,
    Symbolic,
    all_of,
    any_of,
    formula,
    if_else,
    is_symbolic,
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
            yield kept, only_if(kept, collection.at, position)


def fold(collection: Collection[T], start: int, step: Callable[[int, T], int]) -> int:
    """A `for` loop that updates one number: `value = step(value, entry)` for each entry."""
    if isinstance(collection.positions, Symbolic):

        def step_if_kept(value: int, position: int) -> int:
            kept = collection.keeps(position)
            return if_else(kept, only_if(kept, lambda: step(value, collection.at(position))), value)

        def step_at(value: int, position: int) -> int:
            return only_if(is_inside(position, collection.positions), step_if_kept, value, position)

        return cast(int, formula("fold", collection.positions, start, step_at))
    if collection.keeps is always:
        return reduce(step, map(collection.at, range(collection.positions)), start)
    value = start
    for kept, entry in _candidates(collection):
        value = if_else(kept, only_if(kept, step, value, entry), value)
    return value


def total(collection: Collection[T], term: Callable[[T], int]) -> int:
    """Python's `sum`, of `term(entry)` over the entries."""
    return fold(collection, 0, lambda so_far, entry: so_far + term(entry))


def count(collection: Collection[T], condition: Callable[[T], bool]) -> int:
    """How many entries meet the condition."""
    return fold(collection, 0, lambda so_far, entry: so_far + if_else(condition(entry), 1, 0))


def first(collection: Collection[T], condition: Callable[[T], bool]) -> int:
    """The first position that meets the condition, or the position past the end if none does."""
    size, at = collection.positions, collection.at
    meets = None if collection.keeps is always else collection.where(condition).keeps
    if isinstance(size, Symbolic):
        meets = collection.where(condition).keeps
        return cast(int, formula("first", size, at_any_position(size, meets)))
    for position in range(size):
        met = meets(position) if meets else condition(at(position))
        if met is True:
            return position
        if met is not False:
            return _first_from(position, truth(met), collection.where(condition))
    return size if size > 0 else 0


def _first_from(start: int, met: bool, meeting: Collection[T]) -> int:
    """Go on with `first` from a position where the condition is unknown, and so may not be met."""
    found, goes_on, undecided = meeting.positions, all_of(True, negate(met)), [(met, start)]
    for position in range(start + 1, meeting.positions):
        met = truth(only_if(goes_on, meeting.keeps, position))
        if met is True:
            found = position
            break
        if met is not False:
            undecided.append((met, position))
            goes_on = all_of(goes_on, negate(met))
    for met, position in reversed(undecided):
        found = if_else(met, position, found)
    return found


def exists(collection: Collection[T], condition: Callable[[T], bool]) -> bool:
    """Python's `any`: whether some entry meets the condition."""
    return first(collection, condition) < collection.positions


def for_all(collection: Collection[T], condition: Callable[[T], bool]) -> bool:
    """Python's `all`: whether every entry meets the condition."""
    return negate(first(collection, lambda entry: negate(condition(entry))) < collection.positions)


def minimum(collection: Collection[T], value: Callable[[T], Number]) -> Number:
    """The least value. Of nothing, that is an error."""
    size, keeps = collection.positions, collection.keeps

    def value_at(position: int) -> Number:
        return value_of(value(collection.at(position)))

    if is_symbolic(size):
        note(0 < size if keeps is always else exists(indices(size), keeps))
        entry = at_any_position(size, lambda at: only_if(keeps(at), value_at, at))
        return cast(Number, formula("minimum", size, at_any_position(size, keeps), entry))
    candidates = list(_candidates(Collection(size, value_at, keeps)))
    if not candidates:
        raise ValueError("an empty collection has no least or greatest value")
    if is_symbolic(*(kept for kept, _ in candidates)):
        found, least = False, cast(Number, formula("undefined", *chain(*candidates)))
        for kept, candidate in candidates:
            improves = all_of(kept, any_of(negate(found), candidate < least))
            found, least = any_of(found, kept), if_else(improves, candidate, least)
        note(found)
        return least
    return reduce(smaller, (candidate for _, candidate in candidates))


def maximum(collection: Collection[T], value: Callable[[T], Number]) -> Number:
    """The greatest value. Of nothing, that is an error."""
    return -minimum(collection, lambda entry: -value(entry))


def sequences(length: int, choices: int) -> Row[Row[int]]:
    """Every row of `length` numbers below `choices`: the digits of each number in that base.

    >>> [list(row) for row in sequences(2, 2)]
    [[0, 0], [1, 0], [0, 1], [1, 1]]
    """

    def digit(number: int, place: int) -> int:
        if is_symbolic(number, choices, place):
            note(choices != 0)
            return cast(int, formula("digit", number, choices, place))
        return cast(int, number // choices**place % choices)

    if unmet(0 <= length) or unmet(0 <= choices):
        raise ValueError(f"there are no sequences of {length} entries with {choices} choices")
    size = formula("power", choices, length) if is_symbolic(length, choices) else choices**length

    def digits(number: int) -> Row[int]:
        if is_symbolic(number, size):
            return tabulate(length, lambda place: digit(number, place))
        return row_of([number // choices**place % choices for place in range(length)])

    return Row(size, digits)
