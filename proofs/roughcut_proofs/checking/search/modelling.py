"""What a function may use if the search of its paths is to be exhaustive, and how it is run.

Python lets code tell a shadow from an integer in ways that cannot be intercepted: `is`,
`isinstance`, caught exceptions, compiled libraries, state kept between calls. So the syntax and
every name that a function and its helpers use must be on a list.
"""

import ast
import bisect
import builtins
import functools
import inspect
import itertools
import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from ...translator.source import MISSING, NoSourceError, captured, globals_of, nested, source_of
from .shadows import STAND_INS

# Each reaches a number only through its operators, `__index__` or `__hash__`, which a shadow sees.
_TRUSTED = (
    *(abs, all, any, bool, dict, divmod, enumerate, filter, int, iter, len, list, map, max, min),
    *(next, print, range, reversed, set, sorted, sum, tuple, zip),
    *(bisect.bisect_left, bisect.bisect_right, functools.reduce, math.prod),
    *(itertools.accumulate, itertools.chain, itertools.combinations, itertools.islice),
    *(itertools.pairwise, itertools.permutations, itertools.product),
    *(
        each
        for each in vars(builtins).values()
        if type(each) is type and issubclass(each, Exception)
    ),
)
_METHODS = {
    *("append", "clear", "copy", "count", "extend", "index", "insert", "pop", "remove", "reverse"),
    *("sort", "add", "discard", "get", "items", "keys", "setdefault", "update", "values"),
}
_SYNTAX = (
    *(ast.FunctionDef, ast.Lambda, ast.arguments, ast.arg, ast.Return, ast.Yield, ast.YieldFrom),
    *(ast.Assign, ast.AugAssign, ast.AnnAssign, ast.NamedExpr, ast.Delete, ast.Nonlocal),
    *(ast.For, ast.While, ast.If, ast.IfExp, ast.Break, ast.Continue, ast.Pass),
    *(ast.Expr, ast.Assert, ast.Raise, ast.Call, ast.keyword, ast.Starred),
    *(ast.BoolOp, ast.BinOp, ast.UnaryOp, ast.Compare, ast.Subscript, ast.Slice, ast.Attribute),
    *(ast.Name, ast.Constant, ast.JoinedStr, ast.FormattedValue),
    *(ast.Tuple, ast.List, ast.Dict, ast.Set),
    *(ast.ListComp, ast.DictComp, ast.SetComp, ast.GeneratorExp, ast.comprehension),
    *(ast.boolop, ast.operator, ast.unaryop, ast.cmpop, ast.expr_context),
)
_CONSTANTS = int, bool, str, type(None)


def obstacle(code: Iterable[object]) -> str:
    """The first thing that is not on the list, with its file and line, or an empty string."""
    seen: set[FunctionType] = set()
    found = (_in_value(each, getattr(each, "__name__", "an option"), "", seen) for each in code)
    return next(itertools.chain.from_iterable(found), "")


def _in_value(value: object, name: str, place: str, seen: set[FunctionType]) -> Iterator[str]:
    if type(value) is FunctionType:
        if value not in seen:
            seen.add(value)
            # The place in the user's own file says more than one deep inside a library.
            is_library = bool(place) and "site-packages" in value.__code__.co_filename
            for found in _in_function(value, seen):
                yield f"{place}`{name}` is not modelled" if is_library else found
    elif type(value) is tuple:
        for entry in value:
            yield from _in_value(entry, name, place, seen)
    elif type(value) in (list, dict, set):
        yield f"{place}`{name}` is state that outlives a call"
    elif type(value) not in _CONSTANTS and not any(value is known for known in _TRUSTED):
        yield f"{place}`{name}` is not modelled"


def _in_function(function: FunctionType, seen: set[FunctionType]) -> Iterator[str]:
    code, file = function.__code__, Path(function.__code__.co_filename).name
    head = f"{file}:{code.co_firstlineno}: "
    try:
        syntax = source_of(function).syntax
    except NoSourceError as error:
        yield f"{head}{error}"
        return
    if set(vars(function)) - {"__wrapped__"} or not isinstance(syntax, _SYNTAX):
        yield f"{head}`{code.co_name}` is not a plain function"
    defaults = (*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values())
    yield from _in_value(defaults, f"{code.co_name}'s default", head, seen)
    outside = captured(function)
    scope = globals_of(function) | outside
    # A name that is also a variable somewhere may be anything there, so it counts as no module.
    variables = {name for each in nested(code) for name in each.co_varnames + each.co_cellvars}
    modules = {n for n, value in scope.items() if type(value) is ModuleType and n not in variables}

    def within(node: ast.AST, line: int) -> Iterator[str]:
        line = getattr(node, "lineno", line)
        place = f"{file}:{line}: "
        match node:
            case ast.Attribute(ast.Name(module), name, ast.Load()) if module in modules:
                member = vars(scope[module]).get(name, MISSING)
                yield from _in_value(member, f"{module}.{name}", place, seen)
                return
            case ast.Name(name) if name in scope:
                yield from _in_value(scope[name], name, place, seen)
        if not _is_listed(node, outside):
            yield f"{place}`{ast.unparse(node).splitlines()[0][:60]}` is not modelled"
        types = getattr(node, "annotation", None), getattr(node, "returns", None)
        for part in ast.iter_child_nodes(node):
            acts = (isinstance(each, ast.Call | ast.NamedExpr) for each in ast.walk(part))
            if part not in types or any(acts):
                yield from within(part, line)

    for statement in syntax.body if isinstance(syntax.body, list) else [syntax.body]:
        yield from within(statement, code.co_firstlineno)


def _is_listed(node: ast.AST, outside: dict[str, Any]) -> bool:
    match node:
        case ast.Attribute(_, name, context):
            return isinstance(context, ast.Load) and name in _METHODS
        case ast.Constant(value):
            return type(value) in _CONSTANTS
        case ast.BinOp(op=op) | ast.AugAssign(op=op):
            return not isinstance(op, ast.Div | ast.MatMult)
        case ast.Compare(_, [ast.Is() | ast.IsNot()], [ast.Constant(None)]):
            return True  # No shadow is None, and no integer.
        case ast.Compare(_, operators):
            return not any(isinstance(op, ast.Is | ast.IsNot) for op in operators)
        case ast.Nonlocal(names):
            return outside.keys().isdisjoint(names)
    return isinstance(node, _SYNTAX)


@contextmanager
def standing_in(functions: Iterable[Any]) -> Iterator[None]:
    """Give the files of these functions the stand-ins for builtins, for the length of the block.

    Code elsewhere keeps the real `min` and `max`, which give the same results by more paths.
    """
    changes = []
    try:
        for function in map(inspect.unwrap, functions):
            scope = getattr(function, "__globals__", {})
            for real, stand_in in STAND_INS.items():
                name = real.__name__
                if scope.get(name, getattr(function, "__builtins__", {}).get(name)) is real:
                    changes.append((scope, name, scope.get(name)))
                    scope[name] = stand_in
        yield
    finally:
        for scope, name, own in changes:
            if own is None:
                scope.pop(name, None)
            else:
                scope[name] = own
