"""Lists and objects that change. Each has one owner, or else is no longer changed.

A list holds the contents of its entries, and not references to them. So an object that is put in
a list moves there, and its old name becomes a view of that entry.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, is_dataclass
from typing import Any

from roughcut_spec.vocabulary import Collection

from .logic import Value, is_same, sort_of
from .machine import Cell, EffectError, machine, refuse
from .values import (
    Listing,
    Marker,
    Opaque,
    Order,
    Record,
    Transient,
    Union,
    Wrapped,
    choice,
    listing,
    options,
    parts,
    rebuilt,
    remembered,
)

_SHARED = "it changes something that is also held elsewhere; change a copy that the function made"


@dataclass(eq=False, slots=True)
class Reference(Cell):
    layout: Any = None  # A cell that counts the moves of its entries, once it has views.
    has_views: bool = False
    is_locked: bool = False
    shares_entries: bool = True


_PLACES = {Reference, Wrapped, Union}  # What may be one.
_CODE = Collection, Transient


@dataclass(frozen=True)
class Unsolved(Marker):
    """What a loop leaves in a variable of which no summary was found."""

    loop: Hashable


class NoSummaryError(Exception):
    """The code goes on to use what a loop's summary left out. The argument is the loop."""


def new(content: Value, *, shares_entries: bool = True) -> Reference:
    state = machine()
    made = Reference(state.tick(), shares_entries=shares_entries)
    made.layout = Cell(made.born, 0)
    state.write(made, content)
    return made


def held(cell: Cell) -> Value:
    value = machine().read(cell)
    for _, option in options(value) if type(value) in (Union, Unsolved) else ():
        if type(option) is Unsolved:
            raise NoSummaryError(option.loop)
    return value


def _mark(reference: Reference, flag: str) -> None:
    """Flags are never taken back. A loop in which one is set is read once more."""
    if not getattr(reference, flag):
        setattr(reference, flag, True)
        machine().marked.append(reference)


def view(owner: Reference, index: Any) -> Wrapped:
    _mark(owner, "has_views")
    return Wrapped(owner, (index, owner.layout.value))


def is_view(value: Value) -> bool:
    return type(value) is Wrapped and type(value.tag) is Reference


def _index_of(entry: Any) -> Any:
    index, layout = entry.parts
    now = held(entry.tag.layout)
    if not is_same(layout, now):
        machine().require(layout == now, "uses an entry whose list has not been rearranged since")
    return index


def contents(value: Value, *, takes_entries: bool = True) -> Value:
    """What a value is now. Once its entries are taken, they may not be changed in place."""
    if type(value) not in _PLACES:
        return value
    if type(value) is Reference:
        if takes_entries:
            _mark(value, "shares_entries")
        return contents(held(value), takes_entries=takes_entries)
    if is_view(value):
        owner = contents(value.tag, takes_entries=False)
        return machine().over(owner, lambda items: items.at(_index_of(value)))
    if type(value) is Union and any(_is_place(option) for _, option in value.options):
        return machine().over(value, lambda each: contents(each, takes_entries=takes_entries))
    return value


def _is_place(value: Value) -> bool:
    return type(value) is Reference or is_view(value)


def can_change(content: Value) -> bool:
    if type(content) is Listing:
        return content.kind is list
    return type(content) is Record and not is_frozen(content.kind)


def is_specs(kind: type) -> bool:
    return kind.__module__.startswith("roughcut_spec.")


def is_frozen(kind: Any) -> bool:
    return is_specs(kind) or (is_dataclass(kind) and kind.__dataclass_params__.frozen)  # type: ignore[union-attr]


def update(place: Value, change: Callable[[Value], Value]) -> None:
    state = machine()

    def in_cell(cell: Reference, content: Value) -> None:
        if type(content) is Opaque:
            refuse(content.advice)
        return update(content, change) if is_view(content) else state.write(cell, change(content))

    def with_entry_changed(entry: Wrapped, items: Listing) -> Listing:
        index = _index_of(entry)
        return with_entry(items, index, frozen(state.over(items.at(index), change)))

    def one(each: Value) -> None:
        if type(each) is Reference and not each.is_locked:
            state.over(held(each), lambda content: in_cell(each, content))
        elif is_view(each) and not each.tag.shares_entries:
            update(each.tag, lambda items: with_entry_changed(each, items))
        else:
            refuse(_SHARED, each)

    state.over(place, one)


def rearranged(place: Value) -> None:
    """Say that views of the list's entries no longer hold."""
    for _, each in options(place):
        if type(each) is Reference and each.has_views:
            machine().write(each.layout, held(each.layout) + 1)


def with_entry(items: Listing, index: Any, entry: Value) -> Listing:
    def at(other: Any) -> Value:
        return entry if is_same(other, index) else choice(other == index, entry, items.at(other))

    order = Order(items.order.is_known)
    if items.items is not None:
        return listing(map(at, range(items.positions)), items.kind, order)
    return Listing(items.positions, remembered(at), items.kind, None, items.most, order)


def frozen(value: Value) -> Value:
    """The value as a list holds it. Nothing in it may change from now on."""
    if sort_of(value):
        return value
    if type(value) is Reference:
        _mark(value, "is_locked")
        return frozen(held(value))
    if is_view(value):
        _mark(value.tag, "shares_entries")
        return contents(value)
    if type(value) is Union and any(_is_place(option) for _, option in value.options):
        return machine().over(value, frozen)
    if isinstance(value, _CODE):
        raise EffectError("a list may not hold functions, iterators or lazy rows")
    return rebuilt(value, frozen)


def as_union(value: Value) -> Value:
    """Of a value whose contents are a union. A view gives a copy, so its entry may not change."""
    return value if type(value) is Union else frozen(value)


def as_entry(value: Value, owner: Value, index: Any) -> Value:
    """The value as the list `owner` is to hold it at this index."""
    state = machine()

    def one(each: Value) -> Value:
        is_free = type(each) is Reference and not each.is_locked and each.born >= state.barrier
        if is_free and not each.has_views and type(owner) is Reference and each is not owner:
            content = held(each)
            # An owner that has moved could be rearranged through the list that now holds it.
            if not any(is_view(option) for _, option in (*options(content), *options(held(owner)))):
                _mark(each, "shares_entries")
                state.write(each, view(owner, index))
                return frozen(content)
        entry = frozen(each)
        if any(can_change(option) for _, option in options(entry)):
            contents(owner)  # Another name for the entry would not see a change to it.
        return entry

    has_parts = any(_is_place(each) or can_change(each) for _, each in options(value))
    return state.over(value, one) if has_parts else frozen(value)


def holds_places(value: Value) -> bool:
    """Whether something in it can change, or reads what can."""
    if sort_of(value) or type(value) is Listing:
        return False
    if _is_place(value) or isinstance(value, _CODE):
        return True
    return any(map(holds_places, parts(value, into_lists=False)))


def holds_code(value: Value) -> bool:
    if type(value) is Reference:
        return holds_code(value.value)
    return isinstance(value, _CODE) or any(map(holds_code, parts(value, into_lists=False)))
