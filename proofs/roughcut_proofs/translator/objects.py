"""Instances of classes: dataclasses, named tuples, and plain classes that are read from source."""

import collections
import dataclasses
import inspect
import reprlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from types import FunctionType, MemberDescriptorType
from typing import Any

from roughcut_spec import Segmentation
from roughcut_spec.vocabulary import Collection

from .heap import Reference, contents, held, is_frozen, is_view, new, update
from .logic import Value, opposite
from .machine import machine, refuse
from .source import MISSING, undecorated
from .values import UNBOUND, Listing, Order, Record, Transient, Union, options, parts

_INTRUSIVE = "__getattr__", "__getattribute__", "__setattr__", "__new__", "__del__"
_OF_TUPLES = "__init__", "__len__", "__bool__", "__iter__", "__getitem__", "__reversed__"
_GENERATED_IN = "<string>", collections.__file__, dataclasses.__file__, reprlib.__file__
_HEAP_TYPE = 1 << 9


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
    return kind is not None and not kind.__module__.startswith(("roughcut_spec.", __package__))


def refuse_subclass(left: Value, right: Value, reflected: str) -> None:
    """Python would ask the right side first."""
    kind, other = class_of(left), class_of(right)
    is_below = kind and other and other is not kind and issubclass(other, kind)
    if is_below and is_users(right) and special(right, reflected):
        refuse("put objects of one class on both sides of the operator")


def require_printable(value: Value, holders: tuple[Value, ...] = ()) -> None:
    """To put a value in a message must run none of the code's own methods."""
    if type(value) is Reference and value not in holders:
        require_printable(value.value, (*holders, value))
    elif is_view(value):
        require_printable(value.tag, holders)
    elif isinstance(value, Collection):
        refuse("put the row in `list(...)`, since to print it works out its entries")
    for name in ("__str__", "__repr__", "__format__") if is_users(value) else ():
        code = getattr(defined_in(class_of(value), name), "__code__", None)  # type: ignore[arg-type]
        if code and code.co_filename not in _GENERATED_IN:
            refuse(f"print its attributes, since `{name}` is not followed")
    for part in parts(value):
        require_printable(part, holders)


def require_public(value: Value, name: str) -> None:
    """The model of a set or a dict has members that the real one lacks."""
    for _, content in options(contents(value, takes_entries=False)):
        is_model = type(content) is Record and content.kind.__module__.startswith(__package__)
        if is_model and not hasattr(getattr(content.kind, "stands_for", None), name):
            refuse("a set or a dict has no such attribute")


def defined_in(kind: type, name: str) -> Any:
    for base in kind.__mro__:
        if name in base.__dict__:
            return base.__dict__[name]
    return MISSING


@cache
def is_generated(kind: type, name: str) -> bool:
    """Whether `dataclass` wrote the method, from the fields that the class has."""
    method = undecorated(defined_in(kind, name))
    owner = next(base for base in kind.__mro__ if name in vars(base))
    if not (type(method) is FunctionType and "__dataclass_fields__" in vars(owner)):
        return False
    return method.__code__.co_filename == "<string>" and dataclasses.fields(
        owner
    ) == dataclasses.fields(kind)


def special(value: Value, name: str) -> Bound | None:
    """A method such as `__len__`, if the class has one in its source."""
    kind = class_of(contents(value, takes_entries=False))
    method = MISSING if kind is None else defined_in(kind, name)
    if method is MISSING or getattr(undecorated(method), "__objclass__", None) in (object, tuple):
        return None
    return None if kind and name == "__eq__" and is_generated(kind, name) else bound(method, value)


@cache
def is_readable(kind: type) -> bool:
    """Whether its instances are no more than their attributes."""
    bases = [base for base in kind.__mro__ if base is not object]
    names = [name for name in _INTRUSIVE if any(name in vars(base) for base in bases)]
    is_plain = all(name == "__setattr__" and is_generated(kind, name) for name in names)
    has_plain_call = defined_in(type(kind), "__call__") is vars(type)["__call__"]
    return (
        bool(bases) and is_plain and has_plain_call and all(b.__flags__ & _HEAP_TYPE for b in bases)
    )


