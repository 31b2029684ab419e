"""Methods that a claim could compare.

Python compares methods by the identity of their objects. A plain row keeps its entries, and an
unknown one makes them anew, so `row[0].contains == row[0].contains` would mean two things.
"""

import ast
import inspect
from collections.abc import Callable, Set
from functools import reduce
from types import FunctionType
from typing import Any, get_origin

from .effects import Body, is_spread
from .source import MISSING, module_of, resolved


def comparable_method(bodies: list[Body], methods: Set[str]) -> str:
    """The first method in these functions that goes anywhere but to a call; else nothing."""
    for body in bodies:
        for node in body.nodes:
            if not (isinstance(node, ast.Attribute) and node.attr in methods):
                continue
            if body.surely(node) is MISSING and not _is_only_called(body, node):
                return body.located(node, "could be compared by identity; wrap it in a lambda")
    return ""


def _is_only_called(body: Body, node: ast.expr, seen: frozenset[ast.AST] = frozenset()) -> bool:
    if node in seen:
        return False
    parent, function, seen = body.parents[node], body.function_around(node), seen | {node}
    match parent, body.parents.get(parent):
        case ast.Call(callee), _ if callee is node:
            return True
        case (ast.Call() as call, _) | (ast.keyword(), ast.Call() as call):
            return _calls_argument(body, call, node, seen)
        case ast.Assign([ast.Name(name)]), _:
            return _calls_only(body, name, function, seen)
        case ast.Tuple(values), ast.Assign([ast.Tuple(names)]) if len(names) == len(values):
            target = names[values.index(node)]
            if isinstance(target, ast.Name) and not is_spread([*names, *values]):
                return _calls_only(body, target.id, function, seen)
    return False


def _calls_only(body: Body, name: str, function: ast.AST, seen: frozenset[ast.AST]) -> bool:
    loads = (use for use in body.uses(name, function) if isinstance(use.ctx, ast.Load))
    return all(_is_only_called(body, load, seen) for load in loads)


def _calls_argument(body: Body, call: ast.Call, node: ast.expr, seen: frozenset[ast.AST]) -> bool:
    callee, keywords = body.surely(call.func), {each.arg: each.value for each in call.keywords}
    if None in keywords or is_spread(call.args):
        return False
    if isinstance(call.func, ast.Attribute) and resolved(call.func, body.scope) is MISSING:
        return call.func.attr in ("map", "where") and node is [*call.args, *keywords.values()][-1]
    if body.is_one_of(call.func, (filter, map, reduce)):
        return node in call.args[:1]
    if body.is_one_of(call.func, (max, min, sorted)):
        return node is keywords.get("key")
    if not isinstance(callee, FunctionType | type):
        return False
    try:
        signature = inspect.signature(callee, follow_wrapped=False)
        given: Any = signature.bind(*call.args, **keywords).arguments  # type: ignore[arg-type]
    except (TypeError, ValueError):
        return False
    name = next((name for name, value in given.items() if value is node), None)
    if name and module_of(callee).startswith("roughcut_spec."):
        return get_origin(signature.parameters[name].annotation) is Callable
    if name and isinstance(callee, FunctionType):
        return _calls_only(helper := Body(callee), name, helper.syntax, seen)
    return False
