"""Python's binary operators and subscripts, for every kind of value."""

import operator
from dataclasses import replace

from roughcut_spec.vocabulary import Row, larger

from ..kernel.terms import Term
from .comparisons import implemented, refuse_if_compiled, size_of
from .heap import (
    Reference,
    as_entry,
    as_union,
    can_change,
    contents,
    frozen,
    is_view,
    new,
    rearranged,
    update,
    view,
    with_entry,
)
from .iteration import (
    as_listing,
    as_tuple,
    each,
    in_advance,
    is_row,
    is_sequence,
    kind_of_sequence,
    sequence,
)
from .logic import Value, fresh, sort_of
from .machine import machine, refuse
from .numbers import arithmetic, integer
from .objects import as_cuts, special
from .sequences import extended, joined, length, position, repeated, sliced
from .strings import by_kind, is_text, table_of, tabled
from .values import Listing, Record, Union, listing, one_of, options


def binary(name: str, left: Value, right: Value, /) -> Value:
    """`name` is that of the function in `operator`."""
    if sort_of(left) and sort_of(right):
        return arithmetic(name, left, right)
    refuse_if_compiled()
    one, other, state = contents(left), contents(right), machine()
    if (is_text(one) or is_text(other)) and table_of((one, other)) is not None:
        return tabled(getattr(operator, f"__{name}__"), one, other)
    if type(one) is Union and not is_text(one):
        return by_kind(as_union(left), lambda each: binary(name, each, right))
    if type(other) is Union and not is_text(other):
        return by_kind(as_union(right), lambda each: binary(name, left, each))
    if method := special(left, f"__{name}__"):
        return implemented(state.call(method, right))
    if method := special(right, f"__r{name}__"):
        return implemented(state.call(method, left))
    if name == "add" and is_sequence(one) and is_sequence(other):
        kind = kind_of_sequence(one)
        if kind is not kind_of_sequence(other) or kind is range:
            state.fail("joins sequences of one type", TypeError)
        if isinstance(one, tuple) and isinstance(other, tuple):
            return (*one, *other)
        front, back = as_listing(one), as_listing(other)
        return _made(replace(extended(front, back), kind=kind))
    for items, times in (one, other), (other, one):
        if (
            name == "mul"
            and is_sequence(items)
            and kind_of_sequence(items) is not range
            and not is_row(items)
        ):
            return _made(
                replace(repeated(sequence(items), integer(times)), kind=kind_of_sequence(items))
            )
    return arithmetic(name, one, other)


def _made(items: Listing) -> Value:
    if items.kind is str and items.items is not None:
        return tabled("".join, replace(items, kind=list))
    return new(items) if items.kind is list else as_tuple(items) if items.kind is tuple else items


def in_place(name: str, left: Value, right: Value) -> Value:
    """`+=` and its like."""

    def one(target: Value) -> Value:
        content = contents(target, takes_entries=False)
        if type(content) is Union and not is_text(content):
            return by_kind(as_union(target), one)
        if method := special(target, f"__i{name}__"):
            return implemented(machine().call(method, right))
        if type(content) is not Listing or content.kind is not list:
            return binary(name, target, right)
        refuse_if_compiled()
        added = contents(right, takes_entries=False)
        if any(is_row(each) or special(each, "__radd__") for _, each in options(added)):
            # Python asks the right side first, which makes a new list.
            return refuse("use `extend`") if type(added) is Union else binary(name, target, right)
        extend(target, right) if name == "add" else refuse("write `x = x * n`")
        return target

    return binary(name, left, right) if sort_of(left) else by_kind(left, one)


def append(items: Value, entry: Value, /) -> None:
    stored = as_entry(entry, items, size_of(items))
    update(items, lambda old: extended(old, listing([stored])))


