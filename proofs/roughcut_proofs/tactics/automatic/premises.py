"""Lemmas and proved claims, chosen by the terms that they share with the goal."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import islice, product
from typing import Any

from ...kernel.formulas import ARROW, BOOL, Node, postorder, substitute, variables
from ...kernel.smtlib import is_nonlinear
from ...kernel.terms import lift
from ...kernel.theorems import NotProvedError
from ..facts import Fact
from ..patterns import WORDS, Bindings, match, quantities, subterms
from ..values import Parts
from .induction import Series
from .models import Model
from .search import Attempt, Search, Suggestion

MOST_INSTANCES = 2000
"""Of one premise, in one round."""


class UnprovedPremiseError(NotProvedError):
    """A claim that was to be used has no proof after all."""

    def __init__(self, name: str) -> None:
        super().__init__(f"where it uses {name}, which is not proved")
        self.name = name


@dataclass(frozen=True, eq=False)
class Instance:
    statement: Node
    fact: Callable[[], Fact]
    bindings: Bindings
    terms: tuple[Node, ...] = ()  # Those that it would bring into the search, if not there yet.
    is_degenerate: bool = False  # Whether two of its parameters have one value.

    @cached_property
    def formula(self) -> Node:
        return substitute(self.statement, self.bindings)

    def prove(self) -> Fact:
        return self.fact().instance(self.bindings)


class Hint:
    """A lemma on unknowns, to be taken wherever all the terms that it is `about` appear.

    Those terms must mention each of its unknowns. The lemma is not proved until they appear.
    One that brings in many terms is given a greater `age`, and so is taken later in the search.
    """

    needs_all = True

    def __init__(self, fact: Callable[[], Fact], *, about: Sequence[object], age: int = 1) -> None:
        self._fact, self.age = cache(fact), age
        terms = (term for each in about for term in quantities(lift(each)) if term.arguments)
        self.terms = tuple(dict.fromkeys(terms))

    def instances(self, bindings: Bindings, _: Sequence[Parts]) -> Iterator[Instance]:
        yield Instance(self._fact().theorem.formula, self._fact, bindings)


@dataclass(frozen=True, eq=False)
class Law:
    """One conclusion of a claim, to be taken wherever some of its terms appear."""

    name: str
    formula: Node
    terms: tuple[Node, ...]
    parameters: Sequence[Parts]
    sizes: Mapping[Node, Node]  # Each size, in terms of a parameter that has it.
    fact: Callable[[], Fact]

    @cached_property
    def needs_all(self) -> bool:
        """Any count is the size of some set, so sharing one says nothing for a law on sets."""
        return any(name.sort.endswith(ARROW + BOOL) for name in variables(self.formula))

    def instances(self, bindings: Bindings, at_hand: Sequence[Parts]) -> Iterator[Instance]:
        """Each parameter that the shared terms leave open takes each of the goal's in turn."""
        spoken_of = frozenset().union(*map(variables, self.terms))
        spoken = [each for each in self.parameters if spoken_of.issuperset(each.variables)]
        choices = []
        for parameter in self.parameters:
            if left_open := [name for name in parameter.variables if name not in bindings]:
                alike = [parameter.bound_to(v) for v in at_hand if v.kind == parameter.kind]
                choices.append(alike[:1] if spoken_of.isdisjoint(left_open) else alike)
        for chosen in product(*choices):
            full = {name: value for each in (*chosen, bindings) for name, value in each.items()}
            full = {name: substitute(size, full) for name, size in self.sizes.items()} | full
            terms = dict.fromkeys(_instance(term, full) for term in (*self.terms, *self._products))
            values = [tuple(full[name] for name in each.variables) for each in spoken]
            is_degenerate = len(set(values)) < len(values)
            yield Instance(self.formula, self.fact, full, tuple(terms), is_degenerate)

    @cached_property
    def _products(self) -> list[Node]:
        return [term for term in subterms(self.formula) if is_nonlinear(term)]


