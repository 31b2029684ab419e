"""A piece of mathematics as a tree, and the ways to combine trees that keep them short."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from math import isinf
from typing import Any


class NoNotationError(Exception):
    """The code uses something that mathematics has no plain way to write."""


class Word(str):
    """An author's name for something, which is printed letter for letter."""


class Code(Word):
    """The name of a Python function that a statement is about."""


@dataclass(frozen=True)
class Tree:
    """`evaluating` gives each head its meaning, and `layout` its look.

    A head in BINDERS has a body and then clauses. A clause such as `x ∈ A` or `0 ≤ i < n` makes
    a new name range, and any other is a condition.
    """

    head: str
    parts: tuple["Tree", ...] = ()
    value: Any = None
    notes: tuple[str, ...] = field(default=(), compare=False)  # What a reader must be told.
    cast: Any = field(default=None, compare=False)  # Python's container, where that differs.
    is_partial: bool = field(default=False, compare=False)  # Whether it may be or hold None.

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.head, self.parts, self.value))

    @cached_property
    def size(self) -> int:
        return 1 + sum(part.size for part in self.parts)

    @cached_property
    def names(self) -> frozenset[str]:
        inner = frozenset[str]().union(*(part.names for part in self.parts))
        return inner | {self.value} if self.head == "name" else inner

    def walk(self) -> Iterator["Tree"]:
        for part in self.parts:
            yield from part.walk()
        yield self

    def noting(self, *notes: str) -> "Tree":
        return replace(self, notes=(*self.notes, *notes))

    def like(self, other: "Tree") -> "Tree":
        """As a name for the other."""
        return replace(self, cast=other.cast, is_partial=other.is_partial)


BINDERS = "∀", "∃", "Σ", "min", "max", "list", "collect"
CONDITIONS = "truth", "chain", "¬", "∧", "∨", "⇒", "⇔", "∀", "∃"
CONSTANTS = "number", "text", "truth", "undefined"
TRUE, FALSE = Tree("truth", value=True), Tree("truth", value=False)
UNDEFINED, EMPTY = Tree("undefined", is_partial=True), Tree("set")
ZERO, ONE = Tree("number", value=0), Tree("number", value=1)
_HOLDERS = "tuple", "set", "list", "collect", "++", "∪", "∩", "∖", "_"
_DENIED = {"=": "≠", "≠": "=", "∈": "∉", "∉": "∈", "<": "≥", "≥": "<", ">": "≤", "≤": ">"}


def node(head: str, *parts: Tree) -> Tree:
    is_partial = head in _HOLDERS and any(each.is_partial for each in parts)
    return Tree(head, parts, is_partial=is_partial)


def name(text: str) -> Tree:
    return Tree("name", value=text)


def call(symbol: str, *arguments: Tree) -> Tree:
    """A symbol that ends in _ takes its first argument as a subscript."""
    return Tree("call", arguments, symbol)


def constant(value: object) -> Tree:
    match value:
        case None | bool():
            return UNDEFINED if value is None else Tree("truth", value=value)
        case str():
            return Tree("text", value=value)
        case float() if isinf(value):
            infinity = Tree("number", value=abs(value))
            return infinity if value > 0 else node("minus", infinity)
        case int() | float() | Fraction() if value < 0:
            return node("minus", constant(-value))
        case int() | float() | Fraction() if value == int(value):
            return Tree("number", value=int(value))
        case Fraction():
            return node("/", constant(value.numerator), constant(value.denominator))
        case float():
            return Tree("number", value=Decimal(repr(value)))
    raise NoNotationError(repr(value))


def integer(tree: Tree) -> int | None:
    if tree.head == "minus" and (inner := integer(tree.parts[0])) is not None:
        return -inner
    return tree.value if tree.head == "number" and isinstance(tree.value, int) else None


def offset(tree: Tree) -> tuple[Tree, int]:
    """The tree as something and an integer added to it."""
    if (whole := integer(tree)) is not None:
        return ZERO, whole
    if tree.head in "+−" and (last := integer(tree.parts[1])) is not None:
        return tree.parts[0], last if tree.head == "+" else -last
    return tree, 0


def added(left: Tree, right: Tree, sign: str = "+") -> Tree:
    if (step := integer(right)) is None:
        if left != ZERO:
            return node(sign, left, right)
        return right if sign == "+" else node("minus", right)
    base, total = offset(left)
    total += step if sign == "+" else -step
    if base == ZERO or not total:
        return base if not total else constant(total)
    return node("+" if total > 0 else "−", base, constant(abs(total)))


def extreme(which: str, trees: Iterable[Tree]) -> Tree:
    parts = [e for t in trees for e in (t.parts if (t.head, t.value) == ("call", which) else [t])]
    if len({offset(each)[0] for each in parts}) > 1:
        return call(which, *parts)
    return (min if which == "min" else max)(parts, key=lambda each: offset(each)[1])


def relation(left: Tree, sign: str, right: Tree) -> Tree:
    if sign in "=≠" and left.head in CONSTANTS and right.head in CONSTANTS:
        return constant((left.value == right.value) == (sign == "="))
    return Tree("chain", (left, right), (sign,))


def negation(tree: Tree) -> Tree:
    if tree.head == "truth":
        return constant(not tree.value)
    if tree.head == "chain" and len(tree.value) == 1 and tree.value[0] in _DENIED:
        return replace(tree, value=(_DENIED[tree.value[0]],))
    return tree.parts[0] if tree.head == "¬" else node("¬", tree)


def connected(joiner: str, trees: Iterable[Tree]) -> Tree:
    """With `a < b ∧ b ≤ c` as `a < b ≤ c`."""
    neutral, parts = constant(joiner == "∧"), list[Tree]()
    for part in (each for tree in trees for each in operands(joiner, tree) if each != neutral):
        if joiner == "∧" and parts and _continues(parts[-1], part):
            last = parts.pop()
            parts.append(Tree("chain", last.parts + part.parts[1:], last.value + part.value))
        elif part not in parts:
            parts.append(part)
    return node(joiner, *parts) if parts[1:] else parts[0] if parts else neutral


def _continues(first: Tree, second: Tree) -> bool:
    are_rising = first.head == second.head == "chain" and {*first.value, *second.value} <= {*"<≤⊆"}
    return are_rising and first.parts[-1] == second.parts[0]


def operands(head: str, tree: Tree) -> Sequence[Tree]:
    return tree.parts if tree.head == head else [tree]


def implication(premise: Tree, conclusion: Tree) -> Tree:
    if premise.head == "truth":
        return conclusion if premise.value else TRUE
    return node("⇒", premise, conclusion)


def choice(condition: Tree, then: Tree, otherwise: Tree) -> Tree:
    if condition.head == "truth" or then == otherwise:
        return otherwise if condition == FALSE else then
    if {then.head, otherwise.head} <= {*CONDITIONS, "call", "name"} and "truth" in (
        then.head,
        otherwise.head,
    ):
        if otherwise.head != "truth":
            condition, then, otherwise = negation(condition), otherwise, then
        if otherwise == FALSE:
            return connected("∧", [condition, then])
        return negation(condition) if then == FALSE else implication(condition, then)
    return node("if", condition, then, otherwise)


def substituted(tree: Tree, values: Mapping[str, Tree]) -> Tree:
    if tree.names.isdisjoint(values):
        return tree
    if tree.head == "name":
        return values[tree.value].noting(*tree.notes)
    return replace(tree, parts=tuple(substituted(part, values) for part in tree.parts))
