"""Python's expressions as mathematics.

`agreement` tests the result, but misses what shows only on a rare input. So only what is listed
here has a formula. None of it changes a value, keeps an iterator, or reads a variable later than
it is written.
"""

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from types import ModuleType
from typing import Any

from roughcut_spec import Segment, Subset

from . import glossary
from .binders import Pattern, gathered, generator, opened
from .operators import (
    as_tuple,
    condition,
    display,
    entry,
    number,
    operation,
    related,
    sliced,
    truth,
)
from .primitives import Local, as_sequence
from .sorts import NoNotationError, Record, require
from .trees import UNDEFINED, ZERO, Tree, added, choice, connected, constant, negation, node

Value = Any
"""A tree, a dict of values by name, or something of Python's that has no notation."""
Place = tuple[type, int, int, int | None, int | None]

_RELATIONS = {ast.Eq: "=", ast.NotEq: "≠", ast.Lt: "<", ast.LtE: "≤", ast.Gt: ">", ast.GtE: "≥"}
_RELATIONS |= {ast.In: "∈", ast.NotIn: "∉", ast.Is: "=", ast.IsNot: "≠"}
_OPERATIONS = {ast.Add: "+", ast.Sub: "−", ast.Mult: "·", ast.Div: "/", ast.FloorDiv: "//"}
_OPERATIONS |= {ast.Mod: "mod", ast.Pow: "^", ast.BitAnd: "∩", ast.BitOr: "∪"}
SHARED = object()
"""Marks a list or a set that a variable holds, so that a change to it could be seen."""


def place_of(syntax: ast.expr) -> Place:
    return type(syntax), syntax.lineno, syntax.col_offset, syntax.end_lineno, syntax.end_col_offset


@dataclass
class Frame:
    """One call of a function."""

    outside: dict[str, Any]
    names: dict[str, Value] = field(default_factory=dict)
    rebound: frozenset[str] = frozenset()  # The variables that are assigned more than once.
    is_claim: bool = False  # Then what it compares or passes on is marked with its place.
    names_values: bool = False  # Whether a local variable may keep its name.

    def knowing(self, names: dict[str, Value]) -> "Frame":
        is_kept = any(isinstance(each, Tree) and each.sort.kind is iter for each in names.values())
        require(not is_kept, "an iterator that could be read twice")
        return replace(self, names=self.names | names)


