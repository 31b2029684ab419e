"""The names in a formula that is being written, and examples of the values that they stand for.

Python chooses between ≤ and ⊆, or a length and a size, by its values. So does a citation, by
trying what it has written so far on a few inputs.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial, reduce
from itertools import count, islice
from math import inf
from numbers import Real
from typing import Any

from roughcut_spec import Partition, Segment, Segmentation, Subset
from roughcut_spec.vocabulary import Row

from .evaluating import Evaluator, Set, World
from .parsing import KEYWORDS
from .trees import (
    CONDITIONS,
    ONE,
    TRUE,
    ZERO,
    NoNotationError,
    Tree,
    Word,
    added,
    call,
    connected,
    implication,
    name,
    node,
    offset,
    relation,
    substituted,
)

Value = Any
"""A tree, an `Each`, a tuple or dict of values, or something of Python's that has no notation."""
Pattern = str | tuple["Pattern", ...]

OMEGA = name("Ω")
BINDS = ""
"""A note that says nothing, and marks a clause that binds a name."""
REPEATS = "a count or a sum over a list takes each entry, even if some are equal"
_POOLS = {Segmentation: "ABCEG", Segment: "abcd", Subset: "XYZWV", Partition: "P"}
_ROLES: dict[Any, dict[str, str]] = {
    Segmentation: {
        "reference": "A",
        "prediction": "B",
        "spans": "B",
        "shifted": "B",
        "middle": "M",
        "finer": "F",
    },
    Segment: {"gold": "a", "guess": "b"},
    Subset: {"reference": "R", "prediction": "H", "attributes": "B", "few": "B", "more": "C"},
    None: {"reference": "R", "prediction": "H", "decided": "H", "system": "T", "links": "E"}
    | {
        "beta": "β",
        "weight": "λ",
        "bonuses": "w",
        "chosen": "L",
        "index": "i",
        "each": "x",
        "point": "z",
    },
}
_STANDARD = "reference", "prediction", "middle", "finer", "third", "target", "chosen"
LONGEST_NAME = 12
"""An author's name for a variable is kept, unless it is longer, or one of our standard ones."""


@dataclass(frozen=True)
class Each:
    """A collection that is written only where something ranges over it."""

    open: Callable[[Pattern], Value]  # Adds its clauses to the scope, and gives an entry.
    size: Tree | None = None
    at: Callable[[Tree], Value] | None = None
    cast: Any = iter  # As for a tree. `iter` is any iterator, and `range` any other sequence.