def is_named_tuple(kind: type) -> bool:
    maker = getattr(kind.__new__, "__module__", None) or ""
    is_plain = all(
        defined_in(kind, n) is defined_in(tuple, n) for n in (*_OF_TUPLES, *_INTRUSIVE[:3])
    )
    return issubclass(kind, tuple) and maker.startswith("namedtuple_") and is_plain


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
    if name in getattr(kind, "_fields", ()) and type(member).__name__ == "_tuplegetter":
        return content[kind._fields.index(name)]  # type: ignore[attr-defined]
    if type(member) is cached_property and kind.__module__.startswith("roughcut_spec."):
        return state.call(member.func, value)
    if isinstance(member, staticmethod | classmethod):
        return member.__func__ if type(member) is staticmethod else bound(member.__func__, kind)
    if (
        callable(member)
        and hasattr(type(member), "__get__")
        and not hasattr(member, "__objclass__")
    ):
        return bound(member, value)
    if member is MISSING or type(member) is MemberDescriptorType:
        refuse(f"there is no attribute `{name}` that can be read")
    return (
        refuse(f"`{name}` is not modelled")
        if hasattr(type(member), "__get__")
        else machine().load(member)
    )


def set_attribute(place: Value, name: str, value: Value) -> None:
    def changed(content: Value) -> Record:
        if type(content) is not Record:
            refuse("only an object's attributes can be set", content)
        if name.startswith("__"):  # Inside a class, Python would give it another name.
            refuse("use a name that does not start with two underscores")
        member = defined_in(content.kind, name)
        if hasattr(type(member), "__set__") and type(member) is not MemberDescriptorType:
            refuse("set a plain attribute, not a property")
        is_being_made = place in machine().being_made if type(place) is Reference else False
        if is_frozen(content.kind) and not is_being_made:
            refuse("the object cannot be changed")
        has_room = content.kind.__dictoffset__ != 0 or type(member) is MemberDescriptorType
        return (
            Record(content.kind, content.fields | {name: value})
            if has_room
            else refuse("it has no such slot")
        )

    update(place, changed)


def instantiate(kind: Any, /, *given: Value, **named: Value) -> Value:
    state = machine()
    if is_named_tuple(kind):
        made = kind(*given, **named)
        omitted = [name for name in kind._fields[len(given) :] if name not in named]
        return made._replace(**{name: state.load(getattr(made, name)) for name in omitted})
    if not is_readable(kind) or inspect.isabstract(kind):
        refuse(f"`{kind.__name__}` is not modelled; use a tuple, a dict or a dataclass")
    if is_generated(kind, "__init__"):
        made = new(Record(kind, _fields(kind, given, named)))
        goes_on = "__post_init__" in undecorated(kind.__init__).__code__.co_names
        given, named, start = (), {}, special(made, "__post_init__") if goes_on else None
    else:
        made = new(Record(kind, {}))
        start = special(made, "__init__")
    if start:
        is_own = kind.__module__.startswith("roughcut_spec.")
        with state.setting(being_made=(made,) * is_own):
            if state.call(start, *given, **named) is not None:
                refuse("`__init__` may not return a value")
    elif given or named:
        refuse("the class takes no arguments")
    return with_what_is_known(held(made)) if is_frozen(kind) else made


def _fields(kind: Any, given: tuple[Value, ...], named: dict[str, Value]) -> Any:
    declared = dataclasses.fields(kind)
    passed = inspect.signature(kind.__init__).bind(None, *given, **named).arguments
    if len(declared) != len(kind.__dataclass_fields__):
        refuse("give the dataclass plain fields only")

    def value(each: Any) -> Value:
        member = type(defined_in(kind, each.name))
        if hasattr(member, "__get__") and member is not MemberDescriptorType:
            refuse("give the dataclass plain fields only")
        if each.name in passed:
            return passed[each.name]
        if each.default_factory is not dataclasses.MISSING:
            return machine().call(each.default_factory)
        return UNBOUND if each.default is dataclasses.MISSING else machine().load(each.default)

    return {each.name: value(each) for each in declared}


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
