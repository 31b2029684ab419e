"""What each name of a function refers to, by Python's rules of scope.

A name for numbers has variables of the core. A name for a list or a function is followed as the
source is read, and so is forgotten wherever its value would depend on a test or on the round.
"""

import ast
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from types import FunctionType, ModuleType
from typing import Any

from ...kernel.formulas import Node
from ...kernel.terms import lift
from ..source import MISSING
from . import core
from .library import LIBRARY, Primitive
from .sequences import List, source_of_loop
from .writing import NOTHING, UNBOUND, Scalar, Writer, is_data, scalar_of, scalars_in

NO_RECURSION = "write a loop in place of recursion"
_SCOPES = ast.FunctionDef, ast.Lambda, ast.ListComp, ast.GeneratorExp, ast.SetComp, ast.DictComp
_TYPE_SYNTAX = ast.Name, ast.Attribute, ast.Subscript, ast.Constant, ast.BinOp, ast.Tuple, ast.List
_RECURSIVE = Primitive(lambda caller, /, *_, **__: caller.code.refuse(NO_RECURSION))


def own_nodes(roots: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """The syntax of one scope, without what lies inside the scopes within it."""
    for node in roots:
        yield node
        if not isinstance(node, _SCOPES):
            yield from own_nodes(ast.iter_child_nodes(node))


def bound_in(roots: Iterable[ast.AST], *, in_place: bool = True) -> set[str]:
    """The names that some statements assign, with or without those that they only update."""
    nodes = list(own_nodes(roots))
    updated = {node.target for node in nodes if isinstance(node, ast.AugAssign) and not in_place}
    names = set()
    for node in nodes:
        match node:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name) if node not in updated:
                names.add(name)
            case ast.alias(name, alias):
                names.add(alias or name)
    return names


@dataclass(frozen=True, eq=False)
class Closure:
    """A function of the user's, or of the prelude."""

    syntax: ast.FunctionDef | ast.Lambda
    scope: "Scope"
    defaults: Mapping[str, Any]


