"""Python's expressions."""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any, NoReturn

from roughcut_spec.vocabulary import all_of, any_of, negate

from ..kernel.formulas import BOOL
from ..kernel.terms import Term
from . import containers, intrinsics, numbers, operators
from .attributes import attribute
from .comparisons import compared, contains, equal, is_identical, refuse_if_compiled, truth, unequal
from .heap import contents, holds_code, new
from .iteration import (
    Body,
    Stream,
    as_tuple,
    each,
    each_of_opened,
    entries,
    iterator,
    iterator_over,
    new_list,
    sequence,
)
from .logic import OPERATIONS, Value, both, opposite, sort_of
from .machine import EffectError, Site, machine, refuse
from .objects import Primitive, require_printable, require_public, set_attribute, special
from .scopes import Closure, Comprehension, Function, Scope
from .sequences import length, sliced
from .strings import MESSAGE, table_of, tabled
from .values import (
    IN_ORDER,
    NO_ENTRIES,
    UNBOUND,
    Entries,
    Order,
    Record,
    Union,
    listing,
    options,
)

OPERATORS = {
    **{ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "truediv", ast.Mod: "mod"},
    **{ast.FloorDiv: "floordiv", ast.Pow: "pow", ast.MatMult: "matmul", ast.BitAnd: "and"},
    **{ast.BitOr: "or", ast.BitXor: "xor", ast.LShift: "lshift", ast.RShift: "rshift"},
}
_COMPARISONS: dict[type, Callable[[Value, Value], Value]] = {
    **{ast.Lt: partial(compared, "<"), ast.LtE: partial(compared, "<=")},
    **{ast.Gt: partial(compared, ">"), ast.GtE: partial(compared, ">=")},
    ast.Eq: equal,
    ast.NotEq: unequal,
    ast.Is: is_identical,
    ast.IsNot: lambda left, right: opposite(is_identical(left, right)),
    ast.In: lambda left, right: contains(right, left),
    ast.NotIn: lambda left, right: negate(contains(right, left)),
}
_ADVICE: dict[type, str] = {
    ast.With: "take the `with` out of the function",
    ast.ClassDef: "define the class at the top of the file",
    ast.Global: "return the new value",
}


