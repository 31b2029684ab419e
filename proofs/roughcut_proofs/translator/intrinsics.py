"""What the sets and dicts of `containers` are built on. The translator calls these as they are."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any

from roughcut_spec.vocabulary import Collection, exists, indices, negate

from ..kernel.formulas import BOOL, INT
from ..kernel.terms import Term, lift
from .classes import is_generated
from .comparisons import equal
from .heap import can_change, contents, frozen, new, update
from .iteration import OneShot, as_listing, in_advance, is_row
from .logic import Value, both, either, fresh, increase, opposite, sort_of
from .machine import machine, refuse
from .numbers import is_number
from .objects import class_of, is_users
from .prelude import ABSENT, contains
from .sequences import entries_of, evaluated, extended, listing_of
from .strings import Table, is_constant, is_text, table_of
from .values import (
    IN_ORDER,
    NO_ENTRIES,
    UNBOUND,
    Entries,
    Label,
    Listing,
    Order,
    Record,
    Transient,
    Union,
    choice,
    listing,
    one_of,
    options,
    parts,
)

_KEYS = "a set or a key may hold integers, strings, labels, `Enum`s, tuples and frozen dataclasses"


def start(mapping: Any) -> None:
    update(mapping, lambda record: with_slots(record.kind, {}))


def with_slots(kind: type, slots: dict[Any, Value]) -> Record:
    """A dict whose keys are strings."""
    lists: dict[Any, Value] = dict.fromkeys(("listed", "assigned", "added"), NO_ENTRIES)
    return Record(kind, {**lists, IN_ORDER: True, **{_Slot(k): v for k, v in slots.items()}})


def forget_order(mapping: Any) -> None:
    def changed(record: Record) -> Record:
        listed = in_any_order(record.fields["listed"])
        return Record(record.kind, record.fields | {"listed": listed, IN_ORDER: False})

    update(mapping, changed)


def appended(items: Any, *entries: Any) -> Any:
    return extended(items, listing(map(frozen, entries)))


def extended_by(items: Any, more: Any) -> Any:
    return extended(items, more) if items.most != 0 else more


def keys_of(values: Any) -> Any:
    items = as_listing(values)
    if items.most != 0:
        for entry in items.items or [items.at(fresh())]:
            as_key(entry)
    return replace(items, kind=list, grown=None)


def as_key(value: Any) -> Any:
    """Python's sets go by the hash, and these by equality, so the two must be known to agree."""
    content = frozen(value)
    if can_change(content) or is_row(content):
        refuse("a set or a key may not hold what can change; use a tuple")
    if not _is_key(content):
        refuse(_KEYS, content)
    for part in parts(content):
        as_key(part)
    return content


def _is_key(content: Value) -> bool:
    """Two of these that are equal and of one type cannot be told apart."""
    match content:
        case Record():
            return all(is_generated(content.kind, name) for name in ("__eq__", "__hash__"))
        case Listing():
            return content.kind in (tuple, str)
        case Enum():
            return is_constant(content) and not isinstance(content, int | str)
        case tuple() | Union() | Label() | None:
            return True
    return type(content) is str or sort_of(content) in (INT, BOOL)


def types_in(key: Value, place: tuple[Any, ...] = ()) -> Iterator[tuple[Any, Any]]:
    """Each type that a key may have, or a part of it, with the way to that part."""
    for _, option in options(key):
        inner: Iterable[tuple[Any, Value]] = ()
        if isinstance(option, tuple):
            inner = enumerate(option)
        elif type(option) is Record:
            inner = option.fields.items()
        elif type(option) is Listing and option.most != 0:
            inner = [(None, option.at(fresh()))]
        if option is not None:
            yield place, sort_of(option) or class_of(option) or type(option)
        for name, part in inner:
            yield from types_in(part, (*place, name))


def require_alike(types: set[tuple[Any, Any]]) -> None:
    """For when it is not known which of two equal keys Python keeps."""
    if len(dict(types)) < len(types):
        refuse("equal keys can differ, as 1 and True do; keep the keys to one type")


def require_alike_in_any_order(items: Any) -> None:
    """Equal entries of a list without an order must be such that nothing tells them apart."""
    if not items.order.is_known:
        require_alike(set(types_in(items)))


def share_types(*sets: Any) -> None:
    require_alike({pair for each in sets for pair in types_in(as_listing(each))})


def taken_early(values: Any) -> Any:
    return in_advance(values)


def no_mapping(values: Any) -> Any:
    """A dict would ask a named tuple of the code's own whether it has `keys`."""
    is_own = any(is_users(each) for _, each in options(contents(values)))
    return refuse("put the object in `iter(...)`, or pass its items") if is_own else values


def is_lazy(values: Any) -> bool:
    """Whether to take its entries may run some of the code."""
    return any(isinstance(each, OneShot | Collection) for _, each in options(contents(values)))


def is_function(value: Any) -> bool:
    is_own = isinstance(value, Transient) and type(value) is not OneShot
    return is_own or (callable(value) and type(value) is not Term)


def in_any_order(items: Any) -> Any:
    return replace(items, order=replace(items.order, is_known=False), grown=None)


def in_some_order(values: Any) -> Any:
    """For a loop whose result is the same in any order, but for the order of that result."""
    require_alike_in_any_order(items := keys_of(values))
    if not items.order.is_known and entries_of(items).is_nested:  # Its parts have no order either.
        items = replace(items, source=None)
    return replace(items, order=replace(items.order, is_known=True)), items.order.is_known


