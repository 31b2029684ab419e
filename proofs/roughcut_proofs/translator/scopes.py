"""What each name of a function refers to, by Python's rules of scope."""

import ast
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from .heap import held
from .logic import Value
from .machine import Cell, machine, refuse
from .objects import bound_value
from .source import MISSING
from .values import UNBOUND, Transient

Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
Function = ast.FunctionDef | ast.Lambda


@dataclass(eq=False)
class Scope:
    syntax: ast.AST
    outer: "Scope | Mapping[str, Any]"  # In the end, the values that Python holds.
    file: str | None  # For messages. The lines of our own library go by those of its caller.
    is_claim: bool = False  # Whether it is written inside the claim's own function.
    cells: dict[str, Cell] = field(default_factory=dict)
    is_captured: bool = False
    called_at: ast.AST | None = None

    def declare(self, values: Mapping[str, Value]) -> None:
        state = machine()
        for name in local_names(self.syntax):
            self.cells[name] = state.cell(values.get(name, UNBOUND))

    def inner(self, syntax: ast.AST) -> "Scope":
        return Scope(syntax, self, self.file, self.is_claim)

    def home(self, name: str) -> Cell | Mapping[str, Any]:
        scope: Scope | Mapping[str, Any] = self
        while type(scope) is Scope:
            if name in scope.cells:
                return scope.cells[name]
            scope = scope.outer
        return scope  # type: ignore[return-value]

    def read(self, name: str) -> Value:
        home = self.cells.get(name) or self.home(name)
        if type(home) is Cell:
            return bound_value(held(home), "has a value", UnboundLocalError)
        value = home.get(name, MISSING)  # type: ignore[union-attr]
        return refuse("the name is not defined") if value is MISSING else machine().load(value)

    def assign(self, name: str, value: Value) -> None:
        home = self.home(name)
        machine().write(home if isinstance(home, Cell) else refuse("return the new value"), value)


@dataclass(eq=False, kw_only=True)
class Closure(Transient):
    syntax: Function
    scope: Scope
    defaults: Mapping[str, Value]


@cache
def body_of(syntax: Function) -> list[ast.stmt]:
    if isinstance(syntax, ast.FunctionDef):
        return syntax.body
    return [ast.copy_location(ast.Return(syntax.body), syntax.body)]


def own_nodes(roots: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """The syntax of one scope. Of a comprehension inside it, only `:=` and its first iterable."""
    for node in roots:
        yield node
        if isinstance(node, Comprehension):
            inside = own_nodes(ast.iter_child_nodes(node))
            yield from (
                each for e in inside if isinstance(e, ast.NamedExpr) for each in (e, e.target)
            )
            yield from own_nodes([node.generators[0].iter])
        elif isinstance(node, Function | ast.AsyncFunctionDef | ast.ClassDef):
            body = node.body if isinstance(node.body, list) else [node.body]
            yield from own_nodes(each for each in ast.iter_child_nodes(node) if each not in body)
        else:
            yield from own_nodes(ast.iter_child_nodes(node))


@cache
def local_names(syntax: ast.AST) -> tuple[str, ...]:
    if isinstance(syntax, Comprehension):
        roots: list[ast.AST] = [clause.target for clause in syntax.generators]
        names: list[str | None] = []
    else:
        assert isinstance(syntax, Function)
        given, roots = syntax.args, [*body_of(syntax)]
        parameters = *given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg
        names = [each.arg for each in parameters if each]
    outer: list[str] = []
    for node in own_nodes(roots):
        match node:
            case ast.Name(name, ast.Store() | ast.Del()):
                names.append(name)
            case ast.alias(name, alias):
                names.append(alias or name.partition(".")[0])
            case ast.Nonlocal(declared) | ast.Global(declared):
                outer += declared
            case _:  # A function, a class, a handler or a pattern.
                names += getattr(node, "name", None), getattr(node, "rest", None)
    return tuple(name for name in dict.fromkeys(names) if name and name not in outer)


@cache
def facts_of(syntax: Function) -> tuple[bool, bool]:
    """Whether it is a generator, and whether it declares a name global."""
    nodes = list(own_nodes(body_of(syntax)))
    is_generator = any(isinstance(node, ast.Yield | ast.YieldFrom) for node in nodes)
    return is_generator, any(isinstance(node, ast.Global) for node in nodes)