@dataclass
class Expressions:
    scope: Scope

    def at(self, node: ast.AST) -> None:
        if self.scope.file is not None:
            machine().site = Site(self.scope.file, node)

    def value(self, node: ast.expr) -> Value:
        if type(node) is ast.Name:
            return self.scope.read(node.id)
        state, read = machine(), reader(type(self), type(node))
        site = state.site
        if self.scope.file is not None:
            state.site = Site(self.scope.file, node)
        value = read(self, node)
        state.site = site
        if type(value) is Term:
            state.run.computed.append(value.node)
        return value

    def _unsupported(self, node: ast.AST) -> NoReturn:
        refuse(_ADVICE.get(type(node), "write it with plain expressions, tests and loops"))

    def condition(self, node: ast.expr) -> Any:
        if type(node) is ast.BoolOp:
            return self._boolop(node, self.condition)
        holds = truth(self.value(node))
        machine().run.computed += [holds.node] if type(holds) is Term else []
        return holds

    def _constant(self, node: ast.Constant) -> Value:
        if type(node.value) is float:
            refuse_if_compiled()
        return numbers.result(node.value) if type(node.value) is int else machine().load(node.value)

    def _attribute(self, node: ast.Attribute) -> Value:
        return attribute(self.owner(node), node.attr)

    def owner(self, node: ast.Attribute) -> Value:
        value = self.value(node.value)
        if self.scope.file is not None:
            require_public(value, node.attr, is_set=type(node.ctx) is ast.Store)
        return value

    def _namedexpr(self, node: ast.NamedExpr) -> Value:
        self.scope.assign(node.target.id, value := self.value(node.value))
        return value

    def _unaryop(self, node: ast.UnaryOp) -> Value:
        if isinstance(node.op, ast.Not):
            return negate(self.condition(node.operand))
        given, state = self.value(node.operand), machine()
        if isinstance(node.op, ast.Invert):
            method = special(given, "__invert__")
            return state.call(method) if method else refuse("write `not`")
        return state.over(given, numbers.negative if type(node.op) is ast.USub else numbers.number)

    def _binop(self, node: ast.BinOp) -> Value:
        left, right = self.value(node.left), self.value(node.right)
        return operators.binary(OPERATORS[type(node.op)], left, right)

    def _boolop(self, node: ast.BoolOp, read: Callable[[ast.expr], Value] | None = None) -> Value:
        operands = [partial(read or self.value, each) for each in node.values]
        is_negated = isinstance(node.values[0], ast.UnaryOp) and type(node.op) is ast.Or
        if is_negated and self.scope.is_claim:  # `not premise or conclusion`
            operands[-1] = partial(self.reached, node.values[-1], operands[-1])
            self.expect(node.values[-1])
        return _connected(operands, is_and=isinstance(node.op, ast.And))

    def expect(self, node: ast.AST) -> None:
        """Something in a claim that says nothing if it is never reached."""
        machine().premises.append((Site(self.scope.file or "", node), False))

    def reached(self, node: ast.AST, compute: Callable[[], Value]) -> Value:
        machine().premises.append((Site(self.scope.file or "", node), machine().decided))
        return compute()

    def _compare(self, node: ast.Compare) -> Value:
        sides = [self.value(node.left)]
        if len(node.ops) == 1:
            return _COMPARISONS[type(node.ops[0])](sides[0], self.value(node.comparators[0]))

        def link(sign: ast.cmpop, operand: ast.expr) -> Value:
            sides.append(self.value(operand))
            return _COMPARISONS[type(sign)](*sides[-2:])

        links = [partial(link, *pair) for pair in zip(node.ops, node.comparators, strict=True)]
        return _connected(links, is_and=True)

    def _ifexp(self, node: ast.IfExp) -> Value:
        arms = [partial(self.value, each) for each in (node.body, node.orelse)]
        for n, (arm, other) in enumerate([(node.body, node.orelse), (node.orelse, node.body)]):
            if self.scope.is_claim and getattr(other, "value", None) is True:
                arms[n] = partial(self.reached, arm, arms[n])
                self.expect(arm)
        return machine().branch(self.condition(node.test), *arms)

    def _subscript(self, node: ast.Subscript) -> Value:
        base = self.value(node.value)
        if isinstance(node.slice, ast.Slice):
            return operators.part(base, *self.bounds(node.slice))
        return operators.item(base, self.value(node.slice), may_wrap=has_minus(node.slice))

    def bounds(self, node: ast.Slice) -> list[Value]:
        return [each and self.value(each) for each in (node.lower, node.upper, node.step)]

    def _tuple(self, node: ast.Tuple) -> Value:
        if not any(isinstance(each, ast.Starred) for each in node.elts):
            return tuple(map(self.value, node.elts))
        return as_tuple(contents(self._list(node)))

    def _list(self, node: ast.List | ast.Tuple | ast.Set) -> Value:
        refuse_if_compiled()
        made = new(NO_ENTRIES, shares_entries=False)
        for element in node.elts:
            if isinstance(element, ast.Starred):
                operators.extend(made, new_list(self.value(element.value)))
            else:
                operators.append(made, self.value(element))
        return made

    def _set(self, node: ast.Set) -> Value:
        return machine().call(containers.Set, self._list(node))

    def _dict(self, node: ast.Dict) -> Value:
        made = new(intrinsics.with_slots(containers.Dict, {}))
        for key, value in zip(node.keys, node.values, strict=True):
            if key is None:
                machine().call(containers.spread, made, self.value(value))
            else:
                operators.set_item(made, self.value(key), self.value(value))
        return made

    def _joinedstr(self, node: ast.JoinedStr) -> Value:
        pieces = tuple(map(self.value, node.values))
        return MESSAGE if table_of(pieces) is None else tabled("".join, pieces)

    def _formattedvalue(self, node: ast.FormattedValue) -> Value:
        value, layout = self.value(node.value), node.format_spec and self.value(node.format_spec)
        if table_of(value) is not None:
            conversion = f"!{chr(node.conversion)}" if node.conversion > 0 else ""
            return tabled(f"{{0{conversion}:{{1}}}}".format, value, layout or "")
        require_printable(value)
        return refuse("take out the format") if layout else MESSAGE

    def _lambda(self, node: Function) -> Closure:
        given = node.args
        positional = [*given.posonlyargs, *given.args]
        pairs = [
            *zip(positional[len(positional) - len(given.defaults) :], given.defaults, strict=True),
            *zip(given.kwonlyargs, given.kw_defaults, strict=True),
        ]
        defaults = {name.arg: self.value(each) for name, each in pairs if each}
        self.scope.is_captured = True
        return Closure(born=machine().tick(), syntax=node, scope=self.scope, defaults=defaults)

    def _call(self, node: ast.Call) -> Value:
        function, given = self.value(node.func), []
        named: dict[str, Value] = {}
        is_lone = [*map(type, node.args)] == [ast.Starred]  # It is spread after the keywords.
        for argument in node.args:
            if is_lone and isinstance(argument, ast.Starred):
                given.append(self.value(argument.value))
            elif isinstance(argument, ast.Starred):
                given += _spread(self.value(argument.value))
            elif function is all and isinstance(argument, Comprehension) and self.scope.is_claim:
                self.expect(argument)
                given.append(_Quantified(self.scope).value(argument))
            else:
                given.append(self.value(argument))
        for keyword in node.keywords:
            value = self.value(keyword.value)
            more = {keyword.arg: value} if keyword.arg else _keywords(contents(value))
            named |= more if named.keys().isdisjoint(more) else refuse("a keyword is repeated")
        return machine().call(function, *(_spread(*given) if is_lone else given), **named)

    def _generatorexp(self, node: Comprehension) -> Value:
        if any(clause.is_async for clause in node.generators):
            refuse("leave out `async`")
        self.scope.is_captured = True
        leading, *rest = node.generators
        iterable = self.value(leading.iter)

        def stream() -> Stream:
            opened = iterator_over(iterable)

            def by_loop(body: Body) -> None:
                inner = self.inside(node)
                each_of_opened(opened, partial(inner.clause, node, node.generators, body))

            def as_entries() -> Entries:
                return self.mapped(node, entries(opened.source))

            return Stream(by_loop, None if rest else as_entries)

        return iterator(stream)

    def inside(self, node: Comprehension) -> Expressions:
        scope = self.scope.inner(node)
        scope.declare({})
        return replace(self, scope=scope) if type(self) is _Quantified else Expressions(scope)

    def element(self, node: Comprehension) -> Value:
        if isinstance(node, ast.DictComp):
            return self.value(node.key), self.value(node.value)
        return self.value(node.elt)

    def clause(self, node: Any, clauses: list[ast.comprehension], body: Body, entry: Value) -> None:
        clause, *rest = clauses

        def inside() -> None:
            if rest:
                each(self.value(rest[0].iter), partial(self.clause, node, rest, body))
            else:
                body(self.element(node))

        self.name_in_loop(clause.target, entry)
        machine().branch(self.passes(clause), inside)

    def passes(self, clause: ast.comprehension) -> Any:
        return _connected([partial(self.condition, each) for each in clause.ifs], is_and=True)

    def mapped(self, node: Comprehension, source: Entries) -> Entries:
        state, (clause,) = machine(), node.generators

        def at(position: Any) -> Expressions:
            inner = self.inside(node)
            inner.store(clause.target, source.at(position))
            return inner

        def keeps(position: Any) -> Any:
            if (kept := source.keeps(position)) is False:
                return False
            # The entry is made anew for the element, which would not see a change to it here.
            passes = state.only_if(kept, lambda: state.purely(at(position).passes, clause))
            return passes if kept is True or passes is False else all_of(kept, passes)

        def element(position: Any) -> Value:
            inner = at(position)
            value = inner.element(node)
            if inner.scope.is_captured and holds_code(value):
                raise EffectError("what it makes would see the variable of a later round")
            return value

        if _assigns(node):
            raise EffectError("it assigns a name")
        is_same = isinstance(clause.target, ast.Name) and _is_name(node, clause.target.id)
        order = source.order if is_same else Order(source.order.is_known)
        return Entries(source.positions, element, keeps if clause.ifs else source.keeps, order)

    def _listcomp(self, node: Comprehension) -> Value:
        refuse_if_compiled()
        return new_list(self._generatorexp(node))

    def _setcomp(self, node: ast.SetComp) -> Value:
        return machine().call(containers.Set, self._generatorexp(node))

    def _dictcomp(self, node: ast.DictComp) -> Value:
        state, (clause, *rest) = machine(), node.generators

        def in_turn() -> Value:
            return state.call(containers.Dict, self._generatorexp(node))

        if rest or clause.ifs or getattr(node.key, "id", 0) != getattr(clause.target, "id", 1):
            return in_turn()

        def value_at(key: Value) -> Value:
            inner = self.inside(node)
            inner.store(clause.target, key)
            value = inner.value(node.value)
            return refuse("a dict may not hold functions") if holds_code(value) else value

        def keys_first() -> Value:
            made = state.call(containers.Dict)
            return state.call(containers.fill, made, self.value(clause.iter), Primitive(value_at))

        return state.attempt(partial(state.sealed, keys_first), in_turn)

    def name_in_loop(self, target: ast.expr, entry: Value) -> None:
        """Assign a loop's variables, and let an invariant speak of the entry about to be taken."""
        self.store(target, entry)
        names = _names_in(target)
        machine().names |= {n: self.scope.cells[n].value for n in names & self.scope.cells.keys()}

    def store(self, target: ast.expr, value: Value) -> None:
        match target:
            case ast.Name(name):
                self.scope.assign(name, value)
            case ast.Tuple(targets) | ast.List(targets):
                for part, entry in zip(targets, _unpacked(targets, value), strict=True):
                    self.store(part.value if isinstance(part, ast.Starred) else part, entry)
            case ast.Subscript(base, ast.Slice(step=None) as bounds):
                items, (start, stop, _) = self.value(base), self.bounds(bounds)
                operators.set_part(items, start, stop, value)
            case ast.Subscript(base, index) if not isinstance(index, ast.Slice):
                items, at = self.value(base), self.value(index)
                operators.set_item(items, at, value, may_wrap=has_minus(index))
            case ast.Attribute(_, name):
                set_attribute(self.owner(target), name, value)
            case _:
                refuse("assign to names, attributes, entries or slices without a step")


