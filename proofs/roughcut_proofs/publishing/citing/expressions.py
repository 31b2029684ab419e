"""Python's expressions as mathematics.

`agreement` tests the result, but misses what shows only on a rare input. So whatever is not
modelled exactly has no notation.
"""

import ast
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from roughcut_spec import Subset

from .scopes import Each, Pattern, Value
from .trees import (
    UNDEFINED,
    ZERO,
    NoNotationError,
    Tree,
    added,
    connected,
    constant,
    integer,
    negation,
    node,
)
from .values import Fixed, Local, Values, imported, is_lazy, key_of

_RELATIONS = {ast.Eq: "=", ast.NotEq: "≠", ast.Lt: "<", ast.LtE: "≤", ast.Gt: ">", ast.GtE: "≥"}
_RELATIONS |= {ast.In: "∈", ast.NotIn: "∉", ast.Is: "=", ast.IsNot: "≠"}
_OPERATIONS = {ast.Add: "+", ast.Sub: "−", ast.Mult: "·", ast.Div: "/", ast.FloorDiv: "//"}
_OPERATIONS |= {ast.Mod: "mod", ast.Pow: "^", ast.BitAnd: "∩", ast.BitOr: "∪", ast.BitXor: "△"}
FROM_THE_END = "a negative index counts back from the end"
Place = tuple[type, int, int, int | None, int | None]


def place_of(syntax: ast.expr) -> Place:
    return type(syntax), syntax.lineno, syntax.col_offset, syntax.end_lineno, syntax.end_col_offset


@dataclass
class Frame:
    """One call of a function."""

    outside: dict[str, Any]
    names: dict[str, Value] = field(default_factory=dict)
    sides: dict[Place, list[Tree]] | None = None  # Of each comparison.
    names_values: bool = False  # Whether a local variable may keep its name.
    shared: frozenset[str] = frozenset()  # The variables whose list or set may have another name.

    def knowing(self, names: dict[str, Value]) -> "Frame":
        return replace(self, names=self.names | names)


