"""`sum`, `any`, `all`, `min`, `max`, `next` and `sorted`, as the words that the prover knows."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from typing import Any

from roughcut_spec import vocabulary as words
from roughcut_spec.vocabulary import if_else, indices, is_symbolic, larger, negate, smaller
from roughcut_spec.vocabulary.requirements import noting
from roughcut_spec.vocabulary.rows import always

from ..kernel.formulas import INT, REAL
from ..kernel.terms import lift
from . import prelude
from .comparisons import compared, truth
from .heap import frozen, holds_places, new
from .intrinsics import require_alike_in_any_order
from .iteration import OneShot, as_listing, as_term, iterator_over
from .logic import Value, both, either, fresh, is_same, sort_of
from .machine import EffectError, machine, refuse
from .numbers import number
from .objects import special
from .sequences import derived, evaluated, length, listing_of
from .values import Entries, Listing, Order, Union, choice, one_of, options


def _lazily(entries: Entries) -> Entries:
    """For a word that stops early. Where the order is not known, it may not."""
    if not entries.order.is_known:
        return evaluated(entries)
    state = machine()
    keeps = entries.keeps if entries.keeps is always else lambda p: entries.keeps(_bound(p))

    def _bound(position: Any) -> Any:
        return state.at_least(position, 0)

    return replace(entries, at=lambda position: entries.at(_bound(position)), keeps=keeps)


def add_up(values: Value, /, start: Value = 0) -> Value:
    state = machine()

    def directly(entries: Entries) -> Value:
        found = _lazily(entries)

        def step(so_far: Any, position: Any) -> Any:
            if (kept := found.keeps(position)) is False:
                return so_far
            added = state.only_if(kept, lambda: number(found.at(position)))
            if kept is True or is_same(added, 1):
                return so_far + (added if kept is True else if_else(kept, 1, 0))
            return if_else(kept, so_far + added, so_far)

        if sort_of(start) not in (INT, REAL) or state.inputs_fit is not False:
            raise EffectError("it is no sum of numbers")
        total = state.purely(words.fold, indices(found.positions), 0, step)
        return total if is_same(start, 0) else start + total

    return as_term(iterator_over(values), directly, prelude.add_up, start)


def _is_found(entries: Entries, condition: Callable[[Value], Any]) -> Any:
    found = machine().purely(words.exists, _lazily(entries), condition)
    if type(entries.positions) is int:
        return found
    is_never = lift(found).arguments[0].arguments[1] is lift(lambda _: False)
    return False if is_never else found


def is_any(values: Value, /) -> Value:
    return as_term(iterator_over(values), lambda found: _is_found(found, truth), prelude.is_any)


def are_all(values: Value, /) -> Value:
    def directly(entries: Entries) -> Any:
        return negate(_is_found(entries, lambda entry: negate(truth(entry))))

    return as_term(iterator_over(values), directly, prelude.are_all)


def _or_else(is_found: Any, take: Callable[[], Value], default: Any, error: type) -> Value:
    state = machine()
    if default is not prelude.ABSENT:
        return state.branch(is_found, take, lambda: default)
    state.require(is_found, "has an entry to take", error)
    return take()


def extreme(sign: str, *given: Value, key: Value = None, default: Value = prelude.ABSENT) -> Value:
    """`min` with the sign `<`, and `max` with `>`. On a tie, both give the earliest."""
    state = machine()
    if not given or (given[1:] and default is not prelude.ABSENT):
        refuse("these arguments do not fit the function")

    def better(old: Value, other: Value) -> Value:
        if {sort_of(old), sort_of(other)} <= {INT, REAL} and is_symbolic(old, other):
            return (smaller if sign == "<" else larger)(old, other)
        return choice(truth(compared(sign, other, old)), other, old)

    if given[1:] and key is None:
        return reduce(better, given)

    def keyed(entry: Value) -> tuple[Value, Any]:
        value = entry if key is None else state.call(key, entry)
        if sort_of(value) not in (INT, REAL) or holds_places(entry):
            raise EffectError("it compares more than numbers")
        return entry, value

    def directly(entries: Entries) -> Value:
        if key is not None and not entries.order.is_known:
            refuse("which of two equal entries of a set comes first is not known; use `sorted`")
        found = evaluated(replace(entries, at=lambda position: keyed(entries.at(position))))
        size, keeps = found.positions, found.keeps

        @noting(None)
        def best() -> Value:
            value = (words.minimum if sign == "<" else words.maximum)(found, lambda pair: pair[1])
            if key is None:
                return value
            return found.at(words.first(found, lambda pair: pair[1] == value))[0]

        is_found = 0 < size if keeps is always else words.exists(indices(size), keeps)
        return _or_else(
            (state.least(size) > 0 and keeps is always) or is_found, best, default, ValueError
        )

    values = iterator_over(given if given[1:] else given[0])
    by_loop = prelude.least if sign == "<" else prelude.greatest
    result = as_term(values, directly, by_loop, key, default)
    if type(result) is not Union:
        return result
    # The loop starts from nothing, but never returns that.
    return one_of(each for each in result.options if each[1] is not prelude.ABSENT)


def first_of(values: Value, default: Value = prelude.ABSENT, /) -> Value:
    """Python's `next`."""
    state = machine()
    if type(values) is not OneShot:
        refuse("`next` takes a generator", values)

    def directly(entries: Entries) -> Value:
        if not entries.order.is_known:
            refuse("the order of a set is not known; use `min`")
        size, found = entries.positions, _lazily(entries)
        position = state.purely(words.first, indices(size), found.keeps)
        is_found = position < size
        if is_found is False:
            return _or_else(False, lambda: None, default, StopIteration)
        entry = state.only_if(is_found, entries.at, position)
        if is_same(entry, position) and is_same(default, size) and not state.handlers:
            state.require(state.least(size) >= 0 or 0 <= size, "ranges over 0 entries or more")
            return position
        return _or_else(is_found, lambda: entry, default, StopIteration)

    return as_term(iterator_over(values), directly, prelude.first_of, default)


