"""Effects that would let a claim notice how often a word calls it back.

`total(rows, f)` calls `f` once for each row where their number is known, and once in all where it
is not. Both come to the same only if a call leaves nothing behind. Past the allow-list there are
two ways to leave something: to change a list or a dict, and to advance an iterator.
"""

import ast
import inspect
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import chain, combinations, pairwise, permutations, product
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar, get_origin

from roughcut_spec import Partition, Segmentation, Subset, row_of

from .source import (
    MISSING,
    FunctionSyntax,
    mentions,
    module_of,
    resolved,
    scope_of,
    shadowed,
    source_of,
)

ITERATORS = (
    *(enumerate, filter, map, reversed, zip),
    *(chain, combinations, pairwise, permutations, product),
)
CONSUMERS = all, any, dict, list, max, min, sorted, tuple, row_of, Partition, Segmentation
CHANGING_METHODS = "append", "extend"
_DISPLAYS = ast.List, ast.ListComp, ast.Dict, ast.DictComp, ast.Set, ast.SetComp


def lasting_effect(bodies: list["Body"]) -> str:
    """The first one in a claim's text, which comes first, or in its helpers; else nothing."""
    has_containers = any(body.makes_containers() for body in bodies)
    runs_once = not any(body.mentioning([bodies[0].function]) for body in bodies)
    for body in bodies:
        # Under another name, `zip` would make iterators that nothing here could follow.
        for node in body.mentioning(ITERATORS):
            if not body.is_called(node):
                return body.located(node, "hands on a maker of iterators; call that directly")
        for node in body.nodes:
            if body.is_iterator(node) and not body.is_used_up(node):
                return body.located(node, "could be read twice; wrap it in list(...)")
            if getattr(node, "attr", "") in CHANGING_METHODS and not body.is_called(node):
                return body.located(node, "could change a list in place; call it directly")
            is_outermost = body.function_around(node) is body.syntax
            is_in_text = runs_once and body is bodies[0] and is_outermost
            if has_containers and not is_in_text and body.changes_what_it_did_not_make(node):
                return body.located(node, "could change a list in place; write `x = x + y`")
    return ""


def is_spread(nodes: list[ast.expr]) -> bool:
    return any(isinstance(each, ast.Starred) for each in nodes)