@dataclass
class Expressions(Values):
    def call(self, function: Value, /, *arguments: Value, **keywords: Value) -> Value:
        raise NotImplementedError

    def closure(self, syntax: ast.Lambda | ast.FunctionDef, frame: Frame) -> Local:
        raise NotImplementedError

    def may_assume(self, syntax: ast.AST, frame: Frame) -> bool:
        raise NotImplementedError

    def value(self, syntax: ast.expr, frame: Frame) -> Value:
        made = self._value(syntax, frame)
        if isinstance(made, Each) and self.may_assume(syntax, frame):  # It may never be opened.
            raise NoNotationError("an assumption for each entry")
        return made

    def _value(self, syntax: ast.expr, frame: Frame) -> Value:
        read = partial(self.value, frame=frame)
        match syntax:
            case ast.Constant(plain):
                return constant(plain)
            case ast.Name(name) if name in frame.names:
                if isinstance(found := frame.names[name], NoNotationError):
                    raise found
                return found
            case ast.Name(name) if name in frame.outside:
                return imported(frame.outside[name])
            case ast.Attribute(base, name):
                return self.member(read(base), name)
            case ast.Subscript(base, ast.Slice(start, stop, None)):
                return self.sliced(
                    read(base), *(self.number(read(e)) if e else None for e in (start, stop))
                )
            case ast.Subscript(base, index):
                return self._subscript(read(base), read(index))
            case ast.Tuple(entries):
                return self.spread(entries, frame)
            case ast.List(entries):
                return Fixed.of(self.spread(entries, frame), list)
            case ast.Set(entries):
                return self.as_set(self.spread(entries, frame))
            case ast.Dict(keys, values) if all(keys):
                return {key_of(read(k)): read(v) for k, v in zip(keys, values, strict=True) if k}
            case ast.DictComp(key, entry, [ast.comprehension(target, source, [])]):
                frames = (frame.knowing(self.bound(target, e)) for e in self.listed(read(source)))
                return {key_of(self.value(key, f)): self.value(entry, f) for f in frames}
            case ast.GeneratorExp(entry, loops) | ast.ListComp(entry, loops):
                cast = list if isinstance(syntax, ast.ListComp) else iter
                return self.copied(cast, self.generated(entry, loops, frame.knowing({})))
            case ast.SetComp(entry, loops):
                return self.as_set(self.generated(entry, loops, frame.knowing({})))
            case ast.Lambda():
                return self.closure(syntax, frame)
            case ast.UnaryOp(ast.USub(), operand):
                return added(ZERO, self.number(read(operand)), "−")
            case ast.UnaryOp(ast.Not(), operand):
                return negation(self.condition(read(operand)))
            case ast.UnaryOp(ast.Invert(), operand):
                self.require(self.scope.sort(subset := read(operand)) is Subset, "bits")
                return node("complement", subset)
            case ast.BinOp(left, operator, right) if type(operator) in _OPERATIONS:
                return self.operation(read(left), _OPERATIONS[type(operator)], read(right))
            case ast.BoolOp(operator, [first, *rest]):
                return self._connective(operator, read(first), rest, frame)
            case ast.Compare():
                return self._comparison(syntax, frame)
            case ast.IfExp(test, then, otherwise):
                return self.either(read(test), partial(read, then), partial(read, otherwise))
            case ast.Call(function, arguments, keywords):
                named: dict[str, Value] = {}
                for each in keywords:
                    given = {constant(each.arg): read(each.value)} if each.arg else read(each.value)
                    named |= {key.value: value for key, value in given.items()}
                return self.call(read(function), *self.spread(arguments, frame), **named)
        raise NoNotationError(ast.unparse(syntax))

    def _subscript(self, owner: Value, key: Value) -> Value:
        index = key if isinstance(owner, dict) else self.number(key)
        if isinstance(owner, dict) or integer(index) is not None or self.scope.least(index) >= 0:
            return self.entry(owner, index)
        return node("_", self.explained(self.tree(owner)), index).noting(FROM_THE_END)

    def spread(self, entries: Sequence[ast.expr], frame: Frame) -> tuple[Value, ...]:
        values: list[Value] = []
        for each in entries:
            if not isinstance(each, ast.Starred):
                values.append(self.value(each, frame))
            else:
                values += self.listed(self.value(each.value, frame))
        return tuple(values)

    def _connective(
        self, operator: ast.boolop, first: Value, rest: list[ast.expr], frame: Frame
    ) -> Value:
        if not rest:
            return first
        is_and, test = isinstance(operator, ast.And), self.condition(first)
        if test.head == "truth" and test.value != is_and:
            return first
        with self.only_if(test if is_and else negation(test)):
            later = self.tree(
                self._connective(operator, self.value(rest[0], frame), rest[1:], frame)
            )
        joined = connected("∧" if is_and else "∨", [test, self.condition(later)])
        if test == first and later == self.condition(later):
            return joined
        # `x or 1` is a number, unless it is then taken for a condition.
        sides = (later, self.tree(first)) if is_and else (self.tree(first), later)
        is_partial = later.is_partial or (is_and and self.tree(first).is_partial)
        chosen = replace(node("if", test, *sides), cast=later.cast, is_partial=is_partial)
        if len({self.scope.sort(each) for each in sides if each != UNDEFINED}) > 1:
            chosen = node("unwritten", chosen)
        self.known[chosen, "truth"] = joined
        return chosen

    def _comparison(self, syntax: ast.Compare, frame: Frame) -> Tree:
        sides, links = [self.value(syntax.left, frame)], list[Tree]()
        for operator, right in zip(syntax.ops, syntax.comparators, strict=True):
            with self.only_if(*links):
                sides.append(self.value(right, frame))
            if isinstance(operator, ast.Is | ast.IsNot):
                self.require(sides[-1] == UNDEFINED, "an identity")
            links.append(self.related(sides[-2], _RELATIONS[type(operator)], sides[-1]))
        for place, side in zip(
            map(place_of, [syntax.left, *syntax.comparators]), sides, strict=True
        ):
            if frame.sides is not None and isinstance(side, Tree):
                frame.sides.setdefault(place, []).append(side)
        return connected("∧", links)

    def bound(self, target: ast.expr, value: Value) -> dict[str, Value]:
        match target:
            case ast.Name(name):
                return {name: self.scope.hold(value)}
            case ast.Tuple(targets) | ast.List(targets):
                pairs = zip(targets, self.unpacked(value, len(targets)), strict=True)
                return {name: part for pair in pairs for name, part in self.bound(*pair).items()}
        raise NoNotationError(ast.unparse(target))

    def generated(self, entry: ast.expr, loops: list[ast.comprehension], frame: Frame) -> Value:
        source, (first, *_) = self.value(loops[0].iter, frame), loops
        is_plain = not first.ifs and not loops[1:]

        def made(inner: Frame) -> Value:
            self.require(not is_lazy(value := self.value(entry, inner)), "a variable that changes")
            return value

        def at(given: Value) -> Value:
            return made(frame.knowing(self.bound(first.target, given)))

        if isinstance(source, tuple | dict) and is_plain:
            return tuple(map(at, source))

        def open(_: Pattern) -> Value:
            inner = frame
            for loop in loops:
                over = self.each(source if loop is first else self.value(loop.iter, inner))
                inner = inner.knowing(self.bound(loop.target, over.open(pattern_of(loop.target))))
                self.scope.clauses += [self.condition(self.value(each, inner)) for each in loop.ifs]
            return made(inner)

        return replace(self.mapped(source, at), open=open) if is_plain else Each(open)


def pattern_of(target: ast.expr) -> Pattern:
    return (
        tuple(map(pattern_of, target.elts))
        if isinstance(target, ast.Tuple)
        else getattr(target, "id", "x")
    )