def _instance(term: Node, bindings: Bindings) -> Node:
    used = variables(term)
    return _substituted(term, frozenset(pair for pair in bindings.items() if pair[0] in used))


@cache
def _substituted(term: Node, bindings: frozenset[tuple[Node, Node]]) -> Node:
    return substitute(term, dict(bindings))


@dataclass(frozen=True)
class Summation:
    """A sum in the search, with what surrounds it."""

    size: Node
    term: Node  # At `position`.
    position: Node
    others: Sequence[Series]  # All the sums.
    at_hand: Sequence[Parts]
    is_inner: bool
    is_averaged: bool  # Whether its mean stands beside a minimum or a maximum of as many terms.


Reordering = Callable[[Summation], Iterator[Fact]]
"""Gives other ways to add up a sum, where they are likely to help."""


@dataclass(frozen=True)
class Restated:
    """A term of the goal, a sum that should equal it, and the lemmas from which that follows."""

    old: Node
    new: Node
    lemmas: Callable[[], Iterable[Fact]]


@dataclass(frozen=True)
class Library:
    """What a proof may draw on."""

    premises: Sequence[Hint | Law] = ()
    sealed: Sequence[Node] = ()  # Words of which the premises say all that there is to say.
    watched: Sequence[Node] = ()  # Words that call for a premise, whatever part they play.
    reorderings: Sequence[Reordering] = ()
    restate: Callable[[Node, Sequence[Parts]], Sequence[Sequence[Restated]]] = lambda *_: ()
    # Lemmas that no pattern could call for, each with its age.
    on_word: Callable[[Node, Parts], Iterable[tuple[Fact, int]]] = lambda *_: ()
    # Each takes a proof on segmentations. They give a prover for its goals, and its invariants.
    by_positions: Callable[..., Callable[[bool], Fact]] | None = None
    along_cuts: Callable[..., Any] | None = None

    def without(self, name: str) -> "Library":
        kept = [each for each in self.premises if isinstance(each, Hint) or each.name != name]
        return replace(self, premises=kept)

    @cached_property
    def pointwise(self) -> "Library":
        """Without what it says of sums."""
        hints = (each for each in self.premises if isinstance(each, Hint))
        kept = [each for each in hints if all(term.operator != "fold" for term in each.terms)]
        return Library(kept, self.sealed, self.watched, on_word=self.on_word)

    def is_sealed(self, word: Node) -> bool:
        return any(match(pattern, word) is not None for pattern in self.sealed)

    def watched_in(self, goal: Node) -> list[Node]:
        words = (each for each in subterms(goal) if each.operator in WORDS)
        return [w for w in words if any(match(pattern, w) is not None for pattern in self.watched)]

    @cached_property
    def patterns(self) -> dict[str, list[Node]]:
        found: dict[str, list[Node]] = {}
        for term in dict.fromkeys(term for premise in self.premises for term in premise.terms):
            found.setdefault(term.operator, []).append(term)
        return found


_Matches = dict[Node, list[tuple[Node, Bindings]]]


