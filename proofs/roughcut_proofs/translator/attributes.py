"""What follows a dot: the members of modules and objects, and the methods of lists and strings."""

import logging
import re
from dataclasses import replace
from enum import Enum, EnumType
from functools import partial
from types import FunctionType, ModuleType
from typing import Any

from roughcut_spec.vocabulary import Collection

from . import operators, prelude, words
from .classes import METACLASSES, defined_in
from .comparisons import refuse_if_compiled, require_character
from .heap import as_union, contents
from .intrinsics import no_condition
from .iteration import is_sequence, kind_of_sequence, new_list, sequence
from .logic import Value, fresh
from .machine import machine, refuse
from .objects import (
    Primitive,
    attribute_of,
    bound,
    class_of,
    member_of,
    require_printable,
)
from .source import MISSING
from .strings import MESSAGE, by_kind, is_text, table_of, tabled
from .values import Listing, Opaque, Union


def _index(entries: Value, wanted: Value, /, *start: Value) -> Value:
    """A row hands back a start that is True as it is, where a list gives 1."""
    return machine().call(prelude.index_of, entries, wanted, *map(no_condition, start))


_OF_SEQUENCES: dict[str, Any] = {"count": prelude.count_of, "index": Primitive(_index)}
_OF_LISTS: dict[str, Any] = {
    **{
        name: vars(prelude)[name]
        for name in ("pop", "insert", "remove", "reverse", "sort", "clear")
    },
    "append": Primitive(operators.append),
    "extend": Primitive(operators.extend),
}


STREAM = Opaque("a stream can only be printed to")


def printed(
    *values: Value, sep: Value = "", end: Value = "", file: Value = None, flush: Value = False
) -> None:
    is_stream = file is None or file is STREAM
    if not (is_text(sep) and is_text(end) and is_stream and type(flush) is bool):
        refuse("print to `sys.stdout` or `sys.stderr`, with strings for `sep` and `end`")
    require_printable(values)


def logged(message: Value, /, *values: Value) -> None:
    require_printable((message, *values))


def warned(message: Value, category: Value = UserWarning, stacklevel: Value = 1) -> None:
    is_category = type(category) is type and issubclass(category, Warning)
    is_plain = is_category and type(category.__init__) is not FunctionType
    is_level = type(stacklevel) is int and 0 <= stacklevel < 100
    if not ((is_text(message) or message is MESSAGE) and is_plain and is_level):
        refuse("warn with a string, and at most a class of warnings and a plain `stacklevel`")


def attribute(value: Value, name: str) -> Value:
    state, content = machine(), contents(value, takes_entries=False)
    if name.startswith("__") and name not in ("__getitem__", "__contains__"):
        refuse("use a name that does not start with two underscores")
    if is_text(content) and hasattr(vars(str).get(name), "__objclass__"):
        return bound(Primitive(partial(_of_string, name)), content)
    if type(content) is Union:
        if is_text(content):
            refuse(f"`.{name}` is not a method of strings")
        return by_kind(as_union(value), lambda each: attribute(each, name))
    kind = class_of(content)
    if kind and not (name in _OF_SEQUENCES and defined_in(kind, name) is vars(tuple)[name]):
        return attribute_of(value, content, name)
    if type(content) is ModuleType:
        member = vars(content).get(name, MISSING)
        return refuse("the module has no such member") if member is MISSING else state.load(member)
    if type(content) is EnumType and name in content.__members__:
        return state.load(content[name])
    if type(content) in METACLASSES:
        return member_of(content, name)
    if isinstance(content, Enum) and name in ("name", "value"):
        return state.load(getattr(content, name))
    if type(content) in (re.Pattern, re.Match) and callable(method := getattr(content, name, None)):
        return Primitive(partial(tabled, method))
    if type(content) is logging.Logger and name in ("debug", "info", "warning", "error"):
        return Primitive(logged)
    if is_sequence(content) or isinstance(content, Collection):
        return _of_sequence(value, content, name)
    if content is None:
        state.fail("has the attribute", AttributeError)
    refuse(f"`.{name}` is not modelled for this value", content)


def _of_sequence(value: Value, content: Value, name: str) -> Value:
    if member := words.member(value, content, name):
        return member[0]
    kind = kind_of_sequence(content) if is_sequence(content) else None
    if kind and kind is not str and name in _OF_SEQUENCES:
        return bound(_OF_SEQUENCES[name], value)
    if kind is range and name in ("start", "stop") and content.limits:
        return content.limits[name == "stop"]
    if kind is list and name == "copy":
        return bound(Primitive(new_list), value)
    if kind is str and name == "count":
        return bound(Primitive(_counted), content)
    if name in _OF_LISTS and type(content) is Listing and content.kind is list:
        refuse_if_compiled()
        return bound(_OF_LISTS[name], value)
    refuse(f"`.{name}` is not modelled for this sequence")


def _counted(text: Listing, wanted: Value, /) -> Value:
    require_character(wanted)
    return machine().call(prelude.count_of, text, wanted)


def _of_string(name: str, text: Value, /, *given: Value, **named: Value) -> Value:
    if name == "join" and len(given) == 1:
        pieces = replace(sequence(given[0]), kind=list)
        if text == "" and (pieces.items is None or table_of(pieces) is None):
            for piece in pieces.items or [pieces.at(fresh())]:
                require_character(piece)
            return replace(pieces, kind=str, grown=None)
        given = (pieces,)
    if name == "format" and table_of((*given, *named.values())) is None:
        refuse("write an f-string")
    return tabled(getattr(str, name), text, *given, **named)
