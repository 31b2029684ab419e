"""Instances of classes: dataclasses, named tuples, and plain classes that are read from source."""

import collections
import dataclasses
import inspect
import reprlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from types import ClassMethodDescriptorType, FunctionType, MemberDescriptorType
from typing import Any

from roughcut_spec import Segmentation
from roughcut_spec.vocabulary import Collection

from ..kernel.terms import Term
from .classes import CACHED, defined_in, is_generated, is_ours, objection_to
from .heap import Reference, contents, held, is_frozen, is_specs, is_view, new, update
from .logic import Value, opposite
from .machine import machine, refuse
from .source import MISSING, undecorated
from .values import UNBOUND, Listing, Opaque, Order, Record, Transient, Union, options, parts

_GENERATED_IN = "<string>", collections.__file__, dataclasses.__file__, reprlib.__file__
_PRINTED = Term, FunctionType, type  # Of all that can be called.


@dataclass(eq=False, kw_only=True)
class Bound(Transient):
    """A function with its first arguments, as a method or `partial` has them."""

    function: Value
    arguments: tuple[Value, ...] = ()
    keywords: dict[str, Value] = field(default_factory=dict)


@dataclass(frozen=True)
class Primitive:
    """A function that is modelled by one of the translator's own."""

    model: Callable[..., Value]


def bound(function: Value, /, *arguments: Value, **keywords: Value) -> Bound:
    return Bound(born=machine().tick(), function=function, arguments=arguments, keywords=keywords)


def class_of(content: Value) -> type | None:
    """Of an instance whose methods may be the code's own."""
    if type(content) is Record:
        return content.kind
    return type(content) if isinstance(content, tuple) and type(content) is not tuple else None


def is_users(content: Value) -> bool:
    """Whether its methods may break the rules that Python's and the spec's keep."""
    kind = class_of(content)
    return kind is not None and not is_ours(kind)


def require_printable(value: Value, holders: tuple[Value, ...] = ()) -> None:
    """To put a value in a message must run none of the code's own methods."""
    if type(value) is Reference and value not in holders:
        require_printable(value.value, (*holders, value))
    elif is_view(value):
        require_printable(value.tag, holders)
    elif isinstance(value, Collection):
        refuse("put the row in `list(...)`, since to print it works out its entries")
    elif type(value) is Opaque and not value.is_printable:
        refuse(value.advice)
    elif type(value) is Bound or (callable(value) and type(value) not in _PRINTED):
        refuse("print its name")
    for name in ("__str__", "__repr__") if is_users(value) else ():
        code = getattr(defined_in(class_of(value), name), "__code__", None)  # type: ignore[arg-type]
        if code and code.co_filename not in _GENERATED_IN:
            refuse(f"print its attributes, since `{name}` is not followed")
    for part in parts(value):
        require_printable(part, holders)


def require_public(value: Value, name: str, *, is_set: bool = False) -> None:
    """The model of a set or a dict has members that the real one lacks, and none can be set."""
    for _, content in options(contents(value, takes_entries=False)):
        is_model = type(content) is Record and content.kind.__module__.startswith(__package__)
        if is_model and (is_set or not hasattr(getattr(content.kind, "stands_for", None), name)):
            refuse("a set or a dict has no such attribute")


def special(value: Value, name: str) -> Bound | None:
    """A method such as `__len__`, if the class has one. Of a user's, none is followed."""
    kind = class_of(content := contents(value, takes_entries=False))
    method = MISSING if kind is None else defined_in(kind, name)
    if method is MISSING or getattr(undecorated(method), "__objclass__", None) in (object, tuple):
        return None
    if kind and name == "__eq__" and is_generated(kind, name):
        return None
    if is_users(content) and name not in ("__init__", "__post_init__"):
        refuse(f"`{name}` is not followed; use the fields, or a method with a plain name")
    return bound(method, value)


def bound_value(value: Value, what: str, error: type) -> Value:
    """The value of a name or a key, which must have one."""
    if value is UNBOUND:
        machine().fail(what, error)
    if type(value) is Union:
        for guard, option in value.options:
            if option is UNBOUND:
                machine().require(opposite(guard), what, error)
                rest = tuple(pair for pair in value.options if pair[1] is not UNBOUND)
                return Union(rest) if rest[1:] else rest[0][1]
    return value


