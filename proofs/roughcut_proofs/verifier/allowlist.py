"""Whether a function can be trusted to treat a stand-in for a number as it treats the number.

Python lets code tell the two apart in ways that cannot be intercepted: `is`, `isinstance`, caught
exceptions, compiled libraries, state kept between calls. So the syntax and every name that a
function and its helpers use must be on a list; whatever is not, is an obstacle.
"""

import ast
import builtins
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from .source import (
    MISSING,
    NoSourceError,
    captured,
    global_reads,
    globals_of,
    module_of,
    shadowed,
    source_of,
)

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


@dataclass(frozen=True)
class Policy:
    trusts: Callable[[object], bool]  # Library functions, classes and modules.
    allows_attribute: Callable[[str], bool]
    refuses: Callable[[ast.AST], bool] = lambda _: False  # Syntax that is otherwise on the list.
    skips: Callable[[ast.Call, dict[str, Any]], list[ast.expr]] = lambda *_: []  # Judged apart.


def obstacle(function: object, policy: Policy) -> str:
    """The first thing that is not on the list, with its file and line, or an empty string."""
    return Inspection(policy).obstacle(function)


def is_exception(value: object) -> bool:
    return any(value is known for known in vars(builtins).values()) and (
        isinstance(value, type) and issubclass(value, Exception)
    )


class Inspection:
    def __init__(self, policy: Policy) -> None:
        self.policy = policy
        self.seen: list[FunctionType] = []

    def obstacle(self, function: object) -> str:
        return next(self.value(function, getattr(function, "__name__", "it"), ""), "")

    def value(self, value: object, name: str, place: str) -> Iterator[str]:
        if self.policy.trusts(value) or is_exception(value):
            return
        if type(value) is FunctionType:
            if value not in self.seen:
                self.seen.append(value)
                # The place in the user's own file says more than one deep inside a library.
                is_library = bool(place) and _is_installed(value)
                for found in self.function(value):
                    yield f"{place}`{name}` is not modelled" if is_library else found
        elif type(value) is tuple:
            for entry in value:
                yield from self.value(entry, name, place)
        elif type(value) in (list, dict, set):
            yield f"{place}`{name}` is state that outlives a call"
        elif type(value) not in (int, bool, str, type(None)):
            yield f"{place}`{name}` is not modelled"

    def function(self, function: FunctionType) -> Iterator[str]:
        code = function.__code__
        file = Path(code.co_filename).name
        head = f"{file}:{code.co_firstlineno}: "
        try:
            syntax = source_of(function).syntax
        except NoSourceError as error:
            yield f"{head}{error}"
            return
        if set(vars(function)) - {"__wrapped__"}:
            yield f"{head}`{code.co_name}` has attributes"
            return
        bodies: list[ast.AST] = [syntax]  # An async function is refused as a whole.
        if isinstance(syntax, ast.FunctionDef | ast.Lambda):
            bodies = [*syntax.body] if isinstance(syntax.body, list) else [syntax.body]
        outside, scope = captured(function), globals_of(function)
        nodes = [node for body in bodies for node in ast.walk(body)]
        known, hidden = scope | outside, shadowed(syntax)
        skipped = [part for node in nodes for part in _types(node)]
        for node in nodes:
            if isinstance(node, ast.Call) and node.func not in hidden:
                skipped += self.policy.skips(node, known)
        unread = {node for part in skipped for node in ast.walk(part)}
        nodes = [node for node in nodes if node not in unread]
        named = {node.id for node in nodes if isinstance(node, ast.Name)}
        reads = [(line, name, scope[name]) for line, name in global_reads(code) if name in named]
        modules = {name: value for _, name, value in reads if type(value) is ModuleType}
        # A module that is only ever followed by a dot is judged by the members taken from it.
        dotted = {node.value for node in nodes if isinstance(node, ast.Attribute)}
        whole = {node.id for node in nodes if isinstance(node, ast.Name) and node not in dotted}
        faults: list[tuple[int, Iterator[str]]] = []
        for node in nodes:
            # Operators and the like have no line; they are judged with the node that holds them.
            if line := getattr(node, "lineno", None):
                place = f"{file}:{line}: "
                faults.append((line, self.syntax(node, place, modules, outside)))
                if node in hidden:  # It must pass both as a module's member and as anything's.
                    faults.append((line, self.syntax(node, place, {}, outside)))
        faults += [
            (line, self.value(value, name, f"{file}:{line}: "))
            for line, name, value in reads
            if name in whole or name not in modules
        ]
        defaults = (*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values())
        yield from self.value(defaults, f"{code.co_name}'s default", head)
        for name in filter(named.__contains__, outside):
            yield from self.value(outside[name], name, head)
        for _, found in sorted(faults, key=lambda fault: fault[0]):
            yield from found

    def syntax(
        self, node: ast.AST, place: str, modules: dict[str, Any], outside: dict[str, Any]
    ) -> Iterator[str]:
        match node:
            case ast.Attribute(ast.Name(module), name, ast.Load()) if module in modules:
                member = vars(modules[module]).get(name, MISSING)
                yield from self.value(member, f"{module}.{name}", place)
                # A local variable may bear the module's name, and be anything.
                is_allowed = not name.startswith("_") and name not in _NUMBER_ATTRIBUTES
            case ast.Attribute(_, name, context):
                is_allowed = isinstance(context, ast.Load) and self.policy.allows_attribute(name)
            case ast.Constant(value):
                is_allowed = type(value) in (int, bool, str, type(None))
            case ast.BinOp(op=op) | ast.AugAssign(op=op):
                is_allowed = not isinstance(op, ast.Div | ast.MatMult)
            case ast.Compare(_, [ast.Is() | ast.IsNot()], [ast.Constant(None)]):
                is_allowed = True  # No stand-in is None, and no number.
            case ast.Compare(_, operators):
                is_allowed = not any(isinstance(op, ast.Is | ast.IsNot) for op in operators)
            case ast.Nonlocal(names):
                is_allowed = outside.keys().isdisjoint(names)
            case _:
                is_allowed = True
        own = [node, *(part for part in ast.iter_child_nodes(node) if not hasattr(part, "lineno"))]
        is_listed = is_allowed and all(isinstance(part, _SYNTAX) for part in own)
        if not is_listed or any(map(self.policy.refuses, own)):
            yield f"{place}`{ast.unparse(node).splitlines()[0][:60]}` is not modelled"


_NUMBER_ATTRIBUTES = {*dir(int), "value", "formula", "trace", "node", "word"}


def _types(node: ast.AST) -> list[ast.expr]:
    """The node's annotation, unless evaluating it would do more than name a type."""
    annotation = getattr(node, "annotation", None) or getattr(node, "returns", None)
    parts = ast.walk(annotation) if annotation else ()
    acts = any(isinstance(part, ast.Call | ast.NamedExpr | ast.Starred) for part in parts)
    return [annotation] if annotation and not acts else []


def _is_installed(function: FunctionType) -> bool:
    is_spec = module_of(function).startswith("roughcut_spec.")
    return is_spec or "site-packages" in function.__code__.co_filename
