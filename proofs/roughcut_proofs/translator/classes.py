"""The few shapes that a class may have. Whatever is not named here is refused.

It is the class object that is looked at, since that is what runs, whatever its source says.
"""

import dataclasses
import re
import sys
from abc import ABC, ABCMeta
from enum import Enum, EnumType, Flag, IntEnum, IntFlag, StrEnum
from functools import cache, cached_property
from types import FunctionType, MemberDescriptorType
from typing import Any, Generic, Protocol

from .heap import is_frozen, is_specs
from .source import MISSING, captured, undecorated

METACLASSES = type, ABCMeta, EnumType, type(Protocol)
CACHED = type(cache(len))

_METHODS = FunctionType, CACHED, property, staticmethod, classmethod
_EMPTY_BASES = object, ABC, Generic, Protocol
_ENUM_BASES = Enum, Flag, IntEnum, IntFlag, StrEnum, int, str
_HEAP_TYPE = 1 << 9
_DESCRIBING = re.compile(
    "__(module|doc|dict|weakref|annotations|slots|dataclass_(fields|params)|match_args|orig_bases"
    "|parameters|abstractmethods|static_attributes|firstlineno|subclasshook|protocol_attrs"
    "|non_callable_proto_members|slotnames|type_params|annotate_func|annotations_cache)__"
)
_OF_OBJECTS = re.compile(
    "__(init|post_init|repr|str|eq|hash|[lg][te]|len|bool|iter|contains|getitem|call"
    "|[gs]etstate|replace)__"
)
"""Python calls these only where the translator looks for them, or refuses an object anyway."""
_OF_NAMED_TUPLES = re.compile("__(repr|str|getnewargs|replace)__")


def defined_in(kind: type, name: str) -> Any:
    for base in kind.__mro__:
        if name in base.__dict__:
            return base.__dict__[name]
    return MISSING


def is_ours(kind: type) -> bool:
    """Whether it is the spec's, or the model of a set or a dict."""
    return is_specs(kind) or kind.__module__ == f"{__package__}.containers"


def objection_to(kind: type) -> str | None:
    """What to write instead, unless the instances of the class are no more than their fields."""
    if issubclass(kind, Enum):
        advice = "name its members, and give it no base of your own and no special method"
    elif issubclass(kind, tuple):
        advice = _to_named_tuple(kind)
    elif is_ours(kind) and (kind.__bases__ == (object,) or not is_specs(kind)):
        advice = ""
    elif dataclasses.is_dataclass(kind):
        advice = _to_dataclass(kind)
    else:
        advice = _to_plain_class(kind)
    return f"`{kind.__name__}` is not modelled; {advice}" if advice else None


def _to_named_tuple(kind: type) -> str:
    is_made = (getattr(kind.__new__, "__module__", None) or "").startswith("namedtuple_")
    if not (is_made and kind.__bases__ == (tuple,)):
        return "derive it from `NamedTuple` alone"
    getters = [name for name, each in vars(kind).items() if type(each).__name__ == "_tuplegetter"]
    return _to_members(kind, _OF_NAMED_TUPLES, "__new__", *getters)


def _to_dataclass(kind: Any) -> str:
    if kind.__bases__ != (object,) or type(kind) is not type:
        return "give a dataclass no base class and no subclass"
    declared = dataclasses.fields(kind)
    for each in declared:
        member = vars(kind).get(each.name, dataclasses.MISSING)
        is_slot = type(member) is MemberDescriptorType and member.__name__ == each.name
        is_default = member is each.default and not hasattr(type(member), "__get__")
        is_set = each.init or each.default is not each.default_factory  # Or both are missing.
        if not (is_set and (is_slot or is_default)):
            return f"give `{each.name}` a plain default"
    generated = ["__init__", *("__setattr__", "__delattr__") * is_frozen(kind)]
    if not all(is_generated(kind, name) for name in generated):
        return "give it plain fields, and leave `__init__` to `dataclass`"
    return _to_members(kind, _OF_OBJECTS, *generated, *(each.name for each in declared))