class Body:
    def __init__(self, function: FunctionType) -> None:
        self.function, self.file = function, Path(function.__code__.co_filename).name
        self.syntax, self.scope = source_of(function).syntax, scope_of(function)
        self.mentions, self.shadowed = list(mentions(function)), shadowed(self.syntax)
        body = self.syntax.body if isinstance(self.syntax.body, list) else [self.syntax.body]
        self.nodes = [node for part in body for node in ast.walk(part)]
        self.parents = {
            child: node for node in ast.walk(self.syntax) for child in ast.iter_child_nodes(node)
        }

    def located(self, node: Any, problem: str) -> str:
        is_whole = node is self.syntax
        quoted = ast.unparse(node.args if is_whole else node)[:60]
        return f"{self.file}:{node.lineno}: `{quoted}` {problem}"

    def function_around(self, node: ast.AST) -> ast.AST:
        """The function whose call runs it. Defaults and decorators run with the `def`."""
        parent = self.parents[node]
        is_in_body = isinstance(parent, FunctionSyntax) and (
            isinstance(node, ast.stmt) or node is parent.body
        )
        return parent if is_in_body or parent is self.syntax else self.function_around(parent)

    def uses(self, name: str, function: ast.AST) -> Iterator[ast.Name]:
        return (n for n in ast.walk(function) if isinstance(n, ast.Name) and n.id == name)

    def mentioning(self, values: Iterable[object]) -> list[ast.AST]:
        """The syntax that may stand for one of these."""
        return [node for node, value in self.mentions if any(value is each for each in values)]

    def surely(self, node: ast.AST) -> Any:
        return MISSING if node in self.shadowed else resolved(node, self.scope)

    def is_one_of(self, node: ast.AST, values: tuple[object, ...]) -> bool:
        return any(self.surely(node) is value for value in values)

    def makes_containers(self) -> bool:
        return bool(self.mentioning((dict, list, sorted))) or any(
            map(self.makes_container, [self.syntax, *self.nodes])
        )

    def makes_container(self, node: ast.AST) -> bool:
        if isinstance(node, FunctionSyntax) and node.args.kwarg:  # A dict, unless only passed on.
            parents = (self.parents[use] for use in self.uses(node.args.kwarg.arg, node))
            return not all(isinstance(each, ast.keyword) and not each.arg for each in parents)
        is_rest = isinstance(node, ast.Starred) and isinstance(node.ctx, ast.Store)
        return is_rest or isinstance(node, _DISPLAYS)

    def changes_what_it_did_not_make(self, node: ast.AST) -> bool:
        match node:
            case ast.Subscript(changed, _, ast.Store() | ast.Del()):
                return isinstance(self.parents[node], ast.AugAssign) or not self.is_own(changed)
            case ast.AugAssign(ast.Name(), ast.Add() | ast.Sub(), ast.Constant(int())):
                return False  # No container takes that.
            case ast.AugAssign(ast.Name() as changed):
                return not self.is_own(changed)
            case ast.Attribute(changed, method) if method in CHANGING_METHODS:
                return not self.is_own(changed)
        return False

    def is_own(self, node: ast.expr) -> bool:
        """Whether it is a variable that holds only what the present call has made."""
        if not isinstance(node, ast.Name):
            return False
        function = self.function_around(node)
        is_parameter = any(isinstance(n, ast.arg) and n.arg == node.id for n in ast.walk(function))
        stores = [use for use in self.uses(node.id, function) if isinstance(use.ctx, ast.Store)]
        is_local = any(self.function_around(store) is function for store in stores)
        return is_local and not is_parameter and all(map(self.stores_something_new, stores))

    def stores_something_new(self, store: ast.Name) -> bool:
        parent = self.parents[store]
        match parent, self.parents[parent]:
            case ast.Assign(_, value) | ast.AnnAssign(_, _, value), _:
                return self.is_new(value)
            case ast.Tuple(names), ast.Assign(_, ast.Tuple(values)) if len(names) == len(values):
                return not is_spread(names + values) and self.is_new(values[names.index(store)])
        return isinstance(parent, ast.AugAssign)

    def is_new(self, value: ast.expr | None) -> bool:
        if isinstance(value, ast.Call):
            if definition := self.definition(value.func):
                return not isinstance(definition.return_annotation, TypeVar)  # Or it picks one.
            return self.is_one_of(value.func, (dict, len, list, sorted))
        return isinstance(value, (ast.Constant, ast.BinOp, *_DISPLAYS))

    def definition(self, callee: ast.expr) -> inspect.Signature | None:
        """That of a function of the spec. None of them keeps what it takes as an `Iterable`."""
        function = self.surely(callee)
        module = module_of(function) if isinstance(function, FunctionType) else ""
        is_definition = module.startswith("roughcut_spec.") and ".vocabulary" not in module
        return inspect.signature(function) if is_definition else None

    def is_called(self, node: ast.AST) -> bool:
        parent = self.parents.get(node)
        return isinstance(parent, ast.Call) and parent.func is node

    def is_iterator(self, node: ast.AST) -> bool:
        if isinstance(node, ast.Call):
            return any(resolved(node.func, self.scope) is each for each in ITERATORS)
        return isinstance(node, ast.GeneratorExp)

    def is_used_up(self, node: ast.AST, seen: frozenset[ast.AST] = frozenset()) -> bool:
        """Whether an iterator goes only to what reads it there and then."""
        if node in seen:
            return False
        match self.parents[node]:
            case ast.For() | ast.comprehension() | ast.Starred():
                return True
            case ast.Assign([ast.Tuple() | ast.List()]):
                return True
            case ast.Assign([ast.Name(name)]):
                return self.is_only_read(name, self.function_around(node), seen | {node})
            case ast.Call(callee, arguments) if node in arguments:
                return self.reads_argument(callee, arguments, node, seen | {node})
        return False

    def is_only_read(self, name: str, function: ast.AST, seen: frozenset[ast.AST]) -> bool:
        loads = (use for use in self.uses(name, function) if isinstance(use.ctx, ast.Load))
        return all(
            self.function_around(load) is function and self.is_used_up(load, seen) for load in loads
        )

    def reads_argument(
        self, callee: ast.expr, arguments: list[Any], node: ast.AST, seen: frozenset[ast.AST]
    ) -> bool:
        position, helper = arguments.index(node), self.surely(callee)
        if self.is_one_of(callee, (*ITERATORS, *CONSUMERS)):
            return len(arguments) == 1 or helper not in (max, min)  # Of several, they return one.
        if isinstance(callee, ast.Attribute) and resolved(callee, self.scope) is MISSING:
            is_subset_of = callee.attr == "of" and self.is_one_of(callee.value, (Subset,))
            return is_subset_of or callee.attr == "extend"
        if is_spread(arguments):
            return False
        if definition := self.definition(callee):
            parameters = list(definition.parameters.values())[position : position + 1]
            return any(get_origin(each.annotation) is Iterable for each in parameters)
        if isinstance(helper, FunctionType) and position < helper.__code__.co_argcount:
            inner, parameter = Body(helper), helper.__code__.co_varnames[position]
            return inner.is_only_read(parameter, inner.syntax, seen)
        return (helper is sum and position == 0) or (helper is reduce and position == 1)
