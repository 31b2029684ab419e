"""What a function's source names from outside, and all that it reaches through those."""

import ast
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from ..translator.source import MISSING, Definition, NoSourceError, module_of, scope_of, source_of
from ..verifier.claim import Claim

_MACHINERY = "roughcut_proofs.kernel.", "roughcut_proofs.verifier.", "roughcut_proofs.translator."
_STANDARD_LIBRARY = str(Path(ast.__file__).parent)


def resolved(node: ast.AST, scope: dict[str, Any]) -> Any:
    """What a name, or a member of a module, refers to."""
    match node:
        case ast.Name(name):
            return scope.get(name, MISSING)
        case ast.Attribute(base, name) if isinstance(module := resolved(base, scope), ModuleType):
            return getattr(module, name, MISSING)
    return MISSING


def mentions(definition: Any) -> Iterator[tuple[ast.AST | None, Any]]:
    """What its names and defaults refer to, and what those hold, with the name if there is one."""
    scope = scope_of(definition)
    named = [(node, resolved(node, scope)) for node in _names_in(definition)]
    others = "__wrapped__", "__defaults__", "__kwdefaults__"
    for node, value in [*named, *((None, getattr(definition, each, None)) for each in others)]:
        held = tuple(value.items()) if type(value) is dict else value
        yield from ((node, e) for e in _entries_of(tuple(held) if type(held) is list else held))


def _entries_of(value: Any) -> Iterator[Any]:
    if type(value) is tuple:
        for entry in value:
            yield from _entries_of(entry)
    elif value is not MISSING:
        yield value


def definitions_under(claim: Claim) -> list[Definition]:
    """The functions and classes that the claim's text reaches, nearest first."""
    return reached_from(claim.text)


def reached_from(function: Any) -> list[Definition]:
    found = [function]
    for each in found:
        reached = (value for value in referents(each) if is_a_definition(value))
        found += [value for value in dict.fromkeys(reached) if value not in found]
    return found[1:]


def referents(definition: Any) -> Iterator[Any]:
    return (value for _, value in mentions(definition))


@cache
def _names_in(definition: Definition) -> list[ast.AST]:
    try:
        syntax = source_of(definition).syntax
    except NoSourceError:  # As for code that a library compiles itself.
        return []
    body = syntax.body if isinstance(syntax.body, list) else [syntax.body]
    nodes = (node for part in body for node in ast.walk(part))
    return [node for node in nodes if isinstance(node, ast.Name | ast.Attribute)]


def is_a_definition(value: object) -> bool:
    """Python's own are not, nor are the words by which a text speaks to the verifier."""
    if not isinstance(value, FunctionType | type) or module_of(value).startswith(_MACHINERY):
        return False
    if isinstance(value, type):  # Neither a claim nor a proved function can use a user's.
        return value.__module__.startswith("roughcut")
    file = value.__code__.co_filename
    return not file.startswith(("<frozen", _STANDARD_LIBRARY)) or "-packages" in file