def attribute_of(value: Value, content: Value, name: str) -> Value:
    state, kind = machine(), class_of(content) or type(None)
    member = defined_in(kind, name)
    if type(member) is property:
        return state.call(member.fget, value)
    if type(content) is Record and name in content.fields:
        if member is not MISSING and any(o is UNBOUND for _, o in options(content.fields[name])):
            refuse(f"set `{name}` on every way through `__init__`")
        return bound_value(content.fields[name], "has the attribute", AttributeError)
    if type(member).__name__ == "_tuplegetter" and isinstance(content, tuple):
        return member.__get__(content)
    if type(member) is cached_property and is_specs(kind):
        return state.call(member.func, value)
    return bound(member, value) if type(member) in (FunctionType, CACHED) else member_of(kind, name)


def member_of(kind: type, name: str) -> Value:
    """What a class gives for a name. Only Python's own descriptors are known."""
    if type(member := defined_in(kind, name)) is ClassMethodDescriptorType:
        return getattr(kind, name)
    if member is MISSING or type(member) is MemberDescriptorType:
        refuse(f"there is no attribute `{name}` that can be read")
    if type(member) in (staticmethod, classmethod) and callable(member.__func__):
        function = machine().load(member.__func__)
        return function if type(member) is staticmethod else bound(function, kind)
    if hasattr(type(member), "__get__") and type(member) not in (FunctionType, CACHED):
        refuse(f"`{name}` is not modelled")
    return machine().load(member)


def set_attribute(place: Value, name: str, value: Value) -> None:
    def changed(content: Value) -> Record:
        if type(content) is not Record:
            refuse("only an object's attributes can be set", content)
        if name.startswith("__"):  # Inside a class, Python would give it another name.
            refuse("use a name that does not start with two underscores")
        if type(defined_in(content.kind, name)) is property:
            refuse("set a plain attribute, not a property")
        is_being_made = place in machine().being_made if type(place) is Reference else False
        if is_frozen(content.kind) and not is_being_made:
            refuse("the object cannot be changed")
        if dataclasses.is_dataclass(content.kind) and not (is_being_made or name in content.fields):
            refuse(f"declare `{name}` as a field of the dataclass")
        return Record(content.kind, content.fields | {name: value})

    update(place, changed)


def instantiate(kind: Any, /, *given: Value, **named: Value) -> Value:
    state = machine()
    if objection := objection_to(kind):
        refuse(objection)
    if issubclass(kind, tuple):
        passed = inspect.signature(kind.__new__).bind(kind, *given, **named).arguments
        pairs = zip(kind._fields, kind(*given, **named), strict=True)
        return tuple.__new__(kind, (e if name in passed else state.load(e) for name, e in pairs))
    if inspect.isabstract(kind):
        refuse(f"`{kind.__name__}` is abstract; give it every method")
    if is_generated(kind, "__init__"):
        made = new(Record(kind, _fields(kind, given, named)))
        given, named, start = (), {}, special(made, "__post_init__")
    else:
        made = new(Record(kind, {}))
        start = special(made, "__init__")
    if start:
        with state.setting(being_made=(made,) * is_specs(kind)):
            if state.call(start, *given, **named) is not None:
                refuse("`__init__` may not return a value")
    elif given or named:
        refuse("the class takes no arguments")
    return with_what_is_known(held(made)) if is_frozen(kind) else made


def _fields(kind: Any, given: tuple[Value, ...], named: dict[str, Value]) -> Any:
    passed = inspect.signature(kind.__init__).bind(None, *given, **named).arguments

    def value(each: Any) -> Value:
        if each.name in passed:
            return passed[each.name]
        if each.default_factory is not dataclasses.MISSING:
            return machine().call(each.default_factory)
        return machine().load(each.default)

    return {each.name: value(each) for each in dataclasses.fields(kind)}


def with_what_is_known(record: Record) -> Record:
    """A segmentation exists only if it has two or more cuts, which rise."""
    if record.kind is not Segmentation:
        return record
    cuts: Listing = record.fields["cuts"]
    state = machine()
    if state.takes_terms or not (state.path or state.outer_path or state.barrier):  # On every way.
        state.held.append(state.at_least(cuts.positions, 2))
        state.at_least(cuts.at(cuts.positions - 1), 1)
    return Record(
        Segmentation, {"cuts": replace(cuts, order=Order(True, True, True), is_sized=True)}
    )


def as_cuts(content: Value) -> Value:
    """A segmentation is the sequence of its cuts."""
    is_segmentation = type(content) is Record and content.kind is Segmentation
    return content.fields["cuts"] if is_segmentation else content
