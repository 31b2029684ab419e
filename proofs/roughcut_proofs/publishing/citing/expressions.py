"""Python's expressions as mathematics. Nothing here is trusted: `agreement` tests the result."""

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from types import ModuleType
from typing import Any

from roughcut_spec import Segment, Segmentation

from .evaluating import Set
from .glossary import CUTS, INNER, MEMBERS, TOKENS, UNDEFINED_VALUES, applied
from .scopes import OMEGA, Each, Pattern, Scope, Value
from .trees import (
    EMPTY,
    ONE,
    UNDEFINED,
    ZERO,
    Code,
    NoNotationError,
    Tree,
    added,
    call,
    choice,
    connected,
    constant,
    extreme,
    integer,
    negation,
    node,
    relation,
)

_RELATIONS = {ast.Eq: "=", ast.NotEq: "≠", ast.Lt: "<", ast.LtE: "≤", ast.Gt: ">", ast.GtE: "≥"}
_RELATIONS |= {ast.In: "∈", ast.NotIn: "∉", ast.Is: "=", ast.IsNot: "≠"}
_OPERATIONS = {ast.Add: "+", ast.Sub: "−", ast.Mult: "·", ast.Div: "/", ast.FloorDiv: "//"}
_OPERATIONS |= {ast.Mod: "mod", ast.Pow: "^", ast.BitAnd: "∩", ast.BitOr: "∪", ast.BitXor: "△"}
_ON_SETS = {"≤": "⊆", "≥": "⊇", "<": "⊂", ">": "⊃", "−": "∖"}
METHOD_NAMES = {"size", "map", "where", *dir(list), *dir(set)}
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

    def knowing(self, names: dict[str, Value]) -> "Frame":
        return replace(self, names=self.names | names)


@dataclass(frozen=True)
class Local:
    """A function that takes and gives values of a citation."""

    apply: Callable[..., Value]
    variable: str = "x"
    assumes: bool = False


