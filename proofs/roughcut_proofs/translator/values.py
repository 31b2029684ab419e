"""The values that never change, and choosing between two of them.

A number or a condition is plain, or a `Term`. A tuple is a tuple. Strings, None and functions are
always plain: where the code could have any of several, the value is a `Union`.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any

from roughcut_spec.vocabulary import if_else
from roughcut_spec.vocabulary.rows import Collection, always

from ..kernel.formulas import BOOL, Node, variables
from ..kernel.terms import Term
from .logic import Value, both, chosen, either, fresh, is_same, opposite, sort_of


class EndOfPathError(Exception):
    """No execution gets here: each has returned, left a loop or raised an error."""


class NoValueError(EndOfPathError):
    """There is nothing to choose from. That no execution asks for it has yet to be shown."""


@dataclass(frozen=True)
class Marker:
    name: str


UNBOUND = Marker("a name or a key that has no value")
IN_ORDER = Marker("the field that says whether the slots of a dict are in the order of its keys")


@dataclass(frozen=True)
class Opaque:
    """Something that can be passed around, but not looked at."""

    advice: str
    is_printable: bool = False


@dataclass(eq=False, kw_only=True)
class Transient:
    """A function or an iterator of the code's own. It reads variables, so no list can hold it."""

    born: int


@dataclass(frozen=True, eq=False)
class Label:
    """It can only be told from other labels. To the solver it is a number."""

    number: Any


@dataclass(frozen=True, eq=False)
class Union:
    """Values of different kinds, each with the condition under which it is the one."""

    options: tuple[tuple[Any, Value], ...]


@dataclass(frozen=True, eq=False)
class Record:
    """The attributes of an object."""

    kind: type
    fields: dict[Hashable, Value]


@dataclass(frozen=True)
class Order:
    is_known: bool = True  # That of a set is not.
    is_distinct: bool = False
    is_rising: bool = False


@dataclass(frozen=True, eq=False)
class Entries(Collection[Value]):
    """What an iterable gives, as the vocabulary takes it."""

    order: Order = Order()
    is_nested: bool = False  # Each is a listing, and it is their entries that are meant.


@dataclass(frozen=True, eq=False)
class Listing:
    """The contents of a list, a tuple, a range, a string or a `Row`."""

    positions: Any  # Its length, or less than 0 if it is empty.
    at: Callable[[Any], Value]  # For an index that is in range.
    kind: type = list
    items: tuple[Value, ...] | None = None  # If the length is plain.
    most: int | None = None  # A plain bound on the length, if there is one.
    order: Order = Order()
    source: Entries | None = None  # A simpler way to the entries than by index.
    is_sized: bool = False  # Whether `positions` is known not to be below 0.
    limits: tuple[Any, Any] | None = None  # The start and the stop of a range.
    grown: tuple[Listing, Listing] | None = field(default=None, repr=False)  # From, and by.


@dataclass(frozen=True, eq=False)
class Wrapped:
    """Values under a tag, which are chosen between part by part."""

    tag: Hashable
    parts: tuple[Value, ...]


def listing(items: Iterable[Value], kind: type = list, order: Order = Order()) -> Listing:
    listed = tuple(items)

    def at(index: Any) -> Value:
        if type(index) is Term:
            return one_of((index == place, item) for place, item in enumerate(listed))
        if not 0 <= index < len(listed):
            raise NoValueError
        return listed[index]

    return Listing(len(listed), remembered(at), kind, listed, len(listed), order)


def remembered(at: Callable[[Any], Value]) -> Callable[[Any], Value]:
    """Each entry is worked out once, since both sides of a choice rest on the same older list."""
    known: dict[Any, Value] = {}

    def entry(index: Any) -> Value:
        key = index.node if type(index) is Term else index
        if key not in known:
            known[key] = at(index)
        return known[key]

    return entry


def options(value: Value) -> tuple[tuple[Any, Value], ...]:
    return value.options if type(value) is Union else ((True, value),)


def kind_of(value: Value) -> Any:
    """Two values of one kind are chosen between part by part. Any others make a union."""
    if sort := sort_of(value):
        return bool if sort == BOOL else int
    match value:
        case tuple():
            return type(value), len(value)
        case Listing() | Record():
            return type(value), value.kind
        case Wrapped():
            return Wrapped, value.tag
        case Label():
            return Label
        case str() | float() | Opaque() | Marker():
            return type(value), value
    return id(value)


def one_of(cases: Iterable[tuple[Any, Value]]) -> Value:
    """The value whose condition holds. Exactly one must, wherever the result is used."""
    kinds: dict[Hashable, list[tuple[Any, Value]]] = {}
    for condition, value in cases:
        for guard, option in options(value):
            if (holds := both(condition, guard)) is not False:
                kinds.setdefault(kind_of(option), []).append((holds, option))
    if not kinds:
        raise NoValueError
    return _union((either(*(c for c, _ in alike)), _of_one_kind(alike)) for alike in kinds.values())


def _of_one_kind(cases: list[tuple[Any, Value]]) -> Value:
    (_, last), *earlier = reversed(cases)
    if isinstance(last, tuple):  # Directly, so that a table of strings stays a flat one.
        columns = (one_of((c, value[n]) for c, value in cases) for n in range(len(last)))
        return tuple.__new__(type(last), columns)
    if earlier and type(last) is Listing and all(value.items is not None for _, value in cases):
        most, size = max(v.positions for _, v in cases), one_of((c, v.positions) for c, v in cases)
        held = (one_of((c, v.items[n]) for c, v in cases if n < v.positions) for n in range(most))
        made = listing(held, last.kind, Order(all(value.order.is_known for _, value in cases)))
        return made if type(size) is int else replace(made, positions=size, items=None)
    return reduce(lambda otherwise, case: _alike(case[0], case[1], otherwise), earlier, last)