def sort(values: Value, /, *, key: Value = None, reverse: Value = False) -> Value:
    """Python's `sorted`. Entry k is the one that k others come before."""
    state, items = machine(), as_listing(values)
    if type(reverse) is not bool:
        refuse("`reverse` must be True or False")
    if key is None and not reverse and items.order.is_rising:
        return new(replace(items, kind=list, order=Order(True, True, True), grown=None))
    if key is None:
        require_alike_in_any_order(items)
    size = length(items)
    places = Entries(size, lambda at: at) if items.most is None else _places(items)

    def listed(entry: Callable[[Any], Value]) -> Listing:
        return listing_of(evaluated(replace(places, at=entry)))

    keys = items if key is None else listed(lambda at: frozen(state.call(key, items.at(at))))

    for each in (keys.items or [keys.at(fresh())]) if keys.most != 0 else ():
        _require_total_order(each)

    def is_less(one: Any, other: Any) -> Any:
        return truth(compared(">" if reverse else "<", keys.at(one), keys.at(other)))

    def is_before(one: Any, other: Any) -> Any:
        return either(is_less(one, other), both(one < other, negate(is_less(other, one))))

    ranks = listed(lambda at: words.count(places, lambda other: is_before(other, at)))
    is_sorted = state.purely(
        words.for_all,
        places,
        lambda at: state.branch(0 < at, lambda: negate(is_less(at, at - 1)), lambda: True),
    )

    @noting(None)
    def at(k: Any) -> Value:
        found = words.first(places, lambda place: ranks.at(place) == k)
        return items.at(choice(is_sorted, k, found))

    is_rising = key is None and not reverse and items.order.is_distinct and items.most != 0
    is_rising = is_rising and sort_of(items.at(fresh())) == INT
    order = Order(items.order.is_known or key is None, items.order.is_distinct, is_rising)
    return new(derived(size, at, order=order, most=items.most))


def _require_total_order(key: Value, *, is_inner: bool = False) -> None:
    """Where two keys may be neither less, equal nor greater, the result rests on the algorithm."""
    for _, option in options(key):
        if (
            special(option, "__lt__")
            or special(option, "__gt__")
            or (option is None and not is_inner)
        ):
            refuse("sort by a `key` that gives numbers, strings or tuples of those")
        for part in option if isinstance(option, tuple) else ():
            _require_total_order(part, is_inner=True)


def _places(items: Listing) -> Entries:
    is_whole = items.items is not None
    return Entries(
        items.most or 0, lambda at: at, always if is_whole else lambda at: at < items.positions
    )
