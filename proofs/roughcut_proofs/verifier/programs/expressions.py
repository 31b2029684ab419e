"""Lowering Python's expressions: each writes the statements that it needs, and gives a value."""

import ast
import operator
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from types import ModuleType
from typing import Any

from roughcut_spec.vocabulary import larger

from ...kernel.terms import Term
from ..source import MISSING
from . import prelude, sequences
from .core import opposite
from .library import arithmetic, flag, listed, size_of
from .scopes import Closure, Scope, bound_in, outside
from .sequences import Body, Indexed, List, OneShot, Stream, each, indexed, source_of_loop
from .writing import INFINITY, LABEL, NONE, NOTHING, Scalar, Writer, scalar_of

ARITHMETIC = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
_ADVICE: dict[type, str] = {
    ast.Constant: "count in integers",
    ast.BinOp: "the operators are +, -, *, // and %",
    ast.NamedExpr: "assign on a line of its own",
    **dict.fromkeys((ast.Dict, ast.DictComp), "add up in a loop, or with `sum`"),
    **dict.fromkeys((ast.Set, ast.SetComp), "use a list"),
}


@dataclass
class Expressions(ABC):
    code: Writer
    scope: Scope
    owner: object  # A comprehension or a generator has a new one, so that it changes no list.

    @abstractmethod
    def call(self, function: Any, /, *arguments: Any, **keywords: Any) -> Any: ...

    @contextmanager
    def reading(self, node: ast.expr | ast.stmt) -> Iterator[None]:
        code, before = self.code, (self.code.place, self.code.text)
        if self.scope.file is not None:
            code.place = f"{self.scope.file}line {node.lineno}"
            code.text = ast.unparse(node).splitlines()[0]
        yield
        code.place, code.text = before

    def value(self, node: ast.expr) -> Any:
        with self.reading(node):
            return self._value(node)

    def _value(self, node: ast.expr) -> Any:
        code = self.code
        match node:
            case ast.Constant(constant) if scalar_of(constant):
                return outside(code, constant)
            case ast.Name(name):
                return self.scope.read(name)
            case ast.Attribute(base, name):
                return self.member(self.scope.module(base) or self.value(base), name)
            case ast.UnaryOp(ast.USub(), operand):
                given = code.scalar(self.value(operand))
                code.require(given.kind <= INFINITY, "negates a number")
                return replace(code.result(-given.number), kind=-given.kind)
            case ast.UnaryOp(ast.Not()) | ast.Compare():
                return flag(self.condition(node))
            case ast.BinOp(ast.Constant(int(base)), ast.Pow(), ast.Constant(int(n))) if n < 1000:
                return code.result(base**n)
            case ast.BinOp(left, op, right) if type(op) in ARITHMETIC:
                return self.combined(self.value(left), op, self.value(right))
            case ast.BoolOp(op, [leading, *rest]):
                code.put(result := code.cell(NOTHING), code.scalar(self.value(leading)))
                for operand in rest:
                    holds = self.truth(result)
                    with code.when(holds if isinstance(op, ast.And) else opposite(holds)):
                        code.put(result, code.copy(self.value(operand)))
                return result
            case ast.IfExp(test, then, otherwise):
                branches = code.branches(self.condition(test))
                with code.into(branches[0]):
                    value = self.value(then)
                    code.put(result := code.cell(value), value)
                with code.into(branches[1]):
                    code.put(result, self.value(otherwise))
                return result
            case ast.Subscript(base, index):
                return self.subscript(self.value(base), index)
            case ast.Tuple(entries):
                return tuple(self.spread(entries))
            case ast.List(entries):
                return self.display(entries)
            case ast.ListComp() | ast.GeneratorExp():
                return self.comprehension(node)
            case ast.Lambda():
                return self.closure(node)
            case ast.Call(function, [ast.Constant(str(text))], []):  # As in float("inf").
                return self.call(self.value(function), text)
            case ast.Call(function, arguments, keywords) if all(each.arg for each in keywords):
                called, passed = self.value(function), self.spread(arguments)
                named = {str(each.arg): self.value(each.value) for each in keywords}
                return self.call(called, *passed, **named)
        return code.refuse(_ADVICE.get(type(node), "write it with integers, lists and loops"))

    def condition(self, node: ast.expr) -> Any:
        code = self.code
        with self.reading(node):
            match node:
                case ast.UnaryOp(ast.Not(), operand):
                    return opposite(self.condition(operand))
                case ast.BoolOp(op, [leading, *rest]):
                    holds = code.variable(self.condition(leading))
                    for operand in rest:
                        with code.when(holds if isinstance(op, ast.And) else opposite(holds)):
                            code.assign(holds, self.condition(operand))
                    return holds
                case ast.Compare(left, operators, operands):
                    return self.chain(self.value(left), list(zip(operators, operands, strict=True)))
            return self.truth(self._value(node))

    def chain(self, left: Any, links: list[tuple[ast.cmpop, ast.expr]]) -> Any:
        (op, operand), *rest = links
        holds = self.compared(left, op, right := self.value(operand))
        if rest:
            with self.code.when(holds := self.code.variable(holds)):
                self.code.assign(holds, self.chain(right, rest))
        return holds

    def compared(self, left: Any, op: ast.cmpop, right: Any) -> Any:
        match op:
            case ast.Lt() | ast.GtE():
                holds = self.code.less(left, right)
            case ast.Gt() | ast.LtE():
                holds = self.code.less(right, left)
            case ast.Eq() | ast.NotEq() if _is_list(left) and _is_list(right):
                self.code.refuse_if_compiled()
                holds = self.truth(self.call(prelude.are_equal, left, right))
            case ast.Eq() | ast.NotEq():
                holds = self.code.equal(left, right)
            case ast.In() | ast.NotIn():
                holds = self.truth(self.call(prelude.contains, right, left))
            case _ if right is NOTHING:
                holds = isinstance(left, Scalar) and left.kind == NONE
            case _:
                self.code.refuse("use `is` only with None, and == otherwise")
        is_negated = isinstance(op, ast.GtE | ast.LtE | ast.NotEq | ast.NotIn | ast.IsNot)
        return opposite(holds) if is_negated else holds

    def truth(self, value: Any) -> Any:
        if not isinstance(value, Scalar):
            self.code.refuse_if_compiled()
            return size_of(self.code, value) > 0
        self.code.require(value.kind != LABEL, "tests a number, not a label")
        return value.number != 0

    def combined(self, left: Any, op: ast.operator, right: Any) -> Any:
        code = self.code
        if _is_list(left):
            code.refuse_if_compiled()
        if isinstance(op, ast.Add) and _is_list(left) and _is_list(right):
            return sequences.joined(code, [indexed(code, left), indexed(code, right)])
        if isinstance(op, ast.Mult) and isinstance(left, List):
            code.require(left.size == 1, "repeats a list of one entry")
            entry, made = indexed(code, left).at(0), sequences.new_list(code, self.owner)
            sequences.store(code, self.owner, made, None, entry)
            code.assign(made.size, larger(code.integer(right), 0))
            return made
        return arithmetic(code, ARITHMETIC[type(op)], left, right)

    def member(self, base: Any, name: str) -> Any:
        if type(base) is ModuleType:
            return outside(self.code, vars(base).get(name, MISSING))
        return self.code.refuse("a list has only `append` and `extend`, each as a statement")

    def position(self, items: Any, index: ast.expr) -> Any:
        leading = index
        while isinstance(leading, ast.BinOp):
            leading = leading.left
        number = self.code.integer(self.value(index))
        may_wrap = isinstance(leading, ast.UnaryOp)
        return sequences.position(self.code, size_of(self.code, items), number, may_wrap=may_wrap)

    def subscript(self, base: Any, index: ast.expr) -> Any:
        code = self.code
        if isinstance(index, ast.Slice):
            code.refuse_if_compiled()
            parts = index.lower, index.upper, index.step
            start, stop, step = (part and code.integer(self.value(part)) for part in parts)
            whole = indexed(code, base)
            return sequences.sliced(code, whole, start, stop, 1 if step is None else step)
        at = self.position(base, index)
        if isinstance(base, tuple) and type(at) is not Term and 0 <= at < len(base):
            return base[at]
        return code.copy(indexed(code, base).at(at))

    def spread(self, nodes: list[ast.expr]) -> list[Any]:
        values: list[Any] = []
        for node in nodes:
            if not isinstance(node, ast.Starred):
                values.append(self.value(node))
            elif isinstance(value := self.value(node.value), tuple):
                values += value
            else:
                self.code.refuse("`*` spreads only a tuple here; write `[a, *b]` for a list")
        return values

    def display(self, nodes: list[ast.expr]) -> Any:
        code = self.code
        if not any(isinstance(node, ast.Starred) for node in nodes):
            return listed(self, tuple(map(self.value, nodes)))
        parts = [
            indexed(code, listed(self, self.value(node.value)))
            if isinstance(node, ast.Starred)
            else indexed(code, (self.value(node),))
            for node in nodes
        ]
        return replace(sequences.joined(code, parts), is_list=True)

    def closure(self, node: ast.Lambda | ast.FunctionDef) -> Closure:
        given = node.args
        positional = [*given.posonlyargs, *given.args]
        pairs = [
            *zip(positional[len(positional) - len(given.defaults) :], given.defaults, strict=True),
            *zip(given.kwonlyargs, given.kw_defaults, strict=True),
        ]
        defaults = {name.arg: self.code.copy(self.value(each)) for name, each in pairs if each}
        for owner in [node, *ast.iter_child_nodes(given)]:
            if annotation := getattr(owner, "annotation", getattr(owner, "returns", None)):
                self.scope.require_type(annotation)
        return Closure(node, self.scope, defaults)

    def unpacked(self, target: ast.expr, value: Any) -> Iterator[tuple[ast.expr, Any]]:
        """Each simple target of an assignment, with its part of the value."""
        if not isinstance(target, ast.Tuple | ast.List):
            yield target, value
            return
        wanted = len(target.elts)
        if isinstance(value, OneShot) and isinstance(value.source, Stream):
            parts: list[Any] = []
            loop, body = self.code.loop, self.code.body

            def take(entry: Any) -> None:
                if self.code.loop is not loop or self.code.body is not body:
                    self.code.refuse("assign each of these on a line of its own")
                parts.append(self.code.copy(entry))

            each(self.code, source_of_loop(self.code, value), take)
            value = tuple(parts)
        elif not isinstance(value, tuple):
            whole = indexed(self.code, value)
            self.code.require(whole.size == wanted, f"unpacks {wanted} values")
            value = tuple(self.code.copy(whole.at(place)) for place in range(wanted))
        if len(value) != wanted:
            self.code.refuse(f"it unpacks {len(value)} values into {wanted} names")
        for part, entry in zip(target.elts, value, strict=True):
            yield from self.unpacked(part, entry)

    def comprehension(self, node: ast.ListComp | ast.GeneratorExp) -> Any:
        code, (leading, *rest) = self.code, node.generators
        targets = [bound_in([clause.target]) for clause in node.generators]
        names = set().union(*targets)
        if any(clause.is_async for clause in node.generators):
            code.refuse("leave out `async`")
        uses = (each for each in ast.walk(node) if isinstance(each, ast.Name))
        read = {each.id for each in uses if isinstance(each.ctx, ast.Load)}
        if any(sum(name in each for each in targets) > 1 for name in read):
            code.refuse("give each `for` names of its own")
        source = source_of_loop(code, self.value(leading.iter))

        def inside(outer: Scope) -> "Expressions":
            scope = Scope(code, names, outer, outer.file, followed=set(names))
            return replace(self, scope=scope, owner=object())

        def stream(body: Body) -> None:
            inside(self.scope).clauses(node, source, node.generators, body)

        if isinstance(node, ast.GeneratorExp):
            return OneShot(Stream(stream), code.loop)
        if isinstance(source, Stream):
            return sequences.collected(code, self.owner, Stream(stream))
        frozen, kept = self.scope.frozen(node), replace(source, watched=())
        if rest or leading.ifs:
            made = indexed(code, sequences.collected(code, self.owner, Stream(stream)))
            return replace(
                made,
                in_order=lambda body: inside(frozen).clauses(node, kept, node.generators, body),
            )

        def entry(value: Any) -> Any:
            inner = inside(frozen)
            inner.fix(leading.target, value)
            return inner.unshared(inner.value(node.elt))

        each(code, source, entry)  # Python works out every entry now, so each must be safe.

        def in_order(body: Body) -> None:
            each(code, kept, lambda value: body(entry(value)))

        return Indexed(source.size, lambda index: entry(source.at(index)), in_order=in_order)

    def clauses(
        self, node: Any, source: Indexed | Stream, clauses: list[ast.comprehension], body: Body
    ) -> None:
        code, (clause, *rest) = self.code, clauses

        def step(value: Any) -> None:
            self.name_in_loop(clause.target, value)
            self.fix(clause.target, value)
            inner = code.body
            for test in clause.ifs:
                with code.into(inner):
                    inner = code.branches(self.condition(test))[0]
            with code.into(inner):
                if rest:
                    self.clauses(node, source_of_loop(code, self.value(rest[0].iter)), rest, body)
                else:
                    body(code.copy(self.value(node.elt)))

        with self.reading(node), code.naming(self.scope.visible):
            each(code, source, step)

    def unshared(self, entry: Any) -> Any:
        """An entry that can be worked out again whenever it is wanted."""
        if isinstance(entry, tuple):
            return tuple(map(self.unshared, entry))
        if isinstance(entry, List) and entry.owner is self.owner:
            return indexed(self.code, entry)
        if isinstance(entry, Scalar) or (isinstance(entry, Indexed) and not entry.watched):
            return self.code.copy(entry)
        return self.code.refuse("its entries must be numbers, tuples or new lists")

    def name_in_loop(self, target: ast.expr, entry: Any) -> None:
        """Let an invariant speak of the entry that a `for` is about to take."""
        if isinstance(target, ast.Name) and isinstance(entry, Scalar):
            self.code.name(target.id, entry.number)
        elif isinstance(target, ast.Tuple) and isinstance(entry, tuple):
            for part, value in zip(target.elts, entry, strict=False):
                self.name_in_loop(part, value)

    def fix(self, target: ast.expr, value: Any) -> None:
        for part, entry in self.unpacked(target, self.code.copy(value)):
            if not isinstance(part, ast.Name):
                self.code.refuse("a `for` must assign plain names")
            self.scope.fix(part.id, entry)


def _is_list(value: object) -> bool:
    return isinstance(value, List) or (isinstance(value, Indexed) and value.is_list)