def known_distinct(values: Any) -> Any:
    items = as_listing(values)
    return replace(items, order=Order(items.order.is_known, True), grown=None)


def lists_each_key_once(mapping: Any) -> bool:
    """As the sum or the intersection of two `Counter`s does, until it is changed."""
    lists = (contents(mapping).fields[name] for name in ("listed", "added"))
    return all(each.most != 0 and each.order.is_distinct for each in lists)


def distinct(items: Any) -> Any:
    """The first of each value."""
    if items.order.is_distinct or items.most in (0, 1):
        return items
    require_alike_in_any_order(items)
    found = entries_of(items)
    found = entries_of(replace(items, source=None)) if found.is_nested else found

    def is_first(position: Any) -> Any:
        def is_same_as_earlier(earlier: Any) -> Any:
            return both(found.keeps(earlier), equal(found.at(earlier), found.at(position)))

        if (kept := found.keeps(position)) is False:
            return False
        return both(kept, negate(exists(indices(position), is_same_as_earlier)))

    order = Order(items.order.is_known, True)
    return listing_of(evaluated(Entries(found.positions, found.at, is_first, order)))


def members(items: Any) -> Any:
    """Each value once, in some order. Where only a few strings can occur, each has its place."""
    entry = items.at(fresh()) if items.most is None else None
    if entry is None or not is_text(entry):
        return distinct(items)
    names = listing(sorted({name for _, name in options(entry)}))
    present = listing(machine().call(contains, items, name) for name in names.items or ())
    return listing_of(Entries(names.positions, names.at, present.at, Order(False, True)))


def gain(value: Any, old: Any) -> Any:
    """What was added to the old value to make this one, if that is how it was made."""
    if type(old) is not Term or type(value) is not Term or sort_of(value) == BOOL:
        return None
    whole = value.node
    wanted = old.node if whole.sort == old.node.sort else lift(old + 0 * value).arguments[0]
    return increase(whole, wanted) if whole.operator in ("+", "-") else None


def no_condition(value: Any) -> Any:
    """For what is kept as a number, where True would become 1."""
    is_condition = any(sort_of(option) == BOOL for _, option in options(value))
    return refuse("put the condition in `int(...)`") if is_condition else value


def amount(value: Any) -> Any:
    """Counts are kept as sums."""
    if not all(is_number(option) for _, option in options(value)):
        refuse("counts are numbers; keep other values in a dict of their own", value)
    return no_condition(value)


def is_plainly_empty(items: Any) -> bool:
    return bool(items.most == 0)


def is_zero(value: Any) -> bool:
    return value is not ABSENT and type(value) is not Term and sort_of(value) == INT and value == 0


def is_named(key: Any) -> bool:
    """Whether the key is one of finitely many, with no number in it. Each then has a slot."""
    if isinstance(key, tuple | Union):
        inner: Any = [option for _, option in key.options] if type(key) is Union else key
        return type(key) in (tuple, Union) and all(map(is_named, inner))
    return key is None or type(key) is str or isinstance(key, Enum)


def unmixed(mapping: Any, key: Any) -> bool:
    """The same, for a dict, whose keys must all be of the one kind or all of the other."""
    record, key = contents(mapping), as_key(key)
    if record.fields["listed"].most != 0 if is_named(key) else slots_of(record):
        refuse("keep strings and numbers as keys of different dicts")
    return is_named(key)


@dataclass(frozen=True)
class _Slot:
    key: Any


def slots_of(record: Record) -> dict[Any, Value]:
    return {name.key: value for name, value in record.fields.items() if type(name) is _Slot}


def _rows(key: Any) -> Table:
    rows = table_of(key)
    return (
        refuse("the key can have too many values; use fewer strings in it")
        if rows is None
        else rows
    )


def slot(mapping: Any, key: Any) -> Any:
    slots = slots_of(contents(mapping))
    found = one_of((guard, slots.get(name, UNBOUND)) for guard, name in _rows(key))
    return one_of((guard, ABSENT if each is UNBOUND else each) for guard, each in options(found))


def put(mapping: Any, key: Any, value: Any) -> None:
    def changed(record: Record) -> Record:
        slots, given = dict(record.fields), UNBOUND if value is ABSENT else value
        for guard, name in _rows(key):
            old = slots.get(_Slot(name), UNBOUND)
            is_there = all(option is not UNBOUND for _, option in options(old))
            is_next = guard is True and old is UNBOUND and _Slot(name) not in slots
            if value is ABSENT or not (is_there or is_next):
                slots[IN_ORDER] = False
            slots[_Slot(name)] = choice(guard, given, old)
        return Record(record.kind, slots)

    update(mapping, changed)


def names(mapping: Any) -> Any:
    record = contents(mapping)
    slots = slots_of(record)
    present = [
        opposite(either(*(guard for guard, option in options(value) if option is UNBOUND)))
        for value in slots.values()
    ]
    is_known = record.fields[IN_ORDER] is True and all(each is True for each in present)
    found = Entries(len(slots), listing(slots).at, listing(present).at, Order(is_known, True))
    return listing_of(evaluated(found))


def present(value: Any) -> Any:
    """The value of a slot that is known to have one."""
    return one_of(option for option in options(value) if option[1] is not ABSENT)


def copied(mapping: Any) -> Any:
    return new(contents(mapping))


def purely(function: Any, argument: Any) -> Any:
    return machine().purely(machine().call, function, argument)


def unmodelled(advice: str) -> Any:
    refuse(advice)
