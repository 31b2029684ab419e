"""The part of a function's source that carries its meaning."""

import ast
from functools import cache
from types import FunctionType
from typing import Any

from ...verifier.effects import CHANGING_METHODS
from ...verifier.source import resolved, scope_of, shadowed, source_of
from ...verifier.statements import show, witness


@cache
def meaning_of(definition: FunctionType | type) -> ast.AST:
    """The syntax without docstrings, annotations and messages."""
    (node,) = ast.parse(source_of(definition).text).body
    if isinstance(node, ast.FunctionDef):
        node.decorator_list = []  # The function in hand is the one under them.
    meaning: ast.AST = _Meaning(scope_of(definition), shadowed(node)).visit(node)
    return meaning


def acts(*parts: ast.AST | None) -> bool:
    """Whether working these out could do more than give a value, such as make an assumption."""
    nodes = (node for part in parts if part for node in ast.walk(part))
    return any(isinstance(node, ast.Call | ast.NamedExpr) for node in nodes)


def changes_a_value(syntax: ast.AST) -> bool:
    """Whether an expression could change a variable, even one whose value nothing prints."""
    return any(
        isinstance(node, ast.NamedExpr) or getattr(node, "attr", "") in CHANGING_METHODS
        for node in ast.walk(syntax)
    )


class _Meaning(ast.NodeTransformer):
    def __init__(self, scope: dict[str, Any], hidden: set[ast.AST]) -> None:
        self.scope, self.hidden = scope, hidden

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if len(node.args) < 2 or acts(node.args[0], *node.args[2:], *node.keywords):
            return node
        if self.calls(node, show):
            return node.args[1]
        if self.calls(node, witness):
            del node.args[0]  # Its condition stays, since it may assume that a ratio is defined.
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST | None:
        node.returns = node.returns if acts(node.returns) else None
        is_method = [parameter.arg for parameter in node.args.args[:1]] == ["self"]
        is_for_display = is_method and node.name in ("__repr__", "examples", "readable")
        return None if is_for_display else self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return node if acts(node.annotation) else ast.arg(node.arg)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        value = self.visit(node.value) if node.value else ast.Constant(...)
        return ast.copy_location(ast.Assign([node.target], value), node)

    def visit_Raise(self, node: ast.Raise) -> ast.AST:
        return ast.Raise()

    def calls(self, node: ast.Call, function: object) -> bool:
        return node.func not in self.hidden and resolved(node.func, self.scope) is function