class _Quantified(Expressions):
    """The comprehension under a claim's `all`."""

    def element(self, node: Comprehension) -> Value:
        return self.reached(node, partial(Expressions(self.scope).element, node))

    def passes(self, clause: ast.comprehension) -> Any:
        return Expressions(self.scope).passes(clause)


def _reader(owner: type[Expressions], kind: type) -> Callable[[Any, Any], Value]:
    return getattr(owner, f"_{kind.__name__.lower()}", owner._unsupported)


reader: Callable[[type, type], Callable[[Any, Any], Value]] = cache(_reader)
"""The method for a kind of syntax."""


@cache
def _names_in(target: ast.expr) -> frozenset[str]:
    return frozenset(node.id for node in ast.walk(target) if isinstance(node, ast.Name))


@cache
def _assigns(node: Comprehension) -> bool:
    return any(isinstance(each, ast.NamedExpr) for each in ast.walk(node))


def _is_name(node: Comprehension, name: str) -> bool:
    return getattr(getattr(node, "elt", None), "id", None) == name


def has_minus(index: ast.expr) -> bool:
    """Whether an index is written as one that counts from the end."""
    return has_minus(index.left) if isinstance(index, ast.BinOp) else isinstance(index, ast.UnaryOp)


def _connected(operands: Sequence[Callable[[], Value]], *, is_and: bool) -> Value:
    """`and` or `or`. Conditions make one flat formula."""
    state = machine()
    seen: list[Value] = []

    def from_here(rest: Sequence[Callable[[], Value]]) -> Value:
        seen.append(value := rest[0]())
        if not rest[1:]:
            return value
        goes_on = truth(value) if is_and else opposite(truth(value))
        return state.branch(goes_on, lambda: from_here(rest[1:]), lambda: _narrowed(value, goes_on))

    if not operands:
        return is_and
    value = from_here(operands)
    if type(value) is not Term or any(sort_of(each) != BOOL for each in seen):
        return value
    open_: list[Any] = [each for each in seen if type(each) is Term]
    if any(each is (not is_and) for each in seen):
        return not is_and
    return open_[0] if not open_[1:] else (all_of if is_and else any_of)(*open_)


