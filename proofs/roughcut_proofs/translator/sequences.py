"""Lists, tuples, ranges and strings of any length, each as a length and a function of the index."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from typing import Any

from roughcut_spec.vocabulary import all_of, count, first, indices, larger, smaller, total
from roughcut_spec.vocabulary.rows import always, is_inside

from ..kernel.terms import Term
from .heap import holds_places
from .logic import OPERATIONS, Value, both, chosen, fresh, is_same, substitution
from .machine import EffectError, machine, refuse
from .values import (
    EndOfPathError,
    Entries,
    Listing,
    Order,
    choice,
    growth,
    listing,
    one_of,
    remembered,
    substituted,
)

MOST_LISTED = 2000
"""A longer list of plain length is not written out entry by entry."""


def length(items: Listing) -> Any:
    size = items.positions
    return size if items.is_sized or machine().least(size) >= 0 else larger(size, 0)


def derived(size: Any, at: Callable[[Any], Value], kind: type = list, **more: Any) -> Listing:
    size = 0 if more.get("most") == 0 else size
    if type(size) is int and size <= MOST_LISTED:
        return listing(map(at, range(size)), kind, more.get("order", Order()))
    return Listing(size, remembered(at), kind, **more)


def entries_of(items: Listing) -> Entries:
    if items.source is not None:
        return replace(items.source, order=items.order)
    if items.most is None or items.items is not None:
        return Entries(items.positions, items.at, always, items.order)
    return Entries(
        items.most, items.at, lambda at: OPERATIONS["<"](at, items.positions), items.order
    )


def evaluated(entries: Entries) -> Entries:
    """Work out every entry now, as Python does. After that, reading one requires nothing."""
    state, size = machine(), entries.positions

    def entry(position: Any) -> tuple[Any, Value]:
        kept = state.purely(entries.keeps, position)
        return kept, None if kept is False else state.only_if(kept, entries.at, position)

    if type(size) is int and size <= MOST_LISTED:
        pairs = [pair for pair in map(entry, range(size)) if pair[0] is not False]
        kept, values = (listing(pair[n] for pair in pairs) for n in range(2))
        is_whole = all(pair[0] is True for pair in pairs)
        return Entries(len(pairs), values.at, always if is_whole else kept.at, entries.order)
    position = state.at_least(fresh(), 0)
    condition, value = state.only_if(is_inside(position, size), entry, position)
    if condition is False:
        return Entries(0, listing(()).at)
    if holds_places(value):  # No other position could be put into it.
        raise EffectError("its entries can change")

    def elsewhere(found: Value) -> Callable[[Any], Value]:
        return remembered(lambda at: substituted(found, substitution({position.node: at})))

    keeps = always if condition is True else elsewhere(condition)
    return Entries(size, elsewhere(value), keeps, entries.order)


def listing_of(entries: Entries, kind: type = list) -> Listing:
    """Of entries that are evaluated. Entry k is the one that has k others before it."""
    size, keeps, order = entries.positions, entries.keeps, entries.order
    if keeps is always:
        return derived(size, entries.at, kind, order=order)

    def before(end: Any) -> Any:
        return machine().at_least(count(indices(end), keeps), 0)

    def at(k: Any) -> Value:
        if type(size) is int:
            ranks = ((both(keeps(p), OPERATIONS["="](before(p), k)), p) for p in range(size))
            return one_of((c, entries.at(p)) for c, p in ranks if c is not False)
        return entries.at(first(indices(size), lambda p: all_of(keeps(p), before(p) == k)))

    most = size if type(size) is int else None
    return Listing(before(size), remembered(at), kind, None, most, order, entries)


def flattened(size: Any, part: Callable[[Any], Listing], order: Order) -> Listing:
    """The entries of some lists, one list after another."""
    if type(size) is int:
        return replace(reduce(joined, map(part, range(size)), listing(())), order=order)

    def size_at(place: Any) -> Any:
        return length(replace(part(place), is_sized=False))  # The bound must hold on every way.

    def before(end: Any) -> Any:
        return machine().at_least(total(indices(end), size_at), 0)

    def at(k: Any) -> Value:
        holder = first(indices(size), lambda p: k < before(p + 1))
        return part(holder).at(k - before(holder))

    source = Entries(size, part, is_nested=True)
    return Listing(before(size), remembered(at), order=order, source=source)


def joined(front: Listing, back: Listing) -> Listing:
    if front.most == 0 or back.most == 0:
        return replace(back if front.most == 0 else front, kind=front.kind, grown=None)
    order = Order(front.order.is_known and back.order.is_known)
    if front.items is not None and back.items is not None:
        return listing(front.items + back.items, front.kind, order)
    size = length(front)

    def at(index: Any) -> Value:
        if type(is_early := index < size) is bool:
            return front.at(index) if is_early else back.at(index - size)
        try:
            later = back.at(0 if back.most == 1 else index - size)
        except EndOfPathError:
            return front.at(index)
        try:
            return choice(is_early, front.at(index), later)
        except EndOfPathError:
            return later

    most = None if front.most is None or back.most is None else front.most + back.most
    is_indexed = front.source is None and back.source is None
    source = None if is_indexed else Entries(2, (front, back).__getitem__, is_nested=True)
    return Listing(size + length(back), remembered(at), front.kind, None, most, order, source)


def extended(items: Listing, more: Listing) -> Listing:
    base, added = growth(items)
    return replace(joined(items, more), grown=(base, joined(added, more)))


def repeated(items: Listing, times: Any) -> Listing:
    least = machine().least
    is_short = any(least(size + MOST_LISTED - times) >= 0 for size in machine().held)
    fits = both(least(times) >= -(2**63) or -(2**63) <= times, is_short or times < 2**63)
    machine().require_a_length(fits, "makes a list that can exist")
    if items.items is not None and type(times) is int and items.positions * times <= MOST_LISTED:
        return listing(items.items * times, items.kind)
    if not is_same(items.positions, 1):
        refuse("repeat a list of one entry")
    return derived(times, lambda _: items.at(0), items.kind)


def progression(start: Any, stop: Any, step: Any) -> Listing:
    """Python's `range`."""
    if type(step) is Term or step == 0:
        refuse("the step must be a constant other than 0")
    span = (stop if is_same(start, 0) else stop - start) if step > 0 else start - stop
    size = span if abs(step) == 1 else OPERATIONS["div"](span + (abs(step) - 1), abs(step))

    def at(k: Any) -> Any:
        offset = k if step == 1 else step * k
        return offset if is_same(start, 0) else start + offset

    return replace(
        derived(size, at, range, order=Order(True, True, step > 0)), limits=(start, stop)
    )


