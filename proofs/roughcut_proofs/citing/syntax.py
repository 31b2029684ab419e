"""The part of a function's source that carries its meaning, and what its names refer to."""

import ast
import builtins
import dis
import inspect
import sys
import textwrap
from collections.abc import Iterator
from functools import cache
from types import CodeType, FunctionType, ModuleType
from typing import Any

from ..programs.running import run
from ..statements import show, witness

MISSING = object()


@cache
def scope_of(definition: FunctionType | type) -> dict[str, Any]:
    """The names from outside that the definition reads, so that no local variable is among them."""
    if isinstance(definition, type):
        outside, closure = vars(sys.modules[definition.__module__]), {}
        code = compile(source_text(definition), "", "exec", dont_inherit=True)
    else:
        outside, code = definition.__globals__, definition.__code__
        cells = (cell.cell_contents for cell in definition.__closure__ or ())
        closure = dict(zip(code.co_freevars, cells, strict=True))
    known = {**vars(builtins), **outside}
    return {name: known[name] for name in _global_names(code) if name in known} | closure


def _global_names(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield instruction.argval
        elif isinstance(instruction.argval, CodeType):
            yield from _global_names(instruction.argval)


def resolved(node: ast.AST, scope: dict[str, Any]) -> Any:
    """What a name, or a member of a module, refers to."""
    match node:
        case ast.Name(name):
            return scope.get(name, MISSING)
        case ast.Attribute(base, name) if isinstance(module := resolved(base, scope), ModuleType):
            return getattr(module, name, MISSING)
    return MISSING


@cache
def source_text(definition: FunctionType | type) -> str:
    # By its code, since a wrapper may pass itself off as the function that it wraps.
    target = definition if isinstance(definition, type) else definition.__code__
    return textwrap.dedent(inspect.getsource(target))


@cache
def meaning_of(definition: FunctionType | type) -> ast.AST:
    """The syntax without docstrings, annotations, messages and loop invariants."""
    (node,) = ast.parse(source_text(definition)).body
    if isinstance(node, ast.FunctionDef):
        node.decorator_list = []  # The function in hand is the one under them.
    meaning: ast.AST = _Meaning(scope_of(definition)).visit(node)
    return meaning


class _Meaning(ast.NodeTransformer):
    def __init__(self, scope: dict[str, Any]) -> None:
        self.scope = scope

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if self.calls(node, show) and len(node.args) > 1:
            return node.args[1]
        if self.calls(node, witness) and len(node.args) > 1:
            del node.args[0]  # Its condition stays, since it may assume that a ratio is defined.
        if self.calls(node, run):
            del node.args[1]
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST | None:
        node.returns = None
        is_method = [parameter.arg for parameter in node.args.args[:1]] == ["self"]
        is_for_display = is_method and node.name in ("__repr__", "examples", "readable")
        return None if is_for_display else self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.arg(node.arg)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        value = self.visit(node.value) if node.value else ast.Constant(...)
        return ast.copy_location(ast.Assign([node.target], value), node)

    def visit_Raise(self, node: ast.Raise) -> ast.AST:
        return ast.Raise()

    def calls(self, node: ast.Call, function: object) -> bool:
        return resolved(node.func, self.scope) is function
