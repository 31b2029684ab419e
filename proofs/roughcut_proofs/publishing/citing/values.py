"""Python's operators on its values, as mathematics."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial, reduce
from types import ModuleType

from roughcut_spec import Segment, Segmentation

from .evaluating import Set
from .glossary import CUTS, INNER, MEMBERS, TOKENS, UNDEFINED_VALUES, applied
from .scopes import OMEGA, REPEATS, Each, Scope, Value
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

_ON_SETS = {"≤": "⊆", "≥": "⊇", "<": "⊂", ">": "⊃", "−": "∖"}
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


@dataclass
class Values:
    scope: Scope
    known: dict[tuple[Tree, str], Tree] = field(default_factory=dict)  # Such as N, for a length.
    is_defining: bool = False
    path: list[Tree] = field(default_factory=list)  # What holds wherever the code comes here.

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
            meant = node("tuple", *(self.scope.where.get(e.value, e) for e in (left, right)))
            is_named = any(isinstance(each.value, Code) for each in meant.walk())
            notes = [UNDEFINED_VALUES] * ((left.is_partial or right.is_partial) and not is_named)
            return relation(self.number(left), sign, self.number(right)).noting(*notes)
        if any(isinstance(each, Set) for each in samples) and list not in (left.cast, right.cast):
            return relation(left, _ON_SETS[sign], right)
        return relation(self.number(left), sign, self.number(right))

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
        is_partial = any(each.is_partial for each in sides)
        return replace(choice(condition, *sides), cast=sides[0].cast, is_partial=is_partial)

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
        if isinstance(sample, tuple):
            return relation(node("||", tree), ">", ZERO)
        return relation(tree, "≠", ZERO)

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
        notes = [REPEATS] * (value.head != "name" and not self.scope.is_distinct(value))
        return self.known.get((value, "len"), node("||", self.explained(value)).noting(*notes))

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

    def mapped(self, source: Value, function: Callable[[Value], Value], variable: str = "") -> Each:
        each = self.each(source)
        at = each.at and (lambda index: function(each.at and each.at(index)))
        return Each(lambda pattern: function(each.open(variable or pattern)), each.size, at)

    def gathered(self, head: str, source: Value, function: Local | None = None) -> Tree:
        """A sum, an extreme, a quantifier, a list or a set, of the function of each entry."""
        readers = {
            "∀": self.condition,
            "∃": self.condition,
            "list": self.tree,
            "collect": self.tree,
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
        if position == -1 and isinstance(owner, Tree) and self.scope.kind(owner) is Segmentation:
            return self.member(owner, "length")
        index = added(self.size(owner), index) if (position or 0) < 0 else index
        if isinstance(owner, Each) and owner.at:
            return owner.at(index)
        return node("_", self.explained(self.tree(owner)), index)

    def sliced(self, owner: Value, start: Tree | None, stop: Tree | None) -> Value:
        ends = [integer(each) if each else None for each in (start, stop)]
        if isinstance(owner, tuple) and ends.count(None) == [start, stop].count(None):
            return owner[slice(*ends)]
        if ends == [1, -1] and isinstance(owner, Tree) and self.scope.kind(owner) is Segmentation:
            return replace(applied(INNER, [owner]), cast=list)
        size = self.size(owner)
        low, high = start or ZERO, extreme("min", [stop or size, size])
        if (ends[0] or 0) < 0:
            low = extreme("max", [added(size, low), ZERO])
        if stop and (ends[1] or 0) < 0:
            high = added(size, stop)
        positions = self.scope.interval(low, high)
        is_safe = (stop is None and ends[0] == 1) or start is None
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
