"""The values from outside that a function's source names."""

import ast
from collections.abc import Iterator
from types import FunctionType, ModuleType
from typing import Any

from ..translator.source import MISSING, scope_of, source_of


def resolved(node: ast.AST, scope: dict[str, Any]) -> Any:
    """What a name, or a member of a module, refers to."""
    match node:
        case ast.Name(name):
            return scope.get(name, MISSING)
        case ast.Attribute(base, name) if isinstance(module := resolved(base, scope), ModuleType):
            return getattr(module, name, MISSING)
    return MISSING


def mentions(function: FunctionType) -> Iterator[tuple[ast.AST, Any]]:
    """Each value from outside that the function can reach, with the syntax that brings it in.

    The entries of a tuple go with its name, and the defaults with the whole function.
    """
    syntax, scope = source_of(function).syntax, scope_of(function)
    defaults = function.__defaults__ or (), *(function.__kwdefaults__ or {}).values()
    body = syntax.body if isinstance(syntax.body, list) else [syntax.body]
    yield from ((syntax, value) for value in entries_of(defaults))
    for node in (node for part in body for node in ast.walk(part)):
        yield from ((node, value) for value in entries_of(resolved(node, scope)))


def entries_of(value: Any) -> Iterator[Any]:
    if type(value) is tuple:
        for entry in value:
            yield from entries_of(entry)
    elif value is not MISSING:
        yield value