def _to_plain_class(kind: type) -> str:
    """It may have one base, of the same shape."""
    is_pythons = kind.__module__.partition(".")[0] in sys.stdlib_module_names
    is_compiled = not kind.__flags__ & _HEAP_TYPE
    if is_pythons or is_compiled or is_ours(kind) or type(kind) not in METACLASSES:
        return "use numbers, tuples, lists, sets, dicts and dataclasses"
    if "__slots__" in vars(kind):
        return "take `__slots__` out"
    bases = [base for base in kind.__bases__ if base not in _EMPTY_BASES]
    if bases[1:]:
        return "give it at most one base class"
    return "".join(map(_to_plain_class, bases)) or _to_members(kind, _OF_OBJECTS)


def _to_members(kind: type, special_methods: re.Pattern[str], *checked: str) -> str:
    for name, member in vars(kind).items():
        if name in checked or _DESCRIBING.fullmatch(name):
            continue
        is_method = type(member) is FunctionType or (name == "__hash__" and member is None)
        if name.startswith("__") and not (is_method and special_methods.fullmatch(name)):
            return f"give `{name}` a plain name"
        is_descriptor = any(hasattr(type(member), each) for each in ("__get__", "__set__"))
        if is_descriptor and type(member) not in _METHODS:
            return f"make `{name}` a plain value, a method or a `property`"
    return ""


@cache
def is_plain_enumeration(kind: Any) -> bool:
    """Whether all that its members do is Python's own."""

    def is_inherited(name: str) -> bool:
        member = getattr(kind, name)
        return any(member is getattr(base, name, MISSING) for base in kind.__mro__[1:])

    own = [name for name in vars(kind) if name.startswith("__") or name in ("name", "value")]
    return (
        type(kind) is EnumType
        and all(base in _ENUM_BASES for base in kind.__bases__)
        and all(_DESCRIBING.fullmatch(n) or (n[0] == "_" and is_inherited(n)) for n in own)
    )


def is_generated(kind: type, name: str) -> bool:
    """Whether the method is the one that `dataclass` writes for these fields, with no options."""
    if not dataclasses.is_dataclass(kind):
        return False
    written = _behaviour(undecorated(vars(kind).get(name)))
    return written is not None and written == _behaviour(vars(_plain_twin(kind)).get(name))


@cache
def _plain_twin(kind: Any) -> type:
    def plain(each: Any) -> Any:
        kept = "default", "default_factory", "init", "kw_only"
        return each.name, object, dataclasses.field(**{n: getattr(each, n) for n in kept})

    return dataclasses.make_dataclass(
        kind.__name__,
        map(plain, dataclasses.fields(kind)),
        namespace={name: None for name in vars(kind) if name == "__post_init__"},
        frozen=kind.__dataclass_params__.frozen,
        slots="__slots__" in vars(kind),
    )


def _behaviour(method: Any) -> tuple[Any, ...] | None:
    if type(method) is not FunctionType:
        return None
    code, named = method.__code__, captured(method) | (method.__kwdefaults__ or {})
    values = [value for name, value in named.items() if name not in ("cls", "__class__")]
    identities = map(id, (*values, *(method.__defaults__ or ())))
    names = code.co_filename, code.co_names, code.co_varnames
    return code.co_code, code.co_consts, *names, *identities


def attributes_of(instance: Any) -> dict[str, Any] | None:
    """Of an instance of an accepted class. None if they are not the fields that it declares."""
    kind, own = type(instance), getattr(instance, "__dict__", {})
    names = [name for name in own if type(defined_in(kind, name)) is not cached_property]
    if not dataclasses.is_dataclass(kind):
        return {name: own[name] for name in names}
    declared = [each.name for each in dataclasses.fields(kind)]
    is_exact = set(names) <= set(declared) and all(hasattr(instance, n) for n in declared)
    return {name: getattr(instance, name) for name in declared} if is_exact else None