@dataclass
class Expressions:
    scope: Scope
    known: dict[tuple[Tree, str], Tree] = field(default_factory=dict)  # Such as N, for a length.
    is_defining: bool = False
    path: list[Tree] = field(default_factory=list)  # What holds wherever the code comes here.

    def call(self, function: Value, /, *arguments: Value, **keywords: Value) -> Value:
        raise NotImplementedError

    def closure(self, syntax: ast.Lambda | ast.FunctionDef, frame: Frame) -> Local:
        raise NotImplementedError

    def attribute(self, owner: Tree, sample: object, name: str) -> Value:
        raise NotImplementedError

    @contextmanager
    def only_if(self, *conditions: Tree) -> Iterator[None]:
        length = len(self.path)
        self.path += conditions
        try:
            yield
        finally:
            del self.path[length:]

    def value(self, syntax: ast.expr, frame: Frame) -> Value:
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
                return self.entry(read(base), self.tree(read(index)))
            case ast.Tuple(entries) | ast.List(entries):
                return self.spread(entries, frame)
            case ast.Set(entries):
                return replace(node("set", *map(self.tree, self.spread(entries, frame))), cast=set)
            case ast.Dict(keys, values) if all(keys):
                return {self.tree(read(k)): read(v) for k, v in zip(keys, values, strict=True) if k}
            case ast.DictComp(key, entry, [ast.comprehension(target, source, [])]):
                frames = (frame.knowing(self.bound(target, e)) for e in self.listed(read(source)))
                return {self.tree(self.value(key, f)): self.value(entry, f) for f in frames}
            case ast.GeneratorExp(entry, loops) | ast.ListComp(entry, loops):
                return self.generated(entry, loops, frame.knowing({}))
            case ast.SetComp(entry, loops):
                return self.as_set(self.generated(entry, loops, frame))
            case ast.Lambda():
                return self.closure(syntax, frame)
            case ast.UnaryOp(ast.USub(), operand):
                return added(ZERO, self.number(read(operand)), "−")
            case ast.UnaryOp(ast.Not(), operand):
                return negation(self.condition(read(operand)))
            case ast.UnaryOp(ast.Invert(), operand):
                return node("complement", self.tree(read(operand)))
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
        self.known[chosen := node("if", test, *sides), "truth"] = joined
        return chosen

    def _comparison(self, syntax: ast.Compare, frame: Frame) -> Tree:
        sides, links = [self.value(syntax.left, frame)], list[Tree]()
        for operator, right in zip(syntax.ops, syntax.comparators, strict=True):
            with self.only_if(*links):
                sides.append(self.value(right, frame))
            links.append(self.related(sides[-2], _RELATIONS[type(operator)], sides[-1]))
        for place, side in zip(
            map(place_of, [syntax.left, *syntax.comparators]), sides, strict=True
        ):
            if frame.sides is not None and isinstance(side, Tree):
                frame.sides.setdefault(place, []).append(side)
        return connected("∧", links)

    def related(self, one: Value, sign: str, other: Value) -> Tree:
        left = self.scope.hold(self.tree(one))
        if sign in "∈∉":
            return relation(left, sign, self.as_set(other, keeps_lists=True))
        right = self.tree(other)
        if UNDEFINED in (left, right) and not (
            left.head == right.head or "number" in (left.head, right.head)
        ):
            is_defined = call("Defined", right if left == UNDEFINED else left)
            return is_defined if sign == "≠" else negation(is_defined)
        samples = self.scope.sample(left), self.scope.sample(right)
        if sign in "=≠" and all(type(each) is bool for each in samples):
            is_known = left.head == right.head == "truth"
            same = constant(left == right) if is_known else node("⇔", left, right)
            return same if sign == "=" else negation(same)
        if sign in "=≠":
            is_named = any(isinstance(each.value, Code) for each in (left, right))
            notes = [UNDEFINED_VALUES] * (
                any(map(self._may_be_undefined, (left, right))) and not is_named
            )
            return relation(self.number(left), sign, self.number(right)).noting(*notes)
        if any(isinstance(each, Set) for each in samples) and list not in (left.cast, right.cast):
            return relation(left, _ON_SETS[sign], right)
        return relation(self.number(left), sign, self.number(right))

    def _may_be_undefined(self, tree: Tree) -> bool:
        return (tree, "partial") in self.known and (tree, "defined") not in self.known

    def operation(self, one: Value, sign: str, other: Value) -> Value:
        if sign == "+" and isinstance(one, tuple) and isinstance(other, tuple):
            return one + other
        left, right = self.tree(one), self.tree(other)
        sample = self.scope.sample(left)
        if sign in "∩∪" and type(sample) is bool:
            return connected("∧" if sign == "∩" else "∨", [left, right])
        if sign == "△":
            return self.operation(node("∪", left, right), "−", node("∩", left, right))
        if sign in "∩∪" or (sign == "−" and isinstance(sample, Set)):
            return replace(node(_ON_SETS.get(sign, sign), left, right), cast=left.cast)
        if sign == "+" and isinstance(getattr(sample, "origin", None), Segment):
            return node("∪", left, right).noting(TOKENS)
        if isinstance(sample, tuple | Set | str):
            return node("++" if sign == "+" else "unwritten", left, right)
        left, right = self.number(left), self.number(right)
        if sign in "+−":
            return added(left, right, sign)
        if sign == "·" and left == right and left.head == "name":
            return node("^", left, constant(2))
        return node("⌊⌋", node("/", left, right)) if sign == "//" else node(sign, left, right)

    def either(
        self, test: Value, then: Callable[[], Value], otherwise: Callable[[], Value]
    ) -> Value:
        condition = self.condition(test)
        if condition.head == "truth":
            return then() if condition.value else otherwise()
        with self.only_if(condition):
            first = then()
        with self.only_if(negation(condition)):
            return self.chosen(condition, first, otherwise())

    def chosen(self, condition: Tree, then: Value, otherwise: Value) -> Value:
        if then is otherwise or isinstance(then, NoNotationError):
            return then
        if isinstance(otherwise, NoNotationError):
            return otherwise
        if isinstance(then, dict) and isinstance(otherwise, dict):  # What one lacks is not used.
            shared = (key for key in then if key in otherwise)
            return (
                then
                | otherwise
                | {k: self.chosen(condition, then[k], otherwise[k]) for k in shared}
            )
        sides = self.tree(then), self.tree(otherwise)
        result = choice(condition, *sides)
        if UNDEFINED in sides or any(map(self._may_be_undefined, sides)):
            self.known[result, "partial"] = result
        return replace(result, cast=sides[0].cast)

    def tree(self, value: Value) -> Tree:
        match value:
            case Tree():
                return value
            case tuple():
                return node("tuple", *map(self.tree, value))
            case Each():
                return replace(self.gathered("list", value), cast=value.cast)
        raise NoNotationError(repr(value))

    def number(self, value: Value) -> Tree:
        """Python counts a true condition as 1."""
        tree = self.tree(value)
        if type(self.scope.sample(tree)) is not bool:
            return tree
        return constant(int(tree.value)) if tree.head == "truth" else node("1[]", tree)

    def condition(self, value: Value) -> Tree:
        if isinstance(value, tuple | dict):
            return constant(bool(value))
        tree = self.tree(value)
        if tree.head in ("number", "undefined", "text"):
            return constant(bool(tree.value))
        if (tree, "truth") in self.known or isinstance(
            sample := self.scope.sample(tree), bool | None
        ):
            return self.known.get((tree, "truth"), tree)
        if isinstance(sample, Set):
            return relation(tree, "≠", EMPTY)
        return (
            relation(node("||", tree), ">", ZERO)
            if isinstance(sample, tuple)
            else relation(tree, "≠", ZERO)
        )

    def explained(self, collection: Tree) -> Tree:
        """With the convention by which it is a set, if it needs one."""
        note = {Segmentation: CUTS, Segment: TOKENS}.get(self.scope.kind(collection))
        return collection.noting(note) if note else collection

    def as_set(self, value: Value, *, keeps_lists: bool = False) -> Tree:
        if isinstance(value, tuple):
            return replace(node("set", *map(self.tree, value)), cast=set)
        is_ready = isinstance(value, Tree) and (
            keeps_lists or isinstance(self.scope.sample(value), Set)
        )
        return replace(
            self.explained(value) if is_ready else self.gathered("collect", value), cast=set
        )

    def each(self, value: Value) -> Each:
        if isinstance(value, Each):
            return value
        tree = self.explained(self.tree(value))
        return Each(partial(self.scope.over, tree), self.size(tree), partial(self.entry, tree))

    def size(self, value: Value) -> Tree:
        match value:
            case tuple() | dict():
                return constant(len(value))
            case Each(size=Tree() as size):
                return size
            case Each():
                return self.gathered("Σ", value, Local(lambda _: ONE))
        return self.known.get((value, "len"), node("||", self.explained(self.tree(value))))

    def listed(self, value: Value) -> tuple[Value, ...]:
        """The entries of something that has a fixed number of them."""
        if isinstance(value, Each) and value.at and (size := integer(self.size(value))) is not None:
            return tuple(value.at(constant(index)) for index in range(size))
        if isinstance(value, Each):  # As in all_of(*conditions).
            return (Spread(value),)
        if isinstance(value, Tree) and value.head != "tuple":
            return self.unpacked(value, len(self.scope.sample(value)))
        return tuple(value.parts if isinstance(value, Tree) else value)

    def unpacked(self, value: Value, size: int) -> tuple[Value, ...]:
        if isinstance(value, Tree) and self.scope.kind(value) is Segment:
            return self.member(value, "start"), self.member(value, "end")
        return tuple(self.entry(value, constant(index)) for index in range(size))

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

        def at(given: Value) -> Value:
            return self.value(entry, frame.knowing(self.bound(first.target, given)))

        if isinstance(source, tuple | dict) and is_plain:
            return tuple(map(at, source))

        def open(_: Pattern) -> Value:
            inner = frame
            for loop in loops:
                over = self.each(source if loop is first else self.value(loop.iter, inner))
                inner = inner.knowing(self.bound(loop.target, over.open(pattern_of(loop.target))))
                self.scope.clauses += [self.condition(self.value(each, inner)) for each in loop.ifs]
            return self.value(entry, inner)

        return replace(self.mapped(source, at), open=open) if is_plain else Each(open)

    def mapped(self, source: Value, function: Callable[[Value], Value], variable: str = "") -> Each:
        each = self.each(source)
        at = each.at and (lambda index: function(each.at and each.at(index)))
        return Each(lambda pattern: function(each.open(variable or pattern)), each.size, at)

    def gathered(self, head: str, source: Value, function: Local | None = None) -> Tree:
        """A sum, an extreme, a quantifier, a list or a set, of the function of each entry."""
        as_due = (
            self.condition
            if head in "∀∃"
            else self.tree
            if head in ("list", "collect")
            else self.number
        )
        apply = (function or Local(lambda entry: entry)).apply
        if isinstance(source, tuple) and source and head not in ("list", "collect"):
            terms = [as_due(apply(each)) for each in source]
            if head == "Σ":
                return self.tree(_summed(terms))
            return (
                connected("∧" if head == "∀" else "∨", terms)
                if head in "∀∃"
                else extreme(head, terms)
            )
        with self.scope.opened() as clauses:
            entry = self.each(source).open(getattr(function, "variable", "x"))
            body = as_due(apply(entry))
        return self.scope.ranged(head, body, clauses)

    def entry(self, owner: Value, index: Tree) -> Value:
        position = integer(index)
        if isinstance(owner, dict):
            return owner[index]
        if position is not None and (
            isinstance(owner, tuple) or getattr(owner, "head", "") == "tuple"
        ):
            return self.listed(owner)[position]
        if position == -1 and isinstance(owner, Tree) and self.scope.kind(owner) is Segmentation:
            return self.member(owner, "length")
        index = added(self.size(owner), index) if (position or 0) < 0 else index
        if isinstance(owner, Each) and owner.at:
            return owner.at(index)
        return node("_", self.explained(self.tree(owner)), index)

    def sliced(self, owner: Value, start: Tree | None, stop: Tree | None) -> Value:
        ends = [integer(each) if each else None for each in (start, stop)]
        if isinstance(owner, tuple) and [start, stop] == [
            e if e is None else constant(e) for e in ends
        ]:
            return owner[slice(*ends)]
        if ends == [1, -1] and isinstance(owner, Tree) and self.scope.kind(owner) is Segmentation:
            return replace(applied(INNER, [owner]), cast=list)
        size = self.size(owner)
        low = (
            ZERO
            if start is None
            else start
            if (ends[0] or 0) >= 0
            else extreme("max", [added(size, start), ZERO])
        )
        high = (
            size
            if stop is None
            else added(size, stop)
            if (ends[1] or 0) < 0
            else extreme("min", [stop, size])
        )
        positions = self.scope.interval(low, high)
        is_safe = (ends[1] is None and stop is None and ends[0] == 1) or start is None
        each = self.mapped(positions, partial(self.entry, owner), "i")
        return each if is_safe else replace(each, size=extreme("max", [self.size(positions), ZERO]))

    def member(self, owner: Value, name: str) -> Value:
        if isinstance(owner, ModuleType | type):
            return imported(getattr(owner, name))
        if isinstance(owner, dict) and constant(name) in owner:  # A record.
            return owner[constant(name)]
        if isinstance(owner, Tree):
            if (owner, name) in self.known:
                return self.known[owner, name]
            origin = getattr(self.scope.sample(owner), "origin", None)
            if name == "universe" and "Ω" in self.scope.taken:
                pairs = self.scope.samples(node("tuple", owner, OMEGA))
                if all(each.origin.universe == len(omega) for _, (each, omega) in pairs):
                    return node("||", OMEGA)
            if (notation := MEMBERS.get((type(origin), name))) is not None:
                if "#2" in notation.markup:
                    return Local(
                        lambda *others: applied(notation, [owner, *map(self.tree, others)])
                    )
                made = applied(notation, [owner])
                return (
                    replace(made, cast=lambda value: getattr(value, name))
                    if made == owner
                    else made
                )
            if name not in METHOD_NAMES and hasattr(origin, name):
                return self.attribute(owner, origin, name)
        return self.size(owner) if name == "size" else Method(owner, name)


@dataclass(frozen=True)
class Method:
    owner: Value
    name: str


@dataclass(frozen=True)
class Spread:
    each: Each


def _summed(terms: list[Tree]) -> Tree:
    return added(_summed(terms[:-1]), terms[-1]) if terms else ZERO


def imported(value: object) -> Value:
    """Something that the code takes from outside."""
    match value:
        case None | bool() | int() | float() | Fraction() | str():
            return constant(value)
        case tuple() | list():
            return tuple(map(imported, value))
        case dict():
            return {imported(key): imported(entry) for key, entry in value.items()}
    return value


def pattern_of(target: ast.expr) -> Pattern:
    return (
        tuple(map(pattern_of, target.elts))
        if isinstance(target, ast.Tuple)
        else getattr(target, "id", "x")
    )
