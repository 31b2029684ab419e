"""The rounds of the search: the cheapest facts first, and those nearest to the goal."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, permutations

from roughcut_spec.vocabulary import all_of, implies

from ...kernel.formulas import BOOL, Node, make
from ...kernel.smtlib import is_nonlinear
from ...kernel.solver import GaveUpError
from ...kernel.terms import lift, term
from ..facts import Fact, StepError, step
from ..patterns import sides, subterms, with_parts
from ..values import Parts, parts_of
from ..words import everywhere
from . import algebra, products, quantifiers
from .algebra import Detail
from .induction import of_sum
from .models import Model
from .premises import (
    Chooser,
    Library,
    Reordering,
    Restated,
    Summation,
    UnprovedPremiseError,
    words_in,
)
from .search import Attempt, Contradiction, Search, Suggestion
from .sums import LARGE, Sums
from .trials import POSITIONS, Trials


@dataclass(frozen=True)
class Effort:
    reach: int  # How many steps from the goal a new term may be.
    oldest_sum: int  # And a sum on which to try induction.
    details: tuple[Detail, ...]
    guesses: bool = True  # Whether words are also read at points that no term calls for.


EFFORTS = (
    Effort(1, -1, (Detail.STATED,)),
    Effort(2, -1, (Detail.STATED,)),
    Effort(2, 1, (Detail.STATED, Detail.SIGNS)),
    Effort(3, 2, (Detail.STATED, Detail.SIGNS)),
    Effort(4, 3, tuple(Detail)),
    Effort(6, 4, tuple(Detail)),
)
PLAIN, PLAIN_WORK = Effort(4, -1, (), guesses=False), 15_000
POINTWISE = Effort(6, -1, ())
WORK = 120_000
"""How many terms the search for one goal may look at, over all its rounds."""
SLACK = 2
"""How much further out a fact may lie if the model breaks it."""
MOST_AT_ONCE = 40


def prove(
    owner: str,
    why: str,
    goal: Node,
    given: Sequence[Fact],
    library: Library,
    unknowns: Sequence[object],
) -> Fact:
    """Show the goal from the facts given and whatever else it takes, or raise StepError."""
    at_hand = [*map(parts_of, unknowns)]
    direct = _Task(owner, why, goal, given, library, at_hand, Trials(goal, unknowns))
    reason = "the automatic prover found no proof"
    try:
        if fact := _by_definitions(direct):
            return fact
        # Facts that are given speak of the sums as they are.
        parts, ways = _parts_of(goal), [] if given else library.restate(goal, at_hand)
        glance = WORK // 6 if parts or ways else 0  # Most goals need neither.
        with suppress(GaveUpError):
            if glance and (fact := direct.shown(glance, EFFORTS[:3])):
                return fact
        with suppress(StepError):
            if facts := [prove(owner, why, each, given, library, unknowns) for each in parts]:
                return step(owner, why, goal, facts)
        for changes in ways:
            with suppress(GaveUpError):
                if fact := _restated(direct, changes):
                    return fact
        if fact := direct.shown(WORK - glance, EFFORTS[2 if glance else 0 :]):
            return fact
    except UnprovedPremiseError as unproved:
        return prove(owner, why, goal, given, library.without(unproved.name), unknowns)
    except GaveUpError as limit:
        reason += f" before {limit}"
    raise StepError(owner, why, reason, goal, list(direct.prover.search.known))


def _parts_of(goal: Node) -> list[Node]:
    """An "if and only if" is easier one way at a time."""
    assumptions, conclusion = sides(goal)
    if conclusion.operator != "=" or conclusion.arguments[0].sort != BOOL:
        return []
    ways = permutations(conclusion.arguments)
    return [_implication([*assumptions, one], other) for one, other in ways]


def _implication(assumptions: Sequence[Node], conclusion: Node) -> Node:
    return lift(implies(all_of(*map(term, assumptions)), term(conclusion)))


@dataclass
class _Task:
    owner: str
    why: str
    goal: Node
    given: Sequence[Fact]
    library: Library
    at_hand: Sequence[Parts]
    trials: Trials

    def __post_init__(self) -> None:
        assumptions, conclusion = sides(self.goal)
        self.hypotheses = [*assumptions, make("not", conclusion)]
        chooser = Chooser(self.library, self.at_hand, self.goal)
        self.prover = _Prover(Attempt(self.owner, self.trials), chooser, self.given)

    def shown(self, work: int, efforts: Sequence[Effort]) -> Fact | None:
        """A second call goes on from the facts of the first."""
        self.prover.search.attempt.work_left = work
        for effort in efforts:
            outcome = self.prover.refute(
                self.hypotheses, self.library.watched_in(self.goal), effort
            )
            if isinstance(outcome, Contradiction):
                return step(self.owner, self.why, self.goal, outcome.facts())
        return None


def _restated(task: _Task, changes: Sequence[Restated]) -> Fact | None:
    """Show the goal with other sums in place of its own, and only then that they are equal."""

    def other(assumed: Sequence[Node], conclusion: Node, given: Iterable[Fact] = ()) -> _Task:
        goal = _implication(assumed, conclusion)
        return replace(task, goal=goal, given=[*given], library=task.library.pointwise)

    assumptions, conclusion = sides(task.goal)
    parts, counts = [conclusion, *assumptions], []
    for each in changes:
        if each.old.operator == "fold":
            parts = [with_parts(part, {each.old: each.new}) for part in parts]
        else:
            counts.append(make("=", each.old, each.new))
    facts = [other([*parts[1:], *counts], parts[0]).shown(WORK // 2, EFFORTS)]
    for each in changes:
        if facts[-1]:
            equal = other(assumptions, make("=", each.old, each.new), each.lemmas())
            facts.append(equal.shown(WORK // 3, [POINTWISE]))
    return facts[-1] and step(task.owner, task.why, task.goal, [*filter(None, facts)])


def _by_definitions(task: _Task) -> Fact | None:
    """Minima of minima take long chains of entries, which lemmas and guesses would crowd out."""
    minima = (each for each in subterms(task.goal) if each.operator == "minimum")
    if any(inner.loose and inner.operator == "minimum" for e in minima for inner in words_in(e)):
        plain = replace(task, library=Library(sealed=task.library.sealed), at_hand=[])
        with suppress(GaveUpError):
            return plain.shown(PLAIN_WORK, [PLAIN])
    return None


class _Prover:
    """At `depth` 0 it works on the goal; one deeper, on single terms of the sums in that."""

    def __init__(
        self, attempt: Attempt, chooser: Chooser, given: Sequence[Fact], depth: int = 0
    ) -> None:
        self.chooser, self.given, self.depth = chooser, given, depth
        self.effort = EFFORTS[0]
        self.search = Search(attempt, quantifiers.unfolded)
        self.sums = Sums(self.search, POSITIONS[depth], self._refute_of_a_term)
        self._reorderings: dict[Node, tuple[Reordering, ...]] = {}  # Those that led to each sum.
        for fact in given:
            self.search.add(Suggestion.of(fact))

    def refute(
        self, hypotheses: Sequence[Node], watched: Sequence[Node], effort: Effort
    ) -> Contradiction | Model:
        """A contradiction, or else values that no fact within reach rules out."""
        if effort.reach > self.effort.reach:
            self.sums.examples.clear()  # A longer reach may rule them out.
        self.effort = effort
        while model := self.search.model(hypotheses, watched):
            new = next(filter(None, map(self._new, self._sources(model))), None)
            if new is None:
                return model
            for suggestion in new:
                self.search.add(suggestion)
        return self.search.contradiction(hypotheses)

    def _sources(self, model: Model) -> Iterator[Iterable[Suggestion]]:
        search, reach = self.search, self.effort.reach
        premises = list(
            self.chooser.suggestions(search, model, reach - 2 * self.depth, reach + SLACK)
        )
        readings = quantifiers.instances(
            search,
            model,
            reach + SLACK,
            self.chooser.library.is_sealed,
            guesses=self.effort.guesses,
        )
        yield products.broken(model)
        yield self._most_telling(model, chain(premises, readings))
        oldest_sum = [self.effort.oldest_sum, 0, -1][self.depth]  # Sums in sums, but no deeper.
        yield self.sums.broken(model, oldest_sum)
        if any(map(is_nonlinear, model.terms)):
            # Algebra may move the values, and must then respect what they happen to meet.
            yield (each for each in premises if each.age <= 1 and model.predict(each.formula))
            for detail in self.effort.details:
                review = algebra.review(search.attempt, model, detail)
                yield review.lemmas
                if review.values:
                    model.corrections = review.values
                    yield self.sums.broken(model, oldest_sum)
        yield self._reordered(model, oldest_sum)
        yield self.sums.tight(model, oldest_sum)
        # Last, since no multiple of a positive ratio need reach 1, and each would be tried.
        yield self.sums.broken(model, oldest_sum, LARGE)

    def _reordered(self, model: Model, oldest: int) -> Iterator[Suggestion]:
        """A sum that comes of this is as near to the goal, and may be reordered once more."""
        position, at_hand = self.sums.position, self.chooser.at_hand
        loops = [
            t for t in model.terms if t.operator == "fold" and self.search.age(t) <= min(oldest, 0)
        ]
        sums = [series for loop in loops if (series := of_sum(loop, position))]
        ratios = {(*map(model.value, t.arguments),) for t in model.terms if t.operator == "/"}
        for loop in loops:
            series, used = of_sum(loop, position), self._reorderings.setdefault(loop, ())
            if series is None or len(used) > 1:
                continue
            is_averaged = (model.value(loop), model.value(series.size)) in ratios and any(
                t.operator == "minimum" and t.arguments[0] is series.size and not self.search.age(t)
                for t in model.terms
            )
            summation = Summation(
                series.size, series.term, position, sums, at_hand, self.depth > 0, is_averaged
            )
            for way in self.chooser.library.reorderings:
                for fact in () if way in used else way(summation):
                    for made in everywhere([fact.theorem.formula], "fold"):
                        self._reorderings.setdefault(made, (*used, way))
                    yield Suggestion.of(fact, 0, (loop,))

    def _new(self, suggestions: Iterable[Suggestion]) -> list[Suggestion]:
        return [each for each in suggestions if each.formula not in self.search.known]

    def _most_telling(self, model: Model, suggestions: Iterable[Suggestion]) -> list[Suggestion]:
        """Those that the model breaks; failing that, the nearest of those that it leaves open."""
        broken, untested = [], []
        for each in self._new(suggestions):
            if each.age <= self.effort.reach + SLACK:
                holds = model.predict(each.formula)
                if holds is False:
                    broken.append(each)
                elif holds is None and each.age <= self.effort.reach:
                    untested.append(each)
        nearest = min((each.age for each in untested), default=0)
        chosen = broken or [each for each in untested if each.age == nearest]
        return sorted(chosen, key=lambda each: each.age)[:MOST_AT_ONCE]

    @cached_property
    def _of_terms(self) -> "_Prover":
        return _Prover(self.search.attempt, self.chooser, self.given, self.depth + 1)

    def _refute_of_a_term(
        self, hypotheses: Sequence[Node], watched: Sequence[Node]
    ) -> Contradiction | Model:
        return self._of_terms.refute(hypotheses, watched, self.effort)
