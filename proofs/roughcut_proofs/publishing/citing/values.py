"""Python's operators on its values, as mathematics."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, partial, reduce
from numbers import Real
from operator import attrgetter
from types import ModuleType
from typing import Any

from roughcut_spec import Segment, Segmentation, Subset

from .evaluating import Set
from .glossary import CUTS, INNER, MEMBERS, TOKENS, UNDEFINED_VALUES, applied
from .scopes import OMEGA, REPEATS, Each, Scope, Value, sort_of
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

_ON_SETS = {"≤": "⊆", "≥": "⊇", "<": "⊊", ">": "⊋", "−": "∖"}
_getter = cache(attrgetter)
METHOD_NAMES = {"size", "map", "where", *dir(list), *dir(set)}


@dataclass(frozen=True)
class Local:
    """A function that takes and gives values of a citation."""

    apply: Callable[..., Value]
    variable: str = "x"
    assumes: bool = False


@dataclass(frozen=True)
class Method:
    owner: Value
    name: str


@dataclass(frozen=True)
class Spread:
    each: Each


class Fixed(tuple[Value, ...]):
    """The entries of a list or an iterator, if there is a fixed number of them."""

    cast: Any

    @classmethod
    def of(cls, entries: Iterable[Value], cast: Any) -> "Fixed":
        made = cls(entries)
        made.cast = cast
        return made


def cast_of(value: Value) -> Any:
    return getattr(value, "cast", None)


def is_lazy(value: Value) -> bool:
    """Whether Python reads the variables in it only when it is used."""
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, tuple) else ()
    return cast_of(value) is iter or isinstance(value, Local) or any(map(is_lazy, parts))


@dataclass
class Values:
    """An operator is written only for the sorts of value on which its sign means the same."""

    scope: Scope
    known: dict[tuple[Tree, str], Tree] = field(default_factory=dict)  # Such as N, for a length.
    is_defining: bool = False
    path: list[Tree] = field(default_factory=list)  # What holds wherever the code comes here.

    def attribute(self, owner: Tree, sample: object, name: str) -> Value:
        raise NotImplementedError

    def require(self, is_exact: bool, otherwise: str) -> None:
        if not is_exact:
            raise NoNotationError(otherwise)

    def require_alike(self, *trees: Tree) -> None:
        sorts = {self.scope.sort(each) for each in trees if each != UNDEFINED}
        self.require(len(sorts) < 2, "values of different sorts")

    def _require_comparable(self, one: Any, other: Any) -> None:
        """In Python, no list equals a tuple or a set."""
        are_known = {one, other}.isdisjoint([None, object])
        is_exact = one == other and one not in (iter, range)
        self.require(is_exact or not are_known, f"a comparison of {one} with {other}")

    def sort_of_entries(self, collection: Tree) -> Any:
        entry = self.scope.entry_of(collection)
        return None if entry is None else sort_of(entry)

    @contextmanager
    def only_if(self, *conditions: Tree) -> Iterator[None]:
        length = len(self.path)
        self.path += conditions
        try:
            yield
        finally:
            del self.path[length:]

    def related(self, one: Value, sign: str, other: Value) -> Tree:
        left = self.scope.hold(self.tree(one))
        if sign in "∈∉":
            right = self.as_set(other, keeps_lists=True)
            self._require_comparable(self.scope.sort(left), self.sort_of_entries(right))
            return relation(left, sign, right)
        right = self.tree(other)
        if UNDEFINED in (left, right) and not (
            left.head == right.head or "number" in (left.head, right.head)
        ):
            is_defined = call("Defined", right if left == UNDEFINED else left)
            return is_defined if sign == "≠" else negation(is_defined)
        sorts = [None if each == UNDEFINED else self.scope.sort(each) for each in (left, right)]
        if sign in "=≠" and sorts == [bool, bool]:
            self.require(not (left.is_partial or right.is_partial), "a condition that may be None")
            is_known = left.head == right.head == "truth"
            same = constant(left == right) if is_known else node("⇔", left, right)
            return same if sign == "=" else negation(same)
        if sign in "=≠":
            meant = node("tuple", *(self.scope.where.get(e.value, e) for e in (left, right)))
            is_named = any(isinstance(each.value, Code) for each in meant.walk())
            notes = [UNDEFINED_VALUES] * ((left.is_partial or right.is_partial) and not is_named)
            if bool in sorts:
                return relation(self.number(left), sign, self.number(right)).noting(*notes)
            self._require_comparable(*sorts)
            if not {Real, str, object} & {*sorts}:
                self._require_comparable(*map(self.sort_of_entries, (left, right)))
            return relation(left, sign, right).noting(*notes)
        if {*sorts} <= {set, Subset}:
            return relation(left, _ON_SETS[sign], right)
        return relation(self.number(left), sign, self.number(right))

    def operation(self, one: Value, sign: str, other: Value) -> Value:
        if sign == "+" and isinstance(one, tuple) and isinstance(other, tuple):
            return Fixed.of(one + other, cast_of(one))
        left, right = self.tree(one), self.tree(other)
        sample = self.scope.sample(left)
        if sign in "∩∪" and type(sample) is bool:
            self.require_alike(left, right)
            return connected("∧" if sign == "∩" else "∨", [left, right])
        if sign == "△":
            either, both = (self.operation(left, each, right) for each in "∪∩")
            return self.operation(either, "−", both)
        if sign in "∩∪−" and isinstance(sample, Set):
            return replace(node(_ON_SETS.get(sign, sign), left, right), cast=left.cast)
        if sign == "+" and isinstance(getattr(sample, "origin", None), Segment):
            return node("∪", left, right).noting(TOKENS)
        if sign == "+" and (left.cast or isinstance(sample, tuple | Set | str)):
            return replace(node("++", left, right), cast=left.cast)
        left, right = self.number(left), self.number(right)
        if sign in "+−":
            return added(left, right, sign)
        if sign == "·" and left == right and left.head == "name":
            return node("^", left, constant(2))
        if sign == "mod" and self.scope.least(right) < 0:
            return node(sign, left, right).noting("$x mod y$ has the sign of $y$")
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
            are_outcomes = all(isinstance(key, str) for key in then | otherwise)
            self.require(are_outcomes or [*then] == [*otherwise], "dicts with different keys")
            shared = (key for key in then if key in otherwise)
            return (
                then
                | otherwise
                | {k: self.chosen(condition, then[k], otherwise[k]) for k in shared}
            )
        sides = self.tree(then), self.tree(otherwise)
        if condition.value == "Ends" and sides[1].head == "text":  # A word in place of a result.
            return replace(choice(condition, *sides), cast=object)
        self.require_alike(*sides)
        is_partial, casts = any(each.is_partial for each in sides), [each.cast for each in sides]
        cast = sorted if sorted in casts else casts[0] or casts[1]
        return replace(choice(condition, *sides), cast=cast, is_partial=is_partial)

    def tree(self, value: Value) -> Tree:
        match value:
            case Tree():
                return value
            case tuple():
                return replace(node("tuple", *map(self.held, value)), cast=cast_of(value))
            case Each():
                return replace(self.gathered("list", value), cast=value.cast)
        raise NoNotationError(repr(value))

    def held(self, value: Value) -> Tree:
        """An entry of a collection, where it would be forgotten what container it is."""
        self.require(not cast_of(tree := self.tree(value)), "a collection of collections")
        return tree

    def number(self, value: Value) -> Tree:
        """Python counts a true condition as 1."""
        sort = self.scope.sort(tree := self.tree(value))
        self.require(sort in (bool, Real), "arithmetic on something else than numbers")
        if sort is Real:
            return tree
        return constant(int(tree.value)) if tree.head == "truth" else node("1[]", tree)

    def condition(self, value: Value) -> Tree:
        self.require(cast_of(value) is not iter, "the truth of an iterator")
        if isinstance(value, tuple | dict):
            return constant(bool(value))
        tree = self.tree(value)
        if tree.head in ("number", "undefined", "text"):
            return constant(bool(tree.value))
        if (tree, "truth") in self.known:
            return self.known[tree, "truth"]
        if self.scope.sort(tree) is bool:
            if isinstance(tree.value, Code):  # It is Python's, and so is its truth.
                return replace(tree, is_partial=False)
            truth = replace(tree, is_partial=False)
        elif isinstance(sample := self.scope.sample(tree), Set):
            truth = relation(tree, "≠", EMPTY)
        elif isinstance(sample, tuple):
            truth = relation(node("||", tree), ">", ZERO)
        else:
            truth = relation(self.number(tree), "≠", ZERO)
        return connected("∧", [*[call("Defined", tree)] * tree.is_partial, truth])

    def explained(self, collection: Tree) -> Tree:
        """With the convention by which it is a set, if it needs one."""
        if collection.head in ("tuple", "set"):
            self.require_alike(*collection.parts)
        elif not collection.cast:
            self.require(isinstance(self.scope.sample(collection), tuple | Set), "no collection")
        self.require(collection.cast is not object, "no collection")
        note = {Segmentation: CUTS, Segment: TOKENS}.get(self.scope.kind(collection))
        return collection.noting(note) if note else collection

    def is_segmentation(self, value: Value) -> bool:
        """With all its cuts. A set that is made of some of them is of its kind too."""
        is_whole = isinstance(value, Tree) and value.cast not in (sorted, range)
        return is_whole and self.scope.kind(value) is Segmentation

    def as_set(self, value: Value, *, keeps_lists: bool = False) -> Tree:
        if isinstance(value, tuple):
            return replace(self.explained(node("set", *map(self.held, value))), cast=set)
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
        notes = [REPEATS] * (value.head != "name" and not self.scope.is_distinct(value))
        return self.known.get((value, "len"), node("||", self.explained(value)).noting(*notes))

    def length(self, value: Value) -> Tree:
        """As the end of a range, a `size` may be negative."""
        size = self.size(value)
        return size if self.scope.least(size) >= 0 else extreme("max", [size, ZERO])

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

    def copied(self, cast: Any, source: Value = ()) -> Value:
        if isinstance(source, tuple):
            return Fixed.of(source, cast)
        if cast_of(source) in (set, sorted):
            return replace(source, cast=sorted if cast is list else range)
        return replace(self.explained(source) if isinstance(source, Tree) else source, cast=cast)

    def mapped(self, source: Value, function: Callable[[Value], Value], variable: str = "") -> Each:
        each = self.each(source)
        at = each.at and (lambda index: function(each.at and each.at(index)))
        return Each(lambda pattern: function(each.open(variable or pattern)), each.size, at)

    def gathered(self, head: str, source: Value, function: Local | None = None) -> Tree:
        """A sum, an extreme, a quantifier, a list or a set, of the function of each entry."""
        readers = {
            "∀": self.condition,
            "∃": self.condition,
            "list": self.held,
            "collect": self.held,
        }
        as_due = readers.get(head, self.number)
        apply = (function or Local(lambda entry: entry)).apply
        if isinstance(source, tuple) and source and head not in ("list", "collect"):
            terms = [as_due(apply(each)) for each in source]
            if head == "Σ":
                return reduce(added, terms)
            if head in "∀∃":
                return connected("∧" if head == "∀" else "∨", terms)
            return extreme(head, terms)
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
        if position == -1 and self.is_segmentation(owner):
            return self.member(owner, "length")
        index = added(self.size(owner), index) if (position or 0) < 0 else index
        if isinstance(owner, Each) and owner.at:
            return owner.at(index)
        return node("_", self.explained(self.tree(owner)), index)

    def sliced(self, owner: Value, start: Tree | None, stop: Tree | None) -> Value:
        ends = [integer(each) if each else None for each in (start, stop)]
        if isinstance(owner, tuple) and ends.count(None) == [start, stop].count(None):
            return Fixed.of(owner[slice(*ends)], cast_of(owner))
        if ends == [1, -1] and self.is_segmentation(owner):
            return replace(applied(INNER, [owner]), cast=sorted)
        for end in filter(None, [start, stop]):
            self.require(integer(end) is not None or self.scope.least(end) >= 0, "a slice's sign")
        size = self.size(owner)
        low, high = start or ZERO, extreme("min", [stop or size, size])
        if (ends[0] or 0) < 0:
            low = extreme("max", [added(size, low), ZERO])
        if stop and (ends[1] or 0) < 0:
            high = added(size, stop)
        each = self.mapped(self.scope.interval(low, high), partial(self.entry, owner), "i")
        return replace(each, cast=list if cast_of(owner) in (list, sorted) else range)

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
                return replace(made, cast=_getter(name)) if made == owner else made
            if name not in METHOD_NAMES and hasattr(origin, name):
                return self.attribute(owner, origin, name)
        return self.size(owner) if name == "size" else Method(owner, name)


def key_of(value: Value) -> Tree:
    """Keys that are written differently must differ."""
    if isinstance(value, Tree) and (value.head == "text" or integer(value) is not None):
        return value
    raise NoNotationError("a key that is no constant")


def imported(value: object) -> Value:
    """Something that the code takes from outside."""
    match value:
        case None | bool() | int() | float() | Fraction() | str():
            return constant(value)
        case tuple() | list():
            return Fixed.of(map(imported, value), list if isinstance(value, list) else None)
        case dict():
            return {key_of(imported(key)): imported(entry) for key, entry in value.items()}
    return value
