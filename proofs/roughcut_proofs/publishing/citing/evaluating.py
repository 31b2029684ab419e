"""What a tree means to a reader of mathematics, who knows nothing of the code.

A segmentation is the set of its cuts, and a segment that of its tokens. A set has no repeats, an
index is never negative, arithmetic is exact, and a condition is not a number.
"""

import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, is_dataclass
from fractions import Fraction
from functools import cache, partial
from itertools import starmap
from math import floor, inf, isclose
from numbers import Integral, Real
from typing import Any

from roughcut_spec import Partition, Segment, Segmentation, Subset, joined

from .trees import BINDERS, Tree

World = dict[str, Any]
"""The value of each name, or a `Later` that gives it."""


class MismatchError(Exception):
    """The mathematics and the code differ on some input."""


@dataclass(frozen=True)
class Symbol:
    """A function that a statement names. If it has a body, that is printed, and is what counts."""

    function: Callable[..., Any] | None  # It takes the printed arguments, as Python's values.
    parameters: tuple[Tree, ...] = ()
    body: Tree | None = None
    where: Mapping[str, Tree] = field(default_factory=dict)  # The names that the body uses.
    gloss: tuple[Any, ...] = ()


class Set(frozenset[Any]):
    origin: Any = None  # The Python value that it is, or is made from.


class Entries(tuple[Any, ...]):
    origin: Any = None


@dataclass(frozen=True)
class Later:
    value: Callable[[], Any]


def _from(origin: Any, made: Any) -> Any:
    made.origin = origin
    return made


def mathematical(value: Any) -> Any:
    match value:
        case bool() | str() | None | Set() | Entries():
            return value
        case Real():
            return int(value) if isinstance(value, Integral) else value
        case Segmentation() | Subset() | set() | frozenset():
            members: Any = getattr(value, "cuts", value)
            return _from(value, Set(map(mathematical, members)))
        case Segment():
            return _from(value, Set(range(value.start, value.end)))
        case Partition():
            return _from(value, Set(mathematical(value.class_of(x)) for x in range(value.universe)))
        case Iterable() if not isinstance(value, Mapping):
            return _from(None if iter(value) is value else value, Entries(map(mathematical, value)))
        case _ if is_dataclass(value):
            return _from(
                value, Entries(mathematical(getattr(value, f.name)) for f in fields(value))
            )
    return value


def python(value: Any, cast: Any = None) -> Any:
    """The inverse of `mathematical`, in the container `cast` if there is one."""
    origin = getattr(value, "origin", None)
    if cast in (list, tuple, set, sorted, iter, range):
        return (cast if cast in (tuple, set) else list)(map(python, ordered(value)))
    if cast:
        return cast(python(value))
    match value, origin:
        case Set(), Segmentation():
            return Segmentation(sorted(value))
        case Set(), Segment():
            return Segment(min(value), max(value) + 1)
        case Set(), Subset():
            return Subset.of(value, universe=origin.universe)
        case Set(), Partition():
            return origin
        case frozenset(), _:
            return {python(each) for each in value}
        case tuple(), None | list():
            return (list if isinstance(value, Entries) else tuple)(map(python, value))
    return value if origin is None else origin


def ordered(collection: Any) -> Sequence[Any]:
    if isinstance(collection, frozenset):
        return sorted(collection, key=lambda each: sorted(each) if type(each) is Set else each)
    return tuple(_a(tuple, collection))


def agree(one: Any, other: Any) -> bool:
    """Whether two values are equal, but for the rounding of floats and the kind of container."""
    if isinstance(one, tuple | frozenset) and isinstance(other, tuple | frozenset):
        return len(one) == len(other) and all(map(agree, ordered(one), ordered(other)))
    is_rounded = isinstance(one, float) or isinstance(other, float)
    if is_rounded and isinstance(one, Real) and isinstance(other, Real):
        return isclose(one, other, rel_tol=1e-9, abs_tol=1e-12)
    return bool(one == other)


def _a(kind: Any, value: Any) -> Any:
    if not isinstance(value, kind) or (kind is Real and isinstance(value, bool)):
        raise TypeError(f"{value!r} is out of place")
    return value


