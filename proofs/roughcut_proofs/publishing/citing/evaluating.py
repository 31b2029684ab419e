"""What a tree means to a reader of mathematics, who knows nothing of the code.

A segmentation is the set of its cuts, and a segment that of its tokens. Arithmetic is exact, and a
condition is not a number. Values stay Python's, so that a named function can be given them.
"""

import operator
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, partial
from math import floor, inf, isclose
from numbers import Real
from types import NoneType
from typing import Any

from roughcut_spec import Partition, Segment, Segmentation, Subset, row_of, vocabulary
from roughcut_spec.spans import Tagging

from .trees import BINDERS, Symbol, Tree

World = dict[Any, Callable[[], Any]]
"""Gives the value of each name, once that is needed."""

SEQUENCES = list, tuple, range, vocabulary.Collection, Segmentation
COLLECTIONS = *SEQUENCES, set, frozenset, Subset
FROM_THE_END = "a negative index counts back from the end"


class MismatchError(Exception):
    """The mathematics and the code differ on some input."""


@dataclass(frozen=True, eq=False)
class Guess:
    """Marks a value of unknown sort that was worded as one of these kinds."""

    kinds: tuple[type, ...]

    def admits(self, value: Any) -> bool:
        return (
            bool in self.kinds
            if type(value) is bool
            else isinstance(value, (*self.kinds, NoneType))
        )


def members(collection: Any) -> Collection[Any]:
    return collection.tokens if isinstance(collection, Segment) else [*collection]


def meaning(value: Any) -> Any:
    match value:
        case int() | str() | None:
            return value
        case Segment():
            return frozenset(range(value.start, value.end))
        case Segmentation() | Subset() | set() | frozenset():
            return frozenset(map(meaning, value))
        case Partition():
            return frozenset(meaning(value.class_of(x)) for x in range(value.universe))
        case Tagging():
            return meaning((value.types, value.marks))
        case Iterator():
            raise TypeError("an iterator is used up as it is read")
    return tuple(map(meaning, value)) if isinstance(value, COLLECTIONS) else value


def ordered(collection: frozenset[Any] | tuple[Any, ...]) -> Sequence[Any]:
    if isinstance(collection, tuple):
        return collection
    return sorted(collection, key=lambda each: sorted(each) if type(each) is frozenset else each)


def agree(one: Any, other: Any) -> bool:
    """Whether two meanings are equal, but for the rounding of floats and the kind of container."""
    if one == other:
        return True
    if isinstance(one, tuple | frozenset) and isinstance(other, tuple | frozenset):
        return len(one) == len(other) and all(map(agree, ordered(one), ordered(other)))
    is_rounded = float in (type(one), type(other))
    are_numbers = isinstance(one, Real) and isinstance(other, Real)
    return is_rounded and are_numbers and isclose(one, other, rel_tol=1e-9, abs_tol=1e-12)


def _on_sets(compute: Callable[..., set[Any]], *sets: Any) -> Any:
    found = compute(*(set(members(each)) for each in sets))
    return Subset.of(found, universe=sets[0].universe) if isinstance(sets[0], Subset) else found


def _divided(top: Any, bottom: Any) -> Any:
    return None if not bottom else top / (Fraction(bottom) if type(bottom) is int else bottom)


OPERATIONS: dict[str, Callable[..., Any]] = {
    **{"+": operator.add, "−": operator.sub, "·": operator.mul, "/": _divided, "^": pow},
    **{"minus": operator.neg, "mod": operator.mod, "⌊⌋": floor, "1[]": int},
    **{"∩": partial(_on_sets, operator.and_), "∪": partial(_on_sets, operator.or_)},
    **{"∖": partial(_on_sets, operator.sub), "complement": operator.invert},
    **{"¬": operator.not_, "⇔": operator.eq, "_": operator.getitem},
    "||": lambda x: abs(x) if isinstance(x, Real) else len(members(x)),
    "slice": lambda entries, start, stop: entries[start:stop],
    "segments": operator.attrgetter("segments"),
    "range": lambda first, last: range(first, last + 1),
    "set": lambda *entries: {*entries},
    "tuple": lambda *entries: entries,
    "keyword": lambda value: value,
}
RELATIONS: dict[str, Callable[[Any, Any], bool]] = {
    **{"=": agree, "≠": lambda a, b: not agree(a, b)},
    **{"∈": lambda x, xs: x in xs, "∉": lambda x, xs: x not in xs},
    **{"≤": lambda a, b: a < b or agree(a, b), "<": lambda a, b: a < b and not agree(a, b)},
    **{"≥": lambda a, b: a > b or agree(a, b), ">": lambda a, b: a > b and not agree(a, b)},
    **{"⊆": lambda a, b: {*a} <= {*b}, "⊊": lambda a, b: {*a} < {*b}},
    **{"⊇": lambda a, b: {*a} >= {*b}, "⊋": lambda a, b: {*a} > {*b}},
}
GATHERINGS: dict[str, Callable[[Iterator[Any]], Any]] = {
    **{"∀": all, "∧": all, "∃": any, "∨": any, "Σ": sum, "list": row_of, "collect": set},
    **{"min": partial(min, default=inf), "max": partial(max, default=-inf)},
}