def _narrowed(value: Value, goes_on: Any) -> Value:
    """The operand at which `and` or `or` stops, without the constants at which it would not."""
    if type(value) is not Union or type(goes_on) is not Term:
        return value
    kept = [(g, o) for g, o in value.options if both(g, opposite(goes_on)) is not False]
    return Union(tuple(kept)) if kept[1:] else kept[0][1] if kept else value


def _unpacked(targets: list[ast.expr], value: Value) -> tuple[Value, ...]:
    state, wanted = machine(), len(targets)
    star = next((n for n, each in enumerate(targets) if isinstance(each, ast.Starred)), None)

    def parts(given: Value) -> tuple[Value, ...]:
        items = listing(given) if isinstance(given, tuple) and star is None else sequence(given)
        size = length(items)
        fits = OPERATIONS["="](size, wanted) if star is None else size >= wanted - 1
        state.require(fits, f"unpacks {wanted} values", ValueError)
        if star is None:
            return tuple(map(items.at, range(wanted)))
        later = wanted - star - 1
        middle = replace(sliced(items, star, -later or None, 1), kind=list)
        ends = (items.at(size - n) for n in range(later, 0, -1))
        return *map(items.at, range(star)), new(middle), *ends

    return state.over(value, parts)  # type: ignore[no-any-return]


def _spread(value: Value) -> list[Value]:
    state, items = machine(), list[Value]()
    path, depth = state.path, state.loop_depth

    def take(entry: Value) -> None:
        if (state.path, state.loop_depth) != (path, depth):
            refuse("`*` in a call takes a known number of values")
        items.append(entry)

    each(value, take)
    return items


def _keywords(content: Value) -> dict[str, Value]:
    is_dict = type(content) is Record and issubclass(content.kind, containers.Dict)
    slots = intrinsics.slots_of(content) if is_dict else refuse("`**` takes a dict", content)
    is_open = any(option is UNBOUND for value in slots.values() for _, option in options(value))
    is_shuffled = len(slots) > 1 and content.fields[IN_ORDER] is not True
    if is_open or is_shuffled or content.fields["listed"].most != 0:
        refuse("`**` takes a dict whose keys are known, and their order")
    return slots