def _on_numbers(compute: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *xs: None if any(x is None for x in xs) else compute(*(_a(Real, x) for x in xs))


def _on_sets(compute: Callable[..., Any]) -> Callable[..., Any]:
    return lambda a, b: _from(getattr(a, "origin", None), Set(compute(*_sets(a, b))))


def _sets(*values: Any) -> list[frozenset[Any]]:
    """A list without repeats, such as that of the segments, may be taken for a set."""
    made = (Set(e) if isinstance(e, Entries) and len(Set(e)) == len(e) else e for e in values)
    return [_a(frozenset, each) for each in made]


def _divided(top: Any, bottom: Any) -> Any:
    return None if not bottom else top / (Fraction(bottom) if type(bottom) is int else bottom)


def _entry(collection: Any, index: Any) -> Any:
    if _a(int, index) < 0:
        raise IndexError(index)
    return ordered(collection)[index]


OPERATIONS: dict[str, Callable[..., Any]] = {
    **{"+": _on_numbers(operator.add), "−": _on_numbers(operator.sub)},
    **{"·": _on_numbers(operator.mul), "/": _on_numbers(_divided), "^": _on_numbers(pow)},
    **{"minus": _on_numbers(operator.neg), "mod": _on_numbers(operator.mod)},
    **{"∩": _on_sets(operator.and_), "∪": _on_sets(operator.or_), "∖": _on_sets(operator.sub)},
    "⌊⌋": _on_numbers(floor),
    "⊕": lambda a, b: mathematical(joined(python(a), python(b))),
    "||": lambda x: len(x) if isinstance(x, tuple | frozenset) else _on_numbers(abs)(x),
    "1[]": lambda condition: int(_a(bool, condition)),
    "¬": lambda condition: not _a(bool, condition),
    "⇔": lambda a, b: _a(bool, a) == _a(bool, b),
    "_": _entry,
    "complement": lambda x: mathematical(~python(x)),
    "segments": lambda x: mathematical(python(x).segments),
    "as cuts": lambda cuts: mathematical(Segmentation(sorted(cuts))),
    "as subset": lambda members, size: mathematical(Subset.of(members, universe=size)),
    "range": lambda first, last: Set(range(first, last + 1)),
    "set": lambda *members: Set(members),
    "tuple": lambda *entries: entries,
    "undefined": lambda: None,
}
_ORDERS = operator.lt, operator.le, operator.gt, operator.ge
RELATIONS: dict[str, Callable[[Any, Any], bool]] = {
    **{"=": operator.eq, "≠": operator.ne},
    "∈": lambda x, xs: x in _a(tuple | frozenset, xs),
    "∉": lambda x, xs: x not in _a(tuple | frozenset, xs),
    **{s: _on_numbers(f) for s, f in zip("<≤>≥", _ORDERS, strict=True)},
    **{
        s: partial(lambda f, a, b: f(*_sets(a, b)), f) for s, f in zip("⊊⊆⊋⊇", _ORDERS, strict=True)
    },
}
GATHERINGS: dict[str, Callable[[Iterator[Any]], Any]] = {
    "∀": lambda values: all(_a(bool, each) for each in values),
    "∃": lambda values: any(_a(bool, each) for each in values),
    "Σ": lambda values: sum(_a(Real, each) for each in values),
    "min": lambda values: min((_a(Real, each) for each in values), default=inf),
    "max": lambda values: max((_a(Real, each) for each in values), default=-inf),
    "list": Entries,
    "collect": Set,
}


@dataclass
class Evaluator:
    """For one input. With `is_checking`, each definition that is used is held to its function."""

    symbols: Mapping[str, Symbol]
    is_checking: bool = False
    seen: dict[Tree, list[Any]] = field(default_factory=lambda: defaultdict(list))
    _calls: dict[Any, Any] = field(default_factory=dict)
    _depth: int = 0

    def world(self, values: Mapping[str, Any], where: Mapping[str, Tree]) -> World:
        made = dict(values)
        made |= {
            name: Later(cache(partial(self.value, tree, made))) for name, tree in where.items()
        }
        return made

    def value(self, tree: Tree, world: World) -> Any:
        found = self._value(tree, world)
        if self.is_checking and not self._depth:
            self.seen[tree].append(found)
        return found

    def _value(self, tree: Tree, world: World) -> Any:
        head, parts = tree.head, tree.parts
        match head:
            case "name":
                return known.value() if isinstance(known := world[tree.value], Later) else known
            case "number":
                return tree.value if isinstance(tree.value, int | float) else Fraction(tree.value)
            case "text" | "truth":
                return tree.value
            case "∧" | "∨":
                return GATHERINGS["∀" if head == "∧" else "∃"](self.value(p, world) for p in parts)
            case "call" if tree.value == "Ends":
                try:
                    self.value(parts[0], world)
                except Exception:
                    return False
                return True
            case "keyword":
                return self.value(parts[1], world)
            case "⇒":
                return not self.holds(parts[0], world) or self.holds(parts[1], world)
            case "if":
                return self.value(parts[1 if self.holds(parts[0], world) else 2], world)
        if head in BINDERS:
            made = GATHERINGS[head](self.value(parts[0], w) for w in self.worlds(parts[1:], world))
            if head == "collect" and parts[1].parts[:1] == parts[:1]:  # A subset is of its kind.
                made.origin = getattr(self.value(parts[1].parts[1], world), "origin", None)
            return made
        values = [self.value(part, world) for part in parts]
        if head == "as record":
            return mathematical(tree.value(*python(values[0])))
        if head == "chain":
            pairs = zip(tree.value, values, values[1:], strict=False)
            return GATHERINGS["∀"](starmap(_related, pairs))
        return self._called(tree, values) if head == "call" else OPERATIONS[head](*values)

    def holds(self, tree: Tree, world: World) -> bool:
        return bool(_a(bool, self.value(tree, world)))

    def worlds(self, clauses: Sequence[Tree], world: World) -> Iterator[World]:
        if not clauses:
            yield world
            return
        clause, choices = clauses[0], None
        if clause.value == ("∈",) and _is_new(pattern := clause.parts[0], world):
            choices = ordered(self.value(clause.parts[1], world))
        elif clause.value == ("≤", "<") and _is_new(pattern := clause.parts[1], world):
            choices = range(*(self.value(each, world) for each in clause.parts[::2]))
        if choices is None and self.holds(clause, world):
            yield from self.worlds(clauses[1:], world)
        for each in choices or ():
            yield from self.worlds(clauses[1:], world | _matched(pattern, each))

    def _called(self, tree: Tree, values: list[Any]) -> Any:
        if tree.value in ("min", "max"):
            return _on_numbers(min if tree.value == "min" else max)(*values)
        key = tree.value, *(p.parts[0] for p in tree.parts if p.head == "keyword"), *values
        if key not in self._calls:
            self._depth += 1
            try:
                self._calls[key] = self._applied(tree, values)
            finally:
                self._depth -= 1
        return self._calls[key]

    def _applied(self, tree: Tree, values: list[Any]) -> Any:
        symbol = self.symbols[tree.value]

        def by_python() -> Any:
            given, named = [], {}
            for value, part in zip(values, tree.parts, strict=True):
                if part.head == "keyword":
                    named[part.parts[0].value] = python(value, part.parts[1].cast)
                else:
                    given.append(python(value, part.cast))
            return mathematical(symbol.function and symbol.function(*given, **named))

        if symbol.body is None:
            return by_python()
        known = {p.value: v for p, v in zip(symbol.parameters, values, strict=True)}
        world = self.world(known, symbol.where)
        if not (self.is_checking and symbol.function):
            return self.value(symbol.body, world)
        expected = by_python()
        try:
            is_same = agree(found := self.value(symbol.body, world), expected)
        except (TypeError, LookupError, ValueError, ArithmeticError):
            is_same = False
        if not is_same:
            raise MismatchError(tree.value)
        return found


def _related(sign: str, left: Any, right: Any) -> bool:
    """A function that is only named may give floats, which stand for exact values."""
    is_rounded = isinstance(left, float) or isinstance(right, float)
    return RELATIONS[sign](left, left if is_rounded and agree(left, right) else right)


def _is_new(pattern: Tree, world: World) -> bool:
    is_pattern = all(each.head in ("name", "tuple") for each in pattern.walk())
    return is_pattern and pattern.names.isdisjoint(world)


def _matched(pattern: Tree, value: Any) -> World:
    if pattern.head == "name":
        return {pattern.value: value}
    pairs = zip(pattern.parts, _a(tuple, value), strict=True)
    return {name: each for pair in pairs for name, each in _matched(*pair).items()}