@dataclass
class Chooser:
    """Takes the library's premises at the terms of one goal."""

    library: Library
    at_hand: Sequence[Parts]
    goal: Node
    _matches: dict[Node, list[tuple[Node, Bindings]]] = field(default_factory=dict)
    _instances: dict[object, list[Instance]] = field(default_factory=dict)

    @cached_property
    def words(self) -> frozenset[Node]:
        """The goal's inner words. Another sum or condition on one of them is close to the goal."""
        return frozenset(word for word in words_in(self.goal) if word.loose)

    def suggestions(
        self, search: Search, model: Model, reach: int, oldest: int
    ) -> Iterator[Suggestion]:
        matches: _Matches = {}
        for term in sorted(model.terms, key=search.age):
            if search.age(term) <= oldest:
                for pattern, bindings in self._patterns_of(term):
                    matches.setdefault(pattern, []).append((term, bindings))
        for word in (each for each in model.terms if each.operator in WORDS):
            for value in self.at_hand if search.age(word) < reach else ():
                for fact, age in self.library.on_word(word, value):
                    yield Suggestion.of(fact, search.age(word) + age, (word,))
        for premise in self.library.premises:
            for shared, instance in self._taken(premise, matches, search.attempt, reach):
                there = [term for term in instance.terms if term in model.terms]
                age = max(map(search.age, [*shared, *there]))
                if isinstance(premise, Hint):
                    age += premise.age
                else:
                    age += self._distance(instance, there, matches)
                if age <= (oldest if len(there) == len(instance.terms) else reach):
                    yield Suggestion(instance.formula, instance.prove, age, shared)

    def _taken(
        self, premise: Hint | Law, matches: _Matches, attempt: Attempt, reach: int
    ) -> Iterator[tuple[tuple[Node, ...], Instance]]:
        """Each instance, with the terms that call for it."""
        is_due = not isinstance(premise, Hint) or premise.age <= max(reach, 1)
        enough = all if premise.needs_all else any
        if not (is_due and enough(pattern in matches for pattern in premise.terms)):
            return
        joins = _joins(premise.terms, matches, {}, (), needs_all=premise.needs_all)
        for count, (shared, bindings) in enumerate(islice(joins, MOST_INSTANCES)):
            attempt.spend(count % 4 == 0)
            key = premise, frozenset(bindings.items())
            if key not in self._instances:
                made = []
                for instance in premise.instances(bindings, self.at_hand):
                    attempt.spend(3 + sum(map(_weight, instance.terms)) // 20)
                    made.append(instance)
                self._instances[key] = made
            yield from ((shared, instance) for instance in self._instances[key])

    def _distance(self, instance: Instance, there: list[Node], matches: _Matches) -> int:
        """How far an instance leads from the terms at hand."""
        missing = [term for term in instance.terms if term not in there]
        if not missing:
            return 0
        shared = sum(_weight(term) for term in there if not is_nonlinear(term))

        def distance(term: Node) -> int:
            inner = words_in(term) - {term}
            if term.operator == "fold" and inner and inner <= self.words:
                return 0
            is_familiar = any(pattern in matches for pattern, _ in self._patterns_of(term))
            return 1 if is_nonlinear(term) or is_familiar or 3 * _weight(term) < 2 * shared else 3

        return 1 + sum(map(distance, missing)) + 2 * instance.is_degenerate

    def _patterns_of(self, term: Node) -> list[tuple[Node, Bindings]]:
        if term not in self._matches:
            tried = ((p, match(p, term)) for p in self.library.patterns.get(term.operator, ()))
            self._matches[term] = [(p, bindings) for p, bindings in tried if bindings is not None]
        return self._matches[term]


def _joins(
    patterns: Sequence[Node],
    matches: _Matches,
    bindings: Bindings,
    shared: tuple[Node, ...],
    *,
    needs_all: bool,
) -> Iterator[tuple[tuple[Node, ...], Bindings]]:
    """Each way to give the patterns terms that agree on the variables."""
    if not patterns:
        if shared:
            yield shared, bindings
        return
    for term, more in matches.get(patterns[0], ()):
        if all(bindings.get(name, value) is value for name, value in more.items()):
            joined = {**bindings, **more}
            yield from _joins(patterns[1:], matches, joined, (*shared, term), needs_all=needs_all)
            if len(joined) == len(bindings):
                return
    if not needs_all:
        yield from _joins(patterns[1:], matches, bindings, shared, needs_all=False)


@cache
def _weight(node: Node) -> int:
    """How much a term says: the number of different formulas in it."""
    return sum(1 for _ in postorder([node], lambda each: each.arguments))


@cache
def words_in(node: Node) -> frozenset[Node]:
    inside = frozenset().union(*map(words_in, node.arguments))
    return inside | {node} if node.operator in WORDS else inside
