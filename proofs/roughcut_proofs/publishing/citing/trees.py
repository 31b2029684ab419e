"""A piece of mathematics as a tree, and the ways to combine trees that keep them short."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from math import inf
from typing import Any

from .sorts import NONE, NUMBER, TEXT, TRUTH, UNKNOWN, NoNotationError, Sort, common


class Word(str):
    """An author's name for something, which is printed letter for letter."""


class Code(Word):
    """The name of a Python function that a statement is about."""


@dataclass(eq=False)
class Variable:
    """One that a clause binds. It gets its letter once the formula is whole."""

    wanted: str
    least: float = -inf


@dataclass(frozen=True, eq=False)
class Symbol:
    """A function that a statement names. If it has a body, that is printed, and is what counts."""

    name: str  # If it ends in _, one argument is a subscript.
    gloss: Any = ""  # A phrase, or the markup of one.
    function: Any = None
    in_words: str = ""  # For a condition that stands alone. `#1` is its first argument.
    paper: str = ""
    parameters: tuple["Tree", ...] = ()
    body: "Tree | None" = None
    where: Mapping[str, "Tree"] = field(default_factory=dict)  # The names that the body uses.


@dataclass(frozen=True)
class Tree:
    """`evaluating` gives each head its meaning, and `layout` its look.

    A head in BINDERS has a body and then clauses: one that `binds` a pattern to the entries of a
    collection, or a condition. `as` is its first part in another of Python's containers.
    """

    head: str
    parts: tuple["Tree", ...] = ()
    value: Any = None
    sort: Sort = field(default=UNKNOWN, compare=False)
    marks: tuple[Any, ...] = field(default=(), compare=False)  # A string is a note to the reader.

    @cached_property
    def size(self) -> int:
        return self.parts[0].size if self.head == "as" else 1 + sum(e.size for e in self.parts)

    @cached_property
    def names(self) -> frozenset[Any]:
        inner = frozenset[Any]().union(*(part.names for part in self.parts))
        return inner | {self.value} if self.head == "name" else inner

    def walk(self) -> Iterator["Tree"]:
        for part in self.parts:
            yield from part.walk()
        yield self

    def marked(self, *marks: Any) -> "Tree":
        return replace(self, marks=(*self.marks, *filter(None, marks)))

    def changed(self, change: Callable[["Tree"], "Tree"]) -> "Tree":
        """With the change made to each part, from the leaves up."""
        return change(replace(self, parts=tuple(part.changed(change) for part in self.parts)))

    def renamed(self, names: Mapping[Any, Any]) -> "Tree":
        return self.changed(
            lambda e: replace(e, value=names.get(e.value, e.value)) if e.head == "name" else e
        )


BINDERS = "∀", "∃", "Σ", "min", "max", "list", "collect"
TRUE, FALSE = (Tree("truth", (), each, TRUTH) for each in (True, False))
ZERO, ONE, INFINITY = (Tree("number", (), each, NUMBER) for each in (0, 1, inf))
UNDEFINED, EMPTY = Tree("undefined", sort=NONE), Tree("set", sort=Sort(set))
EXTREMES = {"min": Symbol("min", function=min), "max": Symbol("max", function=max)}
NEUTRAL = {"Σ": ZERO, "min": INFINITY, "max": Tree("minus", (INFINITY,), sort=NUMBER)}
_DENIED = {"=": "≠", "≠": "=", "∈": "∉", "∉": "∈", "<": "≥", "≥": "<", ">": "≤", "≤": ">"}


def node(head: str, *parts: Tree, sort: Sort = NUMBER) -> Tree:
    return Tree(head, parts, sort=sort)


def name(text: str | Variable, sort: Sort = NUMBER) -> Tree:
    return Tree("name", (), text, sort)


def call(symbol: Symbol, *arguments: Tree, sort: Sort = NUMBER) -> Tree:
    return Tree("call", arguments, symbol, sort)


def constant(value: object) -> Tree:
    match value:
        case None | bool():
            return UNDEFINED if value is None else TRUE if value else FALSE
        case str():
            return Tree("text", (), value, TEXT)
        case int() | float() | Fraction() if value < 0:
            return node("minus", constant(-value))
        case int() | float() | Fraction() if value == inf or value == int(value):
            # A proof reads 1e23 as it is written, and not as the nearest float.
            return (
                INFINITY if value == inf else Tree("number", (), int(Fraction(str(value))), NUMBER)
            )
        case Fraction():
            return node("/", constant(value.numerator), constant(value.denominator))
        case float():
            return Tree("number", (), Decimal(repr(value)), NUMBER)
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


def least(number: Tree) -> float:
    """A bound that is evident, and so holds on every input."""
    base, step = offset(number)
    if base.head in ("number", "||", "1[]") or base == name("N"):
        return step
    if base.head == "+" or base.value is EXTREMES["max"]:
        return step + (sum if base.head == "+" else max)(map(least, base.parts))
    return step + getattr(base.value, "least", -inf)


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
    flat = (e for t in trees for e in (t.parts if t.value is EXTREMES[which] else [t]))
    parts = [each for each in dict.fromkeys(flat) if each != NEUTRAL[which]] or [NEUTRAL[which]]
    return call(EXTREMES[which], *parts) if parts[1:] else parts[0]


def relation(left: Tree, sign: str, right: Tree) -> Tree:
    return Tree("chain", (left, right), (sign,), TRUTH)


def negation(tree: Tree) -> Tree:
    if tree.head == "truth":
        return constant(not tree.value)
    if tree.head == "chain" and len(tree.value) == 1 and tree.value[0] in _DENIED:
        return relation(tree.parts[0], _DENIED[tree.value[0]], tree.parts[1])
    return tree.parts[0] if tree.head == "¬" else node("¬", tree, sort=TRUTH)


def connected(joiner: str, trees: Iterable[Tree]) -> Tree:
    """With `a < b ∧ b ≤ c` as `a < b ≤ c`."""
    neutral, parts = constant(joiner == "∧"), list[Tree]()
    for part in (each for tree in trees for each in operands(joiner, tree) if each != neutral):
        if joiner == "∧" and parts and _continues(parts[-1], part):
            last = parts.pop()
            parts.append(Tree("chain", last.parts + part.parts[1:], last.value + part.value, TRUTH))
        else:
            parts.append(part)
    return node(joiner, *parts, sort=TRUTH) if parts[1:] else parts[0] if parts else neutral


def _continues(first: Tree, second: Tree) -> bool:
    are_rising = first.head == second.head == "chain" and {*first.value, *second.value} <= {*"<≤⊆"}
    return are_rising and first.parts[-1] == second.parts[0]


def operands(head: str, tree: Tree) -> Sequence[Tree]:
    return tree.parts if tree.head == head else [tree]


def implication(premise: Tree, conclusion: Tree) -> Tree:
    if premise.head == "truth":
        return conclusion if premise.value else TRUE
    return node("⇒", premise, conclusion, sort=TRUTH)


def choice(condition: Tree, then: Tree, otherwise: Tree) -> Tree:
    if condition.head == "truth":
        return then if condition.value else otherwise
    sort = common([then.sort, otherwise.sort])
    if sort == TRUTH and "truth" in (then.head, otherwise.head):
        if otherwise.head != "truth":
            condition, then, otherwise = negation(condition), otherwise, then
        if otherwise == FALSE:
            return connected("∧", [condition, then])
        return negation(condition) if then == FALSE else implication(condition, then)
    return node("if", condition, then, otherwise, sort=sort)