@dataclass
class Scope:
    """Of a statement, or of one definition in it."""

    worlds: list[tuple[Evaluator, World]]
    keeps_names: bool  # Whether the names in the code are an author's.
    taken: set[str] = field(default_factory=lambda: {*KEYWORDS, "N", "N′"})
    where: dict[str, Tree] = field(default_factory=dict)
    clauses: list[Tree] = field(default_factory=list)  # Those that are open.
    ranges: list[Tree] = field(default_factory=list)  # Those of them that bind names.
    held: set[str] = field(default_factory=set)  # Bound inside a value that may be used anywhere.
    ever_bound: set[str] = field(default_factory=set)

    def samples(self, tree: Tree) -> Iterator[tuple[Evaluator, Any]]:
        for evaluator, world in self.worlds:
            with suppress(Exception):  # The code may never come here with this input.
                for inner in islice(evaluator.worlds(self.ranges, world), 4):
                    with suppress(Exception):
                        if (value := evaluator.value(tree, inner)) is not None:
                            yield evaluator, value
                            break

    def sample(self, tree: Tree) -> Any:
        if tree.head in (*CONDITIONS, *"+−·/Σ^", "||", "⌊⌋", "1[]", "minus", "mod", "number"):
            return True if tree.head in CONDITIONS else 0
        return next(self.samples(tree), (None, None))[1]

    def kind(self, tree: Tree) -> Any:
        """The type of the Python value, such as `Segmentation`."""
        return kind_of(self.sample(tree))

    def sort(self, tree: Tree) -> Any:
        """What Python chooses an operator by. It is never guessed."""
        if tree.cast:
            return list if tree.cast is sorted else tree.cast
        if (sample := self.sample(tree)) is None:
            raise NoNotationError("a value of which there is no example")
        return sort_of(sample)

    def least(self, number: Tree) -> float:
        """A bound that is evident, and so holds on every input."""
        base, step = offset(number)
        if base.head in ("number", "||", "1[]") or base == name("N"):
            return step
        if base.head == "+" or base.value == "max":
            return step + (sum if base.head == "+" else max)(map(self.least, base.parts))
        starts = (c.parts[0] for c in self.ranges if c.value == ("≤", "<") and c.parts[1] == base)
        return step + max(map(self.least, starts), default=-inf)

    def entry_of(self, collection: Tree) -> Any:
        held = (each for _, each in self.samples(collection) if isinstance(each, tuple | frozenset))
        return next((entry for each in held for entry in each), None)

    def letter(self, wanted: str, sample: Any, *, is_bound: bool = False) -> Tree:
        """No variable gets the name of another that it could be taken for."""
        in_range = (clause.names for clause in self.ranges)
        used = self.taken.union(*(self.held, *in_range) if is_bound else [self.ever_bound])
        is_own = wanted.strip("_") == wanted and wanted.rpartition("_")[2] not in _STANDARD
        if self.keeps_names and is_own and len(wanted) <= LONGEST_NAME:
            pool: Sequence[str] = [Word(wanted)]
        else:
            pool = _letters_for(wanted, kind_of(sample))
        primed = (type(each)(each + "′" * primes) for primes in count() for each in pool)
        chosen = next(each for each in primed if each not in used)
        (self.ever_bound if is_bound else self.taken).add(chosen)
        return name(chosen)

    def let(self, chosen: str, tree: Tree) -> Tree:
        while chosen in self.taken | self.ever_bound:
            chosen = type(chosen)(chosen + "′")
        self.taken.add(chosen)
        self.where[chosen] = tree
        for evaluator, world in self.worlds:
            world[chosen] = evaluator.world(world, {chosen: tree})[chosen]
        return name(chosen).like(tree)

    def hold(self, value: Value) -> Value:
        if isinstance(value, Tree):
            self.held |= value.names.difference(*(clause.names for clause in self.ranges))
        return value

    @contextmanager
    def opened(self) -> Iterator[list[Tree]]:
        """Gives a list, which at the end holds the clauses that were added meanwhile."""
        clauses, ranges, made = len(self.clauses), len(self.ranges), list[Tree]()
        try:
            yield made
        finally:
            made += self.clauses[clauses:]
            del self.clauses[clauses:], self.ranges[ranges:]

    def ranging(self, clause: Tree) -> None:
        self.clauses.append(clause.noting(BINDS))
        self.ranges.append(clause)

    def over(self, collection: Tree, pattern: Pattern) -> Tree:
        chosen: list[Tree] = []

        def bound(wanted: Pattern, sample: Any) -> Tree:
            if isinstance(wanted, tuple) and isinstance(sample, tuple):
                return node("tuple", *map(bound, wanted, sample))
            self.held |= (siblings := {each.value for each in chosen} - self.held)
            chosen.append(
                self.letter(wanted if isinstance(wanted, str) else "x", sample, is_bound=True)
            )
            self.held -= siblings
            return replace(chosen[-1], is_partial=collection.is_partial)

        self.hold(collection)
        entry = bound(pattern, self.entry_of(collection))
        self.ranging(relation(entry, "∈", collection))
        return entry

    def interval(self, start: Tree, stop: Tree) -> Each:
        def open(pattern: Pattern) -> Tree:
            if (start, stop) == (ZERO, node("||", OMEGA)):
                return self.over(OMEGA, pattern if self.keeps_names else "x")
            index = self.letter(pattern if isinstance(pattern, str) else "i", 0, is_bound=True)
            self.ranging(Tree("chain", (start, index, stop), ("≤", "<")))
            return index

        return Each(open, added(stop, start, "−"), lambda index: added(index, start), range)

    def indexed(self, size: Tree, at: Callable[[Tree], Value], variable: str = "i") -> Each:
        return Each(lambda _: at(self.interval(ZERO, size).open(variable)), size, at)

    def ranged(self, head: str, body: Tree, clauses: Sequence[Tree]) -> Tree:
        """A binder, in its shortest form."""
        if head == "Σ" and body.head == "1[]":
            body, clauses = ONE, [*clauses, body.parts[0]]
        if head == "Σ" and body.head == "if" and body.parts[2] == ZERO:
            return self.ranged(head, body.parts[1], [*clauses, body.parts[0]])
        body, first, *rest = self._unprimed(body, *self._tidied(clauses))
        is_single = not any(BINDS in each.notes for each in rest)
        repeats = first.value == ("∈",) and not self.is_distinct(first.parts[1])
        if (head, body) == ("Σ", ONE) and is_single:
            member = _as_member(first)
            if not rest:
                return node("||", member.parts[1]).noting(*[REPEATS] * repeats)
            if not repeats:
                return node("||", node("collect", member.parts[0], member, connected("∧", rest)))
            body, rest = node("1[]", connected("∧", rest)), []
        if head not in ("Σ", "min", "max"):
            first, *rest = map(_as_member, [first, *rest])
        if head == "collect" and not (rest or repeats) and first.parts[0] == body:
            return first.parts[1]
        if (head, body) == ("∃", TRUE) and not rest:
            return relation(node("||", first.parts[1]), ">", ZERO)
        if head in "∀∃":
            return reduce(partial(_quantified, head), [*reversed(rest), first], body)
        members = (e.parts[len(e.value) - 1] for e in rest if e.value in (("∈",), ("≤", "<")))
        if {e.value for e in members if e.head == "name"} - bound_by([first, *rest]):
            raise NoNotationError("a condition that would seem to bind a name")
        return node(head, body, first, *rest).noting(*[REPEATS] * (head == "Σ" and repeats))

    def _tidied(self, clauses: Sequence[Tree]) -> list[Tree]:
        """Of all the numbers that a subset could hold, those in the subset are the subset."""
        kept: list[Tree] = []
        for clause in (each for each in clauses if each != TRUE):
            last = kept[-1] if kept and BINDS in kept[-1].notes else TRUE
            if clause.value == ("∈",) and BINDS not in clause.notes:
                entry, subset = clause.parts
                is_subset = not subset.cast or self.kind(subset) is Subset
                is_range = last.parts == (ZERO, entry, call("Range", subset))
                if is_range or (is_subset and last.parts == (entry, OMEGA)):
                    kept[-1] = clause.noting(BINDS)
                    continue
            kept.append(clause)
        return kept

    def _unprimed(self, *trees: Tree) -> list[Tree]:
        """A prime was a precaution, and goes if it turns out to tell nothing apart."""
        outer = self.taken.union(*(each.names for each in self.ranges))
        used = outer.union(*(each.names for each in trees))
        plain = {type(n)(n.rstrip("′")): n for n in sorted(bound_by(trees[1:]))}
        self.ever_bound |= plain.keys()
        renamed = {primed: name(each) for each, primed in plain.items() if each not in used}
        return [substituted(each, renamed) for each in trees]

    def is_distinct(self, collection: Tree) -> bool:
        owner = collection.parts[0] if collection.value == "Adj" else collection
        return collection.head == "segments" or isinstance(self.sample(owner), Set)