def _union(found: Iterable[tuple[Any, Value]]) -> Value:
    possible = tuple(option for option in found if option[0] is not False)
    if not possible:
        raise NoValueError
    certain = [value for guard, value in possible if guard is True or not possible[1:]]
    return certain[0] if certain else Union(possible)


def choice(condition: Any, then: Value, otherwise: Value) -> Value:
    if type(condition) is bool or is_same(then, otherwise):
        return then if condition is not False else otherwise
    ones, others = ({kind_of(o[1]): o for o in options(each)} for each in (then, otherwise))

    def option(kind: Hashable) -> tuple[Any, Value]:
        if kind not in others:
            return both(condition, ones[kind][0]), ones[kind][1]
        if kind not in ones:
            return both(opposite(condition), others[kind][0]), others[kind][1]
        (guard, one), (other_guard, other) = ones[kind], others[kind]
        return chosen(condition, guard, other_guard), _alike(condition, one, other)

    return _union(map(option, ones | others))


def _alike(condition: Any, one: Value, other: Value) -> Value:
    def pairwise(ones: Iterable[Value], others: Iterable[Value]) -> tuple[Value, ...]:
        return tuple(choice(condition, *pair) for pair in zip(ones, others, strict=True))

    match one:
        case _ if one is other:
            return one
        case _ if sort_of(one):
            is_kept = Term in (type(one), type(other)) and not is_same(one, other)
            return (if_else if is_kept else chosen)(condition, one, other)
        case Label():
            return Label(chosen(condition, one.number, other.number))
        case tuple():
            return tuple.__new__(type(one), pairwise(one, other))
        case Wrapped():
            return Wrapped(one.tag, pairwise(one.parts, other.parts))
        case Record():
            names = one.fields | other.fields
            sides = ([each.fields.get(name, UNBOUND) for name in names] for each in (one, other))
            fields = dict(zip(names, pairwise(*sides), strict=True))
            if IN_ORDER in fields and list(one.fields) != list(other.fields):
                fields[IN_ORDER] = False
            return Record(one.kind, fields)
        case Listing():
            return _either_listing(condition, one, other)
    return one


NO_ENTRIES = listing(())


def growth(grown: Listing) -> tuple[Listing, Listing]:
    """The list from which this one was made by appending alone, and what was appended."""
    return grown.grown or (grown, NO_ENTRIES)


def _either_listing(condition: Any, one: Listing, other: Listing) -> Listing:
    def at(index: Any) -> Value:
        try:
            entry = one.at(index)
        except EndOfPathError:
            return other.at(index)
        try:
            return choice(condition, entry, other.at(index))
        except EndOfPathError:
            return entry

    order, size = Order(one.order.is_known and other.order.is_known), one.positions
    if one.items is not None and is_same(size, other.positions):
        made = listing(map(at, range(size)), one.kind, order)
    else:
        most = None if one.most is None or other.most is None else max(one.most, other.most)
        size = chosen(condition, size, other.positions)
        made = Listing(size, remembered(at), one.kind, None, most, order)
    (base, added), (other_base, other_added) = growth(one), growth(other)
    if base is not other_base:
        return made
    return replace(made, grown=(base, choice(condition, added, other_added)))


def rebuilt(value: Value, change: Callable[[Value], Value]) -> Value:
    """The same value, with `change` applied to each value directly inside it."""
    match value:
        case Union():
            return one_of((guard, change(option)) for guard, option in value.options)
        case Label():
            return Label(change(value.number))
        case tuple():
            return tuple.__new__(type(value), map(change, value))
        case Wrapped():
            return Wrapped(value.tag, tuple(map(change, value.parts)))
        case Record():
            return Record(value.kind, {name: change(each) for name, each in value.fields.items()})
    return value


def substituted(value: Value, put: Callable[[Any], Any]) -> Value:
    """The value with `put` applied to every formula in it, which must hold nothing that changes."""

    def inner(part: Value) -> Value:
        return substituted(part, put)

    def possible(found: Union) -> Iterator[tuple[Any, Value]]:
        for guard, option in found.options:
            with suppress(NoValueError):  # An option that is not the one may have no value at all.
                yield put(guard), inner(option)

    def lazily(at: Callable[[Any], Value]) -> Callable[[Any], Value]:
        return remembered(lambda index: inner(at(index)))  # No index holds what is replaced.

    match value:
        case Term():
            return put(value)
        case Union():
            return _union(possible(value))
        case Listing(items=tuple(items)):
            return listing(map(inner, items), value.kind, value.order)
        case Listing():
            changes = {"at": lazily(value.at), "source": inner(value.source), "grown": None}
            changes["limits"] = inner(value.limits)
            return replace(value, positions=put(value.positions), **changes)
        case Entries():
            keeps = always if value.keeps is always else lazily(value.keeps)
            return replace(value, positions=put(value.positions), at=lazily(value.at), keeps=keeps)
    return rebuilt(value, inner)


def parts(value: Value, *, into_lists: bool = True) -> Iterator[Value]:
    """The values and conditions directly inside one. A list's entry is taken at a new variable."""
    match value:
        case Union():
            yield from (part for option in value.options for part in option)
        case Label():
            yield value.number
        case tuple():
            yield from value
        case Wrapped():
            yield from value.parts
        case Record():
            yield from value.fields.values()
        case Listing() if into_lists:
            yield value.positions
            yield from (value.at(fresh()),) if value.items is None else value.items


def variables_in(value: Value) -> frozenset[Node]:
    if type(value) is Term:
        return variables(value.node)
    return frozenset().union(*map(variables_in, parts(value)))