@dataclass
class Evaluator:
    """For one input. Each guess is put to the test, and each definition held to its function."""

    seen: dict[Any, list[Any]] = field(default_factory=lambda: defaultdict(list))  # By mark.
    _calls: dict[Any, Any] = field(default_factory=dict)

    def world(self, values: Mapping[str, Any], where: Mapping[str, Tree]) -> World:
        made: World = {name: partial(lambda each: each, value) for name, value in values.items()}
        made |= {name: cache(partial(self.value, tree, made)) for name, tree in where.items()}
        return made

    def value(self, tree: Tree, world: World) -> Any:
        found = self._value(tree, world)
        for mark in tree.marks:
            if isinstance(mark, Guess) and not mark.admits(found):
                raise TypeError(f"{found!r} is out of place")
            self.seen[mark].append(found)
        return found

    def _value(self, tree: Tree, world: World) -> Any:
        head, parts, value = tree.head, tree.parts, partial(self.value, world=world)
        match head:
            case "name":
                return world[tree.value]()
            case "number" if not isinstance(tree.value, int | float):
                return Fraction(tree.value)
            case "number" | "text" | "truth" | "undefined":
                return tree.value
            case "∧" | "∨":
                return GATHERINGS[head](map(value, parts))
            case "⇒":
                return not value(parts[0]) or value(parts[1])
            case "if":
                return value(parts[1 if value(parts[0]) else 2])
            case "call" if tree.value.function is None:  # It asks whether its argument ends well.
                try:
                    return value(parts[0]) is None or True
                except Exception:
                    return False
        if head in BINDERS:
            return GATHERINGS[head](self.value(parts[0], w) for w in self._worlds(parts[1:], world))
        values = [*map(value, parts)]
        match head:
            case "call":
                return self._called(tree, values)
            case "chain":
                sides = [*map(meaning, values)]
                return all(RELATIONS[s](*sides[n : n + 2]) for n, s in enumerate(tree.value))
            case "as":  # It is not printed, so it must change nothing.
                made = tree.value(*values)
                if Counter(map(meaning, members(made))) != Counter(
                    map(meaning, members(values[0]))
                ):
                    raise ValueError("a change of container that changes its entries")
                return made
            case "_" | "slice" if min(values[1:]) < 0 and FROM_THE_END not in tree.marks:
                raise IndexError(values[1:])
        return OPERATIONS[head](*values)

    def _worlds(self, clauses: Sequence[Tree], world: World) -> Iterator[World]:
        if not clauses:
            yield world
        elif clauses[0].head == "binds":
            pattern, collection = clauses[0].parts
            for each in members(self.value(collection, world)):
                inner = self.world(_matched(pattern, each), {})
                yield from self._worlds(clauses[1:], world | inner)
        elif self.value(clauses[0], world):
            yield from self._worlds(clauses[1:], world)

    def _called(self, tree: Tree, values: list[Any]) -> Any:
        keys = tuple(part.value if part.head == "keyword" else None for part in tree.parts)
        key = tree.value, keys, *map(id, values)
        if key not in self._calls:  # The values are kept, and so are their ids.
            self._calls[key] = values, self._applied(tree.value, keys, values)
        return self._calls[key][1]

    def _applied(self, symbol: Symbol, keys: Sequence[str | None], values: list[Any]) -> Any:
        copies = (deepcopy(each) if type(each) in (list, set) else each for each in values)
        given = [*zip(keys, copies, strict=True)]
        named = {key: each for key, each in given if key}
        expected = symbol.function(*(each for key, each in given if not key), **named)
        if symbol.body:
            known = {p.value: v for p, v in zip(symbol.parameters, values, strict=True)}
            try:
                found = self.value(symbol.body, self.world(known, symbol.where))
                if agree(meaning(found), meaning(expected)):
                    return found if isinstance(found, Real) else expected
            except (TypeError, LookupError, ValueError, ArithmeticError):
                pass
            raise MismatchError(symbol)
        return expected


def _matched(pattern: Tree, value: Any) -> dict[Any, Any]:
    if pattern.head == "name":
        return {pattern.value: value}
    pairs = zip(pattern.parts, value, strict=True)
    return {name: each for pair in pairs for name, each in _matched(*pair).items()}