def bound_by(clauses: Sequence[Tree]) -> set[str]:
    return {n for c in clauses if BINDS in c.notes for n in c.parts[c.value != ("∈",)].names}


def _quantified(head: str, body: Tree, clause: Tree) -> Tree:
    """A condition goes into the body, since `x ∈ A` before the colon would seem to bind x anew."""
    if BINDS not in clause.notes:
        return implication(clause, body) if head == "∀" else connected("∧", [clause, body])
    inner, *clauses = body.parts if body.head == head else [body]
    return node(head, inner, clause, *clauses)


def _as_member(clause: Tree) -> Tree:
    """`0 ≤ i < n` suits a sum, and `i ∈ {0, …, n − 1}` a quantifier."""
    if clause.value != ("≤", "<") or BINDS not in clause.notes:
        return clause
    start, index, stop = clause.parts
    return relation(index, "∈", node("range", start, added(stop, ONE, "−"))).noting(BINDS)


def kind_of(sample: Any) -> Any:
    origin = getattr(sample, "origin", None)
    return type(sample if origin is None else origin)


def sort_of(sample: Any) -> Any:
    if isinstance(sample, Real) and not isinstance(sample, bool):
        return Real
    kind = kind_of(sample)
    return set if issubclass(kind, frozenset) else list if issubclass(kind, Row) else kind


def _letters_for(wanted: str, kind: Any) -> Sequence[str]:
    role = wanted.rpartition("_")[2]  # The letter of `other_reference` is A′.
    usual = _ROLES.get(kind, _ROLES[None]).get(role) or _POOLS.get(kind)
    initial = role[:1] if role[:1].isascii() and role[:1].isalpha() and role[0] != "o" else ""
    return usual or initial + "xyuvij" * (role == wanted or not initial)