def shorter(one: Any, other: Any) -> Any:
    least = machine().least
    return (
        one
        if least(other - one) >= 0
        else other
        if least(one - other) >= 0
        else smaller(one, other)
    )


def from_the_end(index: Any, size: Any) -> Any:
    if type(index) is int:
        return index if index >= 0 else size - -index
    return index if machine().least(index) >= 0 else chosen(index < 0, index + size, index)


def sliced(whole: Listing, start: Any, stop: Any, step: Any) -> Listing:
    """Python's slice. A bound that is left out is None."""
    if type(step) is Term or step == 0:
        refuse("the step must be a constant other than 0")
    size = length(whole)
    lowest, highest = (0, size) if step > 0 else (-1, size - 1)

    def bound(given: Any, default: Any, *, is_lower: bool) -> Any:
        # Only the side on which a bound could add entries needs holding inside the list.
        if given is None:
            return default
        at = from_the_end(given, size)
        if is_lower:
            return at if machine().least(at) >= lowest else larger(at, lowest)
        return shorter(at, highest)

    begin = bound(start, lowest if step > 0 else highest, is_lower=step > 0)
    end = bound(stop, highest if step > 0 else lowest, is_lower=step < 0)
    places = progression(begin, end, step)
    order = replace(whole.order, is_rising=whole.order.is_rising and step > 0)
    return derived(
        places.positions, lambda k: whole.at(places.at(k)), whole.kind, order=order, most=whole.most
    )


def position(items: Listing, index: Any, *, may_wrap: bool) -> Any:
    """An index that is in range."""
    state, size = machine(), items.positions
    if may_wrap or type(index) is int or state.reading.wraps:
        index = from_the_end(index, length(items))
    elif state.least(index) < 0:
        state.require(0 <= index, "has an index that is not negative")
    is_plain = type(index) is int and index >= 0
    if not (is_plain and state.least(size) > index):
        inside = index < size if is_plain else both(0 <= index, index < size)
        state.require(items.most != 0 and inside, "is in range", IndexError)
    return index
