"""Truth, equality, order, identity and membership, for every kind of value."""

import operator
import re
from collections.abc import Callable
from dataclasses import fields
from enum import Enum, Flag
from functools import partial
from types import FunctionType
from typing import Any

from roughcut_spec.vocabulary import Row, all_of, for_all, indices, negate

from ..kernel.formulas import BOOL
from . import prelude
from .classes import is_generated
from .heap import as_union, contents
from .iteration import is_row, is_sequence, kind_of_sequence, sequence
from .logic import Value, both, either, fresh, sort_of
from .machine import NO_LABEL_IS_NONE, machine, refuse
from .numbers import is_number, number, ordered
from .objects import special
from .sequences import length
from .strings import by_kind, is_constant, is_text, tabled
from .values import Label, Listing, Marker, Opaque, Record, Transient, Union, options

_ORDERS: dict[str, tuple[Callable[[Any, Any], Any], str, str]] = {
    "<": (operator.lt, "__lt__", "__gt__"),
    "<=": (operator.le, "__le__", "__ge__"),
    ">": (operator.gt, "__gt__", "__lt__"),
    ">=": (operator.ge, "__ge__", "__le__"),
}


def refuse_if_compiled() -> None:
    """To numba a slice is a view, an operator acts on each entry, and an infinity rounds."""
    if machine().inputs_fit is not False:
        refuse("numba gives this another meaning; use single integer entries")


def _where(value: Value, test: Callable[[Value], Any]) -> Any:
    """For a test that cannot fail."""
    return either(*(both(guard, test(option)) for guard, option in options(value)))


def size_of(value: Value) -> Any:
    """Python's `len`."""
    match content := contents(value, takes_entries=False):
        case Union():
            return tabled(len, content) if is_text(content) else by_kind(content, size_of)
        case Listing():
            return length(content)
        case tuple() | str():
            return len(content)
        case Row():
            return length(Listing(content.size, content.at))
        case Record() if method := special(value, "__len__"):
            return machine().call(method)
    if content is None or is_number(content):
        machine().fail("takes the length of something that has one", TypeError)
    refuse("this has no length; an iterator can be put in `list(...)`", content)


def truth(value: Value) -> Any:
    if sort := sort_of(value):
        return value if sort == BOOL else value != 0
    refuse_if_compiled()
    match content := contents(value, takes_entries=False):
        case Union() if all(is_constant(o) or sort_of(o) for _, o in content.options):
            return _where(content, truth)
        case Union():
            return machine().over(content, truth)
        case Record() if method := special(content, "__bool__"):
            return machine().call(method)
        case Record() if not special(content, "__len__"):
            return True
        case Label():
            refuse("a label has no truth value; compare it with None or with another label")
        case float() | Transient() | FunctionType():
            return True
    return bool(content) if is_constant(content) else 0 < size_of(content)


def is_identical(left: Value, right: Value) -> Any:
    """Python's `is`."""
    if not _is_singleton(right):
        left, right = right, left
    if not all(_is_singleton(option) for _, option in options(right)):
        refuse("use `is` only with None, True, False and members of enumerations; else write ==")

    def is_it(one: Value, other: Value) -> Any:
        if type(one) is Opaque:
            refuse("", one)
        if type(one) is Label and other is None:
            machine().caveats.add(NO_LABEL_IS_NONE)
        if type(one) is Label and other is not None and not isinstance(other, Marker):
            refuse("a label can only be compared with None or with another label")
        return one == other if sort_of(one) == BOOL and type(other) is bool else one is other

    return _where(left, lambda one: _where(right, lambda other: is_it(one, other)))


def _is_singleton(value: Value) -> bool:
    return value is None or isinstance(value, bool | Enum | Marker | type | FunctionType)