@dataclass(eq=False)
class Scope:
    code: Writer
    own: set[str]
    outer: (
        "Scope | Mapping[str, Any]"  # In the end, the values that the function takes from outside.
    )
    file: str | None  # How to name it in messages. The prelude's lines go by those of its caller.
    setup: core.Block = field(default_factory=core.Block)
    cells: dict[str, Any] = field(default_factory=dict)
    known: dict[str, Any] = field(default_factory=dict)
    followed: set[str] = field(default_factory=set)  # Each name that has ever been in `known`.

    def home(self, name: str) -> "Scope | Mapping[str, Any]":
        if name in self.own:
            return self
        return self.outer.home(name) if isinstance(self.outer, Scope) else self.outer

    def read(self, name: str) -> Any:
        home = self.home(name)
        if not isinstance(home, Scope):
            return outside(self.code, home.get(name, MISSING))
        if name in home.followed and name not in home.known:
            self.code.refuse(f"which list `{name}` is depends on a test or a loop; use an index")
        value = home.known[name] if name in home.known else home.cell(name, NOTHING)
        for scalar in scalars_in(value):
            self.code.require(scalar.kind != UNBOUND, "has a value")
        return value

    def module(self, node: ast.expr) -> ModuleType | None:
        """The module outside the function that a name, with or without dots, refers to."""
        found = None
        match node:
            case ast.Name(name) if not isinstance(home := self.home(name), Scope):
                found = home.get(name)
            case ast.Attribute(base, name) if package := self.module(base):
                found = vars(package).get(name)
        return found if type(found) is ModuleType else None

    def require_type(self, annotation: ast.expr) -> None:
        """Python works out an inner function's annotations each time that it meets the `def`."""
        parts = [node for node in ast.walk(annotation) if isinstance(node, ast.expr)]
        advice = f"put the annotation `{ast.unparse(annotation)}` in quotes"
        if not all(isinstance(part, _TYPE_SYNTAX) for part in parts):
            self.code.refuse(advice)
        names = {node.id for node in parts if isinstance(node, ast.Name)}
        homes = {name: home for name in names if not isinstance(home := self.home(name), Scope)}
        if any(name not in home for name, home in homes.items()):
            return  # The code does not read it, so annotations are postponed.
        values = {name: home[name] for name, home in homes.items() if home[name] is not MISSING}
        try:
            eval(compile(ast.Expression(annotation), "", "eval"), values | {"__builtins__": {}})
        except Exception:
            self.code.refuse(advice)

    def cell(self, name: str, like: object) -> Any:
        if name not in self.cells:
            self.cells[name] = self.code.cell(like)
            with self.code.into(self.setup.body):
                for scalar in scalars_in(self.cells[name]):
                    self.code.put(scalar, Scalar(0, UNBOUND))
        return self.cells[name]

    def assign(self, name: str, value: object) -> None:
        if is_data(value) and name not in self.followed:
            self.code.put(self.cell(name, value), value)
        else:
            self.fix(name, value)

    def fix(self, name: str, value: object) -> None:
        """Follow a name, whose value must be a copy that nothing changes."""
        if name in self.cells:
            self.code.refuse(f"`{name}` is also used for a number; give it another name")
        self.known[name] = value
        self.followed.add(name)

    def forget(self, statement: ast.stmt) -> None:
        nodes = own_nodes([statement])
        updated = {
            n.target.id
            for n in nodes
            if isinstance(n, ast.AugAssign) and isinstance(n.target, ast.Name)
        }
        grown = {name for name in updated if isinstance(self.known.get(name), List)}
        for name in bound_in([statement], in_place=False) | (updated - grown):
            self.known.pop(name, None)

    def frozen(self, syntax: ast.AST, within: tuple[Closure, ...] = ()) -> "Scope":
        """A scope in which the names in some syntax keep the values that they have now."""

        def now(value: Any) -> Any:
            if isinstance(value, Closure):
                if value in within:
                    return _RECURSIVE
                scope = value.scope.frozen(value.syntax, (*within, value))
                defaults = {name: now(each) for name, each in value.defaults.items()}
                return replace(value, scope=scope, defaults=defaults)
            if isinstance(value, tuple):
                return tuple(map(now, value))
            return (
                source_of_loop(self.code, value)
                if isinstance(value, List)
                else self.code.copy(value)
            )

        names = dict.fromkeys(node.id for node in ast.walk(syntax) if isinstance(node, ast.Name))
        homes = {name: home for name in names if isinstance(home := self.home(name), Scope)}
        copy = Scope(self.code, set(homes), self.home(""), self.file, followed=set(homes))
        for name, home in homes.items():
            if (value := home.known.get(name, home.cells.get(name))) is not None:
                copy.known[name] = now(value)
        return copy

    def visible(self) -> dict[str, tuple[Node, ...]]:
        """The numbers and lists that an invariant may name."""
        names: dict[str, tuple[Node, ...]] = {}

        def add(name: str, value: object) -> None:
            if isinstance(value, Scalar):
                names[name], names[f"type({name})"] = (lift(value.number),), (lift(value.kind),)
            elif isinstance(value, tuple):
                for place, part in enumerate(value):
                    add(f"{name}[{place}]", part)
            elif isinstance(value, List):
                columns = (column.number for column in scalars_in(value.columns))
                names[name] = lift(value.size), *map(lift, columns)
                names.update({f"{f}({name})": (lift(x),) for f, x in value.summary.items()})

        for name, value in (self.cells | self.known).items():
            add(name, value)
        return names


def outside(code: Writer, value: object) -> Any:
    """A value that the function takes from its module, from the builtins or as a default."""
    if scalar := scalar_of(value):
        if type(value) is float:
            code.refuse_if_compiled()
        return code.result(scalar.number) if type(value) is int else scalar
    if type(value) is tuple:
        return tuple(outside(code, entry) for entry in value)
    if type(value) is FunctionType:
        return value
    if type(value) is ModuleType:  # A claim's digest follows only the members that are named.
        code.refuse("write a module's name only before a dot, as in `math.inf`")
    for known, lower in LIBRARY.items():
        if value is known:
            return Primitive(lower)
    if value is MISSING:
        code.refuse("the name is not defined")
    return code.refuse(_ADVICE.get(getattr(value, "__name__", ""), _ONLY))


_ONLY = "from outside, use only integers, plain functions and " + ", ".join(
    getattr(known, "__name__", "") for known in LIBRARY
)
_ADVICE = {
    **dict.fromkeys(("set", "frozenset", "sorted"), "cuts are in order, so walk them by index"),
    **dict.fromkeys(("dict", "Counter", "defaultdict"), "add up in a loop, or with `sum`"),
    "iter": "keep an index into the list",
    "print": "take it out",
}
