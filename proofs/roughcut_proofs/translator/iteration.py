"""Going through an iterable: by a loop, or as a function of the position where that is enough."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from roughcut_spec.vocabulary import Collection, Row, Symbolic

from ..kernel.terms import Term
from . import prelude
from .heap import Reference, can_change, contents, frozen, held, is_view, new
from .logic import Value, is_same, sort_of
from .loops import loop_in_parts, loop_over
from .machine import Cell, EffectError, machine, refuse
from .objects import special
from .sequences import entries_of, evaluated, listing_of
from .values import Entries, Listing, Order, Record, Transient, Union, listing, options

Body = Callable[[Value], Any]
Watched = list[tuple[Cell, Value]]


@dataclass(frozen=True)
class Stream:
    """Entries that are worked out as they are asked for."""

    each: Callable[[Body], Any]
    entries: Callable[[], Entries] | None = None  # The same, if that can be said without a loop.


Source = Listing | Collection[Value] | Stream


@dataclass(eq=False, kw_only=True)
class OneShot(Transient):
    """An iterator, which a second loop would find empty."""

    source: Source
    watched: Watched  # What it was made from, which Python would read only as it goes.
    is_used: Cell


def iterator(make: Callable[[], Source]) -> OneShot:
    state = machine()
    read: Watched = []
    start, outer = state.tick(), state.watched
    with state.setting(watched=read):
        source = make()
    watched = [(cell, value) for cell, value in read if cell.born < start]
    if outer is not None:
        outer += watched
    return OneShot(born=start, source=source, watched=watched, is_used=state.cell(False))


def iterator_over(value: Value, /) -> OneShot:
    return iterator(lambda: source_of(value))


def _require_unchanged(watched: Watched) -> None:
    if not all(is_same(cell.value, value) for cell, value in watched):
        refuse("what a loop runs over changes meanwhile; loop over a copy, or over its indices")


def source_of(value: Value) -> Source:
    """Python's `iter`."""
    state = machine()
    match given := contents(value):
        case Listing() | Collection():
            return given
        case Union():
            return state.over(given, lambda each: replace(in_advance(each), kind=list))  # type: ignore[no-any-return]
        case tuple() | str() if is_sequence(given):
            return listing(given, tuple if isinstance(given, tuple) else str)
        case OneShot():
            if given.is_used.value is not False:
                refuse(
                    "an iterator is empty after one pass; put it in `list(...)` where it is made"
                )
            state.write(given.is_used, True)
            _require_unchanged(given.watched)
            if state.watched is not None:
                state.watched += given.watched
            return given.source
        case Record() if method := special(value, "__iter__"):
            return source_of(state.call(method))
    if given is None or sort_of(given):
        state.fail("loops over something that has entries", TypeError)
    refuse("a list, a tuple, a string, a set or a dict is needed here", given)


def entries(source: Source) -> Entries:
    """For whoever takes all of them at once, and changes nothing meanwhile."""
    if type(source) is Stream:
        if source.entries is None:
            raise EffectError("a generator needs a loop")
        return source.entries()
    if type(source) is not Listing:
        return Entries(source.positions, source.at, source.keeps)  # type: ignore[union-attr]
    if (found := entries_of(source)).is_nested:
        raise EffectError("a list of several parts needs a loop")
    return found


def each(value: Value, body: Body) -> None:
    """Python's `for`."""
    each_of_opened(iterator_over(value), body)


def each_of_opened(opened: OneShot, body: Body) -> None:
    def one_round(entry: Value) -> None:
        body(entry)
        _require_unchanged(opened.watched)

    each_of(opened.source, one_round)


def each_of(source: Source, body: Body) -> None:
    if type(source) is Stream:
        source.each(body)
    elif type(source) is Listing and (outer := entries_of(source)).is_nested:

        def part(inner: Listing) -> None:
            is_known = outer.order.is_known and inner.order.is_known
            each_of(replace(inner, order=Order(is_known)), body)

        if type(outer.positions) is int and not outer.order.is_known:
            by_parts = partial(loop_over, replace(outer, order=Order()), part)
            loop_in_parts(entries_of(replace(source, source=None)), body, by_parts)
        else:
            loop_over(outer, part)
    else:
        loop_over(entries(source), body)


def as_term(
    opened: OneShot, compute: Callable[[Entries], Value], by_loop: Any, *more: Any
) -> Value:
    """What a loop of the prelude gives, as one term if the entries allow that."""
    state = machine()

    def directly() -> Value:
        found = entries(opened.source)
        value = compute(found)
        is_open = isinstance(found.positions, Symbolic) and found.order.is_known
        needs_loop = type(value) is Term or (type(value) is Listing and value.source is not None)
        if is_open and needs_loop and not state.reading.summarises:
            raise EffectError("every loop is to have an invariant")
        return value

    return state.attempt(directly, lambda: state.call(by_loop, opened, *more))


def new_list(value: Value) -> Value:
    """Python's `list`."""
    state, opened = machine(), iterator_over(value)
    shared: list[Value] = []
    if type(opened.source) is Listing:
        return new(replace(_frozen_items(opened.source), kind=list, grown=None))

    def stored(entry: Value) -> Value:
        is_new = type(entry) is Reference and entry.born > state.barrier and not entry.is_locked
        is_new = is_new and not any(is_view(each) for _, each in options(held(entry)))
        content = frozen(entry)
        shared.extend(each for _, each in options(content) if can_change(each) and not is_new)
        return content

    def directly(found: Entries) -> Listing:
        return listing_of(evaluated(replace(found, at=lambda at: stored(found.at(at)))))

    made = as_term(opened, directly, prelude.collect)
    return new(made, shares_entries=bool(shared)) if type(made) is Listing else made


def _frozen_items(items: Listing) -> Listing:
    """A tuple, unlike a list, holds references."""
    if items.kind is not tuple or items.items is None:
        return items
    return listing(map(frozen, items.items), tuple, items.order)


def as_listing(value: Value) -> Listing:
    """The entries as they are now, in an order that may not be known."""
    source = source_of(value)
    if type(source) is Listing:
        return _frozen_items(source)
    made: Listing = contents(new_list(iterator(lambda: source)))
    return made


def in_advance(value: Value) -> Listing:
    """The entries, where Python may not ask for them all, or not so soon."""
    if type(source := source_of(value)) is Listing:
        return _frozen_items(source)
    made: Listing = machine().unasked(lambda: as_listing(iterator(lambda: source)))
    return made


def sequence(value: Value) -> Listing:
    """The entries by their indices."""
    if not (found := in_advance(value)).order.is_known:
        refuse("the order of a set is not known; use `sorted`")
    return found


def is_sequence(content: Value) -> bool:
    """A member of an enumeration is none, even if it is a string."""
    return isinstance(content, (Listing, tuple, Row)) or type(content) is str


def is_row(content: Value) -> bool:
    return isinstance(content, Row) or (type(content) is Listing and content.kind is Row)


def kind_of_sequence(content: Value) -> type:
    """A row behaves as a list does."""
    if isinstance(content, Listing):
        return list if content.kind is Row else content.kind
    return next((kind for kind in (tuple, str) if isinstance(content, kind)), list)


def as_tuple(items: Listing) -> Value:
    is_plain = items.items is not None and items.order.is_known
    return items.items if is_plain else replace(items, kind=tuple, grown=None)