def equal(left: Value, right: Value, /) -> Any:
    sorts = sort_of(left), sort_of(right)
    if all(sorts):
        return left == right if sorts[0] == sorts[1] else number(left) == number(right)
    refuse_if_compiled()
    one, other = contents(left), contents(right)
    if all(any(type(option) is re.Match for _, option in options(each)) for each in (one, other)):
        refuse("a match equals only itself; compare the groups")
    if all(is_constant(option) for each in (one, other) for _, option in options(each)):
        return _where(one, lambda a: _where(other, lambda b: a == b))
    if type(one) is Union and not is_text(one):
        return by_kind(one, lambda each: equal(each, other))
    if type(other) is Union and not is_text(other):
        return by_kind(other, lambda each: equal(one, each))
    for text, rest in (one, other), (other, one):
        if type(text) is Union:
            return machine().over(text, partial(equal, rest))
    for first, second in (one, other), (other, one):
        if isinstance(first, Row) and not (
            is_sequence(second) and kind_of_sequence(second) is list
        ):
            sequence(first)  # A lazy row works out its entries, whatever it is compared with.
        if isinstance(first, Row) and is_row(second):  # Two rows compare their sizes as given.
            is_sized = machine().least(first.size) >= 0 or 0 <= first.size
            machine().require(is_sized, "compares rows of size 0 or more")
        method = special(first, "__eq__")
        if method and (answer := machine().call(method, second)) is not NotImplemented:
            return answer
    if type(one) is Label and type(other) is Label:
        return one.number == other.number
    if is_sequence(one) and is_sequence(other):
        return kind_of_sequence(one) is kind_of_sequence(other) and _equal_entries(one, other)
    if is_number(one) and is_number(other):
        return type(one) is type(other) is float and one == other
    if type(one) is Record and type(other) is Record and one.kind is other.kind:
        if not is_generated(one.kind, "__eq__"):
            refuse("objects of this class are equal only if they are the same; make it a dataclass")
        names = [each.name for each in fields(one.kind)]
        return all_of(*(equal(one.fields[name], other.fields[name]) for name in names))
    if Label in (type(one), type(other)):
        if one is None or other is None:
            return is_identical(one, other)
        refuse("a label can only be compared with another label; for strings, use tags")
    if not (_has_own_kind(one) and _has_own_kind(other)):
        refuse("these cannot be compared", one, other)
    return False


def unequal(left: Value, right: Value, /) -> Any:
    return negate(equal(left, right))


def _has_own_kind(value: Value) -> bool:
    """Whether it equals nothing of another kind."""
    return value is None or is_number(value) or is_sequence(value) or type(value) in (Record, Label)


def implemented(value: Value) -> Value:
    if any(option is NotImplemented for _, option in options(value)):
        refuse("the operator is not defined for these types")
    return value


def _equal_entries(left: Value, right: Value) -> Any:
    if isinstance(left, tuple) and isinstance(right, tuple):
        return both(len(left) == len(right), *map(equal, left, right))
    one, other = sequence(left), sequence(right)
    if one.kind is tuple and 0 not in (one.most, other.most):
        equal(one.at(fresh()), other.at(fresh()))  # Tuples of any two lengths compare entries.
    same_size = length(one) == length(other)
    if same_size is False:
        return False
    if one.most == 0 or other.most == 0:
        return same_size
    places = indices(length(one))
    if bounds := [each.most for each in (one, other) if each.most is not None]:
        places = indices(min(bounds)).where(lambda at: at < length(one))  # type: ignore[assignment]

    def is_same_at(at: Any) -> Any:
        return equal(one.at(machine().at_least(at, 0)), other.at(at))

    return all_of(same_size, machine().only_if(same_size, for_all, places, is_same_at))


def compared(sign: str, left: Value, right: Value, /) -> Value:
    """`<`, `<=`, `>` or `>=`."""
    compare, name, reflected = _ORDERS[sign]
    if sort_of(left) and sort_of(right):
        return ordered(compare, left, right)
    refuse_if_compiled()
    one, other, state = contents(left), contents(right), machine()
    if is_text(one) and is_text(other):
        return tabled(compare, one, other)
    if type(one) is Union:
        return state.over(as_union(left), lambda each: compared(sign, each, right))
    if type(other) is Union:
        return state.over(as_union(right), lambda each: compared(sign, left, each))
    if method := special(left, name):
        return implemented(state.call(method, right))
    if method := special(right, reflected):
        return implemented(state.call(method, left))
    if isinstance(one, tuple) and isinstance(other, tuple):
        if not (one and other):
            return compare(len(one), len(other))
        return state.branch(
            equal(one[0], other[0]),
            lambda: compared(sign, one[1:], other[1:]),
            lambda: compared(sign, one[0], other[0]),
        )
    return ordered(compare, one, other)


def contains(container: Value, wanted: Value) -> Any:
    """Python's `in`."""
    state, content = machine(), contents(container, takes_entries=False)
    if is_text(content) or all(_is_flag(option) for _, option in options(content)):
        return tabled(operator.contains, content, wanted)
    if type(content) is Union:
        return by_kind(as_union(container), lambda each: contains(each, wanted))
    if method := special(container, "__contains__"):
        return truth(state.call(method, wanted))
    if type(content) is Listing and content.kind is str:
        require_character(wanted)
    if isinstance(content, tuple) or (type(content) is Listing and content.items is not None):
        items = content if isinstance(content, tuple) else content.items
        return either(*(equal(each, wanted) for each in items or ()))
    return state.call(prelude.contains, container, wanted)


def _is_flag(value: Value) -> bool:
    return isinstance(value, Flag) and is_constant(value)


def require_character(value: Value) -> None:
    if not all(type(option) is str and len(option) == 1 for _, option in options(value)):
        refuse("in a string of any length, only single characters can be sought or put")