def extend(items: Value, more: Value, /) -> None:
    if type(contents(more)) is not Listing and not isinstance(more, tuple):
        each(more, lambda entry: append(items, entry))
        return
    added = as_listing(more)
    if added.most != 0 and any(can_change(option) for _, option in options(added.at(fresh()))):
        contents(items)
    update(items, lambda old: extended(old, added))


def set_part(items: Value, start: Value, stop: Value, value: Value) -> None:
    """Assign to a slice. The new entries may be the list's own, in other places."""
    whole, content = sequence(items), in_advance(value)
    if type(contents(items)) is not Listing or whole.kind is not list:
        refuse("only a list that the function made can be changed")
    if start is not None:
        content = joined(sliced(whole, None, integer(start), 1), content)
    if stop is not None:
        first = 0 if start is None else length(sliced(whole, None, integer(start), 1))
        after = larger(first, length(sliced(whole, None, integer(stop), 1)))
        content = joined(content, sliced(whole, after, None, 1))
    rearranged(items)
    update(items, lambda _: replace(content, kind=list, grown=None))


def item(base: Value, index: Value, *, may_wrap: bool = True) -> Value:
    state, content = machine(), as_cuts(contents(base, takes_entries=False))
    if is_text(content) and table_of(index) is not None:
        return tabled(operator.getitem, content, index)
    if type(content) is Union:
        whole = as_union(base)
        take = lambda each: item(each, index, may_wrap=may_wrap)  # noqa: E731
        return state.over(whole, take) if is_text(whole) else by_kind(whole, take)
    if special(content, "__getitem__") and (method := special(base, "__getitem__")):
        return state.call(method, index)
    if content is None or sort_of(content):
        state.fail("indexes something that has entries", TypeError)
    if not is_sequence(content):
        refuse("only a list, a tuple, a string or a dict can be indexed", content)
    items = _indexable(content)
    at = position(items, integer(index), may_wrap=may_wrap)
    entry = items.at(at)
    if type(base) is not Reference or base.shares_entries:
        contents(base)
        return entry
    return (
        one_of((g, view(base, at) if can_change(o) else o) for g, o in options(entry))
        if any(can_change(o) for _, o in options(entry))
        else entry
    )


def _indexable(content: Value) -> Listing:
    """A lazy row works out only the entry that is asked for, and a tuple keeps its references."""
    if isinstance(content, Row):
        return Listing(content.size, content.at)
    return listing(content) if isinstance(content, tuple) else sequence(content)


def part(base: Value, *bounds: Value) -> Value:
    """A slice, from its start, its stop and its step."""
    refuse_if_compiled()
    state, content = machine(), as_cuts(contents(base))
    if is_text(content) and table_of(bounds) is not None:
        return tabled(lambda text, limits: text[slice(*limits)], content, bounds)
    if type(content) is Union:
        return state.over(content, lambda each: part(each, *bounds))
    if not is_sequence(content) or special(content, "__getitem__"):
        refuse("only a list, a tuple or a string can be sliced", content)
    start, stop, step = (each if each is None else integer(each) for each in bounds)
    if isinstance(content, tuple) and Term not in map(type, (start, stop, step)) and step != 0:
        return content[start:stop:step]
    taken = sliced(sequence(content), start, stop, 1 if step is None else step)
    return _made(replace(taken, kind=kind_of_sequence(content)))


def set_item(base: Value, index: Value, value: Value, *, may_wrap: bool = True) -> None:
    state = machine()

    def one(place: Value) -> None:
        content = contents(place, takes_entries=False)
        if type(content) is Record and (method := special(place, "__setitem__")):
            state.call(method, index, value)
            return
        if type(content) is not Listing or content.kind is not list:
            refuse("only a list or a dict that the function made can be changed", content)
        at = position(sequence(content), integer(index), may_wrap=may_wrap)
        given = frozen(value) if any(is_view(option) for _, option in options(value)) else value
        rearranged(place)
        stored = as_entry(given, place, at)
        update(place, lambda old: with_entry(old, at, stored))

    state.over(base, one)
