"""From the values that Python holds to the translator's, and back."""

from __future__ import annotations

import collections
import logging
import sys
from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import partial
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any, cast

from roughcut_spec.vocabulary import Collection, Row, Symbolic, row_of
from roughcut_spec.vocabulary.ratios import Maybe
from roughcut_spec.vocabulary.requirements import noting
from roughcut_spec.vocabulary.rows import always

from . import containers, intrinsics
from .attributes import STREAM
from .classes import attributes_of, objection_to
from .heap import contents
from .logic import Value, sort_of
from .machine import machine
from .numbers import of_float
from .objects import bound, with_what_is_known
from .sequences import MOST_LISTED, derived, listing_of, progression
from .strings import is_constant
from .values import (
    Entries,
    Label,
    Listing,
    Marker,
    Opaque,
    Order,
    Record,
    Transient,
    Union,
    choice,
    listing,
    remembered,
    variables_in,
)

_PASSED = {Fraction, Marker, ModuleType, logging.Logger, type(NotImplemented), Listing, Label}
_PASSED |= {Union, FunctionType, BuiltinFunctionType}


def load(value: Any) -> Value:
    """What the code takes from outside. None of it can be changed."""
    if type(value) in _PASSED or is_constant(value) or isinstance(value, (type, Marker)):
        return value
    state, kind = machine(), cast(type, type(value))
    if value is sys.stdout or value is sys.stderr:
        return STREAM
    match value:
        case float() if type(value) is float:
            return of_float(value)
        case Symbolic() if state.takes_terms:
            return choice(value.has_value, value.value, None) if type(value) is Maybe else value
        case tuple() if kind is tuple or not objection_to(kind):
            return tuple.__new__(type(value), map(load, value))
        case range():
            return progression(value.start, value.stop, value.step)
        case MethodType():
            return bound(value.__func__, load(value.__self__))
        case partial() if type(value) is partial:
            named = {name: load(each) for name, each in value.keywords.items()}
            return bound(load(value.func), *map(load, value.args), **named)
        case _ if callable(value) and not isinstance(value, Symbolic) and objection_to(kind):
            return value if isinstance(value, Hashable) else _contents(value)
    if id(value) not in state.loaded:
        state.loaded[id(value)] = value, Opaque("it holds itself")
        state.loaded[id(value)] = value, _contents(value)
    return state.loaded[id(value)][1]


def _contents(value: Any) -> Value:
    state, kind = machine(), cast(type, type(value))
    if kind is list:
        return listing(map(load, value))
    if kind in (set, frozenset):
        entries = listing(
            map(intrinsics.as_key, map(load, sorted(value, key=repr))), order=Order(True, True)
        )
        return Record(
            containers.Set if kind is set else containers.FrozenSet, {"_entries": entries}
        )
    if kind is collections.Counter:
        if vars(value):
            return Opaque("give a `Counter` no attributes")
        for count in value.values():
            intrinsics.amount(load(count))
    if kind in (dict, collections.Counter):
        if len(value) > MOST_LISTED:
            return Opaque(f"a dict from outside may have {MOST_LISTED:,} keys; use a smaller one")
        made = contents(state.call(containers.Dict, tuple(map(load, value.items()))))
        return Record(containers.Dict if kind is dict else containers.Counter, made.fields)
    if isinstance(value, Collection) and kind.__module__ == Row.__module__:
        is_sized = isinstance(value, Row) and type(value.size) is int and value.size >= 0
        if is_sized or state.takes_terms:
            return _row(value)
    if objection := objection_to(kind):
        return Opaque(objection)
    if isinstance(value, Symbolic) or (attributes := attributes_of(value)) is None:
        return Opaque(f"give this `{kind.__name__}` the fields that its class declares, no others")
    return with_what_is_known(Record(kind, {n: load(each) for n, each in attributes.items()}))


def _row(row: Collection[Any]) -> Listing:
    state, takes_terms = machine(), machine().takes_terms

    def at(index: Any) -> Value:
        with noting(None), state.setting(takes_terms=takes_terms):
            return load(row.at(index))

    if row.keeps is always:
        return derived(state.at_least(row.positions, 0), at, Row)
    return listing_of(Entries(row.positions, remembered(at), noting(None)(row.keeps)), Row)


def unload(value: Value) -> Any:
    """For a proof, or for Python itself."""
    if sort_of(value):
        return value
    within = machine().within

    def lazily(at: Callable[[Any], Value]) -> Callable[[Any], Any]:
        return always if at is always else remembered(partial(within, lambda i: unload(at(i))))

    match value := contents(value):
        case Union() if {type(o) for _, o in value.options if not sort_of(o)} == {type(None)}:
            return Maybe(*next(pair for pair in value.options if pair[1] is not None))
        case Label():
            return value.number
        case tuple():
            return tuple.__new__(type(value), map(unload, value))
        case Record() if value.kind.__module__ == containers.__name__:
            return _container(value)
        case Record():
            made: object = object.__new__(value.kind)
            for name, part in value.fields.items():
                object.__setattr__(made, str(name), unload(part))
            return made
        case Listing(items=tuple(items)):
            return (row_of if value.kind is Row else list)(map(unload, items))
        case Listing(source=Entries(is_nested=False) as source):
            return Collection(source.positions, lazily(source.at), lazily(source.keeps))
        case Listing() | Row():
            return Row(value.positions, lazily(value.at))
        case Collection():
            return Collection(value.positions, lazily(value.at), lazily(value.keeps))
        case Transient():
            return lambda *given: within(lambda: unload(machine().call(value, *map(load, given))))
    return value


def _container(value: Record) -> Any:
    call = machine().call
    is_dict = issubclass(value.kind, containers.Dict)
    listed = unload(call(list, call(containers.Dict.items, value) if is_dict else value))
    is_plain = type(listed) is list and not variables_in(contents(call(list, value)))
    return (dict if is_dict else set)(listed) if is_plain else listed