@dataclass
class Expressions:
    path: list[Tree] = field(default_factory=list)  # What holds wherever the code comes here.
    depth: int = 0  # Of the loops and comprehensions that are open.
    route: tuple[Place, ...] = ()  # The calls under way.

    def call(self, function: Value, /, *arguments: Value, **keywords: Value) -> Value:
        raise NotImplementedError

    def closure(self, syntax: ast.Lambda | ast.FunctionDef, frame: Frame) -> Local:
        raise NotImplementedError

    @contextmanager
    def within(
        self, *conditions: Tree, loops: int = 0, calls: Sequence[Place] = ()
    ) -> Iterator[None]:
        before = self.path, self.depth, self.route
        self.path, self.depth = [*self.path, *conditions], self.depth + loops
        self.route += tuple(calls)
        try:
            yield
        finally:
            self.path, self.depth, self.route = before

    def tree(self, syntax: ast.expr, frame: Frame) -> Tree:
        return as_tree(self.value(syntax, frame))

    def value(self, syntax: ast.expr, frame: Frame) -> Value:
        read = partial(self.tree, frame=frame)
        match syntax:
            case ast.Constant(plain):
                return constant(plain)
            case ast.Name(name) if name in frame.names:
                is_shared = isinstance(held := frame.names[name], Tree) and held.sort.can_change
                return held.changed(lambda each: each.marked(SHARED)) if is_shared else held
            case ast.Name(name):
                return imported(frame.outside[name])
            case ast.Attribute(base, name):
                return member(self.value(base, frame), name)
            case ast.Subscript(base, ast.Slice(start, stop, None)):
                return sliced(read(base), *(read(e) if e else None for e in (start, stop)))
            case ast.Subscript(base, index):
                owner, key = self.value(base, frame), read(index)
                is_keyed = isinstance(owner, dict) and key.head == "text"
                return owner[key.value] if is_keyed else entry(as_tree(owner), key)
            case ast.Tuple(entries):
                return as_tuple([*map(as_tree, self._spread(entries, frame))])
            case ast.List(entries) | ast.Set(entries):
                return display([*map(read, entries)], list if type(syntax) is ast.List else set)
            case ast.GeneratorExp(body, loops):
                return self._generated(body, loops, frame)
            case ast.ListComp(body, loops):
                return as_sequence(list, self._generated(body, loops, frame))
            case ast.SetComp(body, loops):
                return gathered("collect", self._generated(body, loops, frame))
            case ast.Lambda():
                return self.closure(syntax, frame)
            case ast.UnaryOp(ast.USub(), operand):
                return added(ZERO, number(read(operand)), "−")
            case ast.UnaryOp(ast.Not(), operand):
                return negation(self.test(operand, frame))
            case ast.UnaryOp(ast.Invert(), operand) if (inner := read(operand)).sort.kind is Subset:
                return node("complement", inner, sort=inner.sort)
            case ast.BinOp(left, operator, right):
                return operation(read(left), _OPERATIONS[type(operator)], read(right))
            case ast.BoolOp():  # `x or 1` is a number, and has no formula.
                return self._connected(syntax, lambda each: truth(read(each)))
            case ast.Compare():
                return self._comparison(syntax, frame)
            case ast.IfExp(test, then, otherwise):
                sides = (partial(self.value, each, frame) for each in (then, otherwise))
                return self.either(self.test(test, frame), *sides)
            case ast.Call(function, arguments, keywords):
                callee, given = self.value(function, frame), self._spread(arguments, frame)
                named: dict[str, Value] = {}
                for each in keywords:
                    value = self.value(each.value, frame)
                    named |= {each.arg: value} if each.arg else value
                with self.within(calls=[place_of(syntax)]):
                    return self.call(callee, *given, **named)
        raise NoNotationError(ast.unparse(syntax))

    def test(self, syntax: ast.expr, frame: Frame) -> Tree:
        """An expression of which only the truth counts."""
        if isinstance(syntax, ast.BoolOp):
            return self._connected(syntax, partial(self.test, frame=frame))
        return condition(self.tree(syntax, frame))

    def either(self, test: Tree, then: Callable[[], Value], other: Callable[[], Value]) -> Value:
        if test.head == "truth":
            return then() if test.value else other()
        with self.within(test):
            first = then()
        with self.within(negation(test)):
            return _chosen(test, first, other())

    def _placed(self, syntax: ast.expr, frame: Frame) -> Value:
        made = self.value(syntax, frame)
        is_probed = frame.is_claim and isinstance(made, Tree) and made.sort.kind is not iter
        return made.marked(place_of(syntax)) if is_probed else made

    def _spread(self, entries: Sequence[ast.expr], frame: Frame) -> list[Value]:
        values: list[Value] = []
        for each in entries:
            if not isinstance(each, ast.Starred):
                values.append(self._placed(each, frame))
            else:
                require((whole := self.tree(each.value, frame)).sort.kind is Record, "a spread")
                values += [entry(whole, constant(n)) for n in range(len(whole.sort.entries))]
        return values

    def _connected(self, syntax: ast.BoolOp, read: Callable[[ast.expr], Tree]) -> Tree:
        is_and, parts = isinstance(syntax.op, ast.And), list[Tree]()
        for each in syntax.values:
            with self.within(*(parts if is_and else map(negation, parts))):
                parts.append(read(each))
        return connected("∧" if is_and else "∨", parts)

    def _comparison(self, syntax: ast.Compare, frame: Frame) -> Tree:
        left, links = as_tree(self._placed(syntax.left, frame)), list[Tree]()
        for operator, side in zip(syntax.ops, syntax.comparators, strict=True):
            with self.within(*links):
                right = as_tree(self._placed(side, frame))
            require(right == UNDEFINED or type(operator) not in (ast.Is, ast.IsNot), "an identity")
            links.append(related(left, _RELATIONS[type(operator)], right))
            left = right
        return connected("∧", links)

    def _generated(self, body: ast.expr, loops: list[ast.comprehension], frame: Frame) -> Tree:
        clauses: list[Tree] = []
        for loop in loops:
            with self.within(loops=bool(clauses)):
                each, ranges = opened(self.tree(loop.iter, frame), pattern_of(loop.target))
            frame = frame.knowing(bound(loop.target, each))
            with self.within(loops=1):
                clauses += [*ranges, *(self.test(each, frame) for each in loop.ifs)]
        with self.within(loops=1):
            return generator(self.tree(body, frame), clauses)


def _chosen(test: Tree, then: Value, otherwise: Value) -> Value:
    if then is otherwise:
        return then
    if isinstance(then, dict) and isinstance(otherwise, dict):  # What one lacks cannot be used.
        return {key: _chosen(test, then[key], otherwise[key]) for key in then if key in otherwise}
    require(as_tree(then).sort.kind is not iter, "an iterator that is kept")
    return choice(test, then, as_tree(otherwise))


def as_tree(value: Value) -> Tree:
    if not isinstance(value, Tree):
        raise NoNotationError(repr(value))
    return value


def member(owner: Value, name: str) -> Value:
    if isinstance(owner, ModuleType | type):
        return imported(getattr(owner, name))
    return owner["." + name] if isinstance(owner, dict) else glossary.member(as_tree(owner), name)


def bound(target: ast.expr, value: Value) -> dict[str, Value]:
    if isinstance(target, ast.Name):
        return {target.id: value}
    if not isinstance(target, ast.Tuple | ast.List):
        raise NoNotationError(ast.unparse(target))
    if as_tree(value).sort.kind is Segment:
        value = as_tuple([member(value, "start"), member(value, "end")])
    parts = (bound(each, entry(value, constant(n))) for n, each in enumerate(target.elts))
    return {name: each for part in parts for name, each in part.items()}


def pattern_of(target: ast.expr) -> Pattern:
    if isinstance(target, ast.Tuple):
        return tuple(map(pattern_of, target.elts))
    return getattr(target, "id", "x")


def imported(value: Any) -> Value:
    """Something that the code takes from outside. The verifier lets no code change that."""
    if type(value) in (type(None), bool, int, float, Fraction, str):
        return constant(value)
    if type(value) in (tuple, list, set, frozenset):
        is_set = isinstance(value, set | frozenset)
        entries = [as_tree(imported(each)) for each in (sorted(value) if is_set else value)]
        kind = set if is_set else list
        return as_tuple(entries) if type(value) is tuple else display(entries, kind)
    return {key: imported(each) for key, each in value.items()} if type(value) is dict else value
