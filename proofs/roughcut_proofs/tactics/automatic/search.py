"""A growing stock of facts, and the question whether some hypotheses contradict it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

import z3

from ...kernel.formulas import Node
from ...kernel.solver import GaveUpError
from ..facts import Fact, reading
from ..patterns import is_operation, subterms
from .bounds import bounded
from .models import Model
from .solving import Translation, is_satisfiable, needed, new_solver, resources_used
from .trials import Trials


@dataclass(frozen=True, eq=False)
class Suggestion:
    """A formula that can be proved. Most are never needed, so the proof waits until then."""

    formula: Node
    prove: Callable[[], Fact]
    age: int = 0  # How many steps from the goal its new terms are.
    about: tuple[Node, ...] | None = ()  # Its terms matter while these do; with None, never.

    @staticmethod
    def of(fact: Fact, age: int = 0, about: tuple[Node, ...] = ()) -> "Suggestion":
        return Suggestion(fact.theorem.formula, lambda: fact, age, about)


def definition_at(word: Node, point: Node, age: int, *about: Node) -> Suggestion:
    return Suggestion.of(reading(word, point), age, (word, *about))


@dataclass(frozen=True)
class Contradiction:
    hypotheses: list[Node]
    suggestions: list[Suggestion]

    def facts(self) -> list[Fact]:
        return [suggestion.prove() for suggestion in self.suggestions]


@dataclass
class Attempt:
    """What the searches for one goal share."""

    owner: str
    trials: Trials
    work_left: int = 0
    translation: Translation = field(default_factory=lambda: Translation(z3.Context()))

    def spend(self, work: int) -> None:
        self.work_left -= work
        if self.work_left < 0:
            raise GaveUpError("the search reached its limit of work")


class Search:
    def __init__(self, attempt: Attempt, unfold: "Callable[[Search, Node], Iterable[Suggestion]]"):
        """`unfold` gives what is to be known of a term as soon as it appears."""
        self.attempt, self._unfold = attempt, unfold
        self.known: dict[Node, Suggestion] = {}
        self.bounds: set[tuple[Node, int]] = set()  # Each minimum, with a side that it has one on.
        self._ages: dict[Node, int] = {}
        self._solver = new_solver(attempt.translation.context)

    def age(self, node: Node) -> int:
        return self._ages.get(node, 0)

    def add(self, suggestion: Suggestion) -> None:
        if suggestion.formula not in self.known:
            self.known[suggestion.formula] = suggestion
            self._solver.add(self.attempt.translation(suggestion.formula))
            if suggestion.about is not None:
                self._meet(suggestion.formula, suggestion.age, suggestion.about[:1])

    def _meet(self, formula: Node, age: int, subject: Sequence[Node] = ()) -> None:
        self.bounds.update(each for each in bounded(formula) if each[0] not in subject)
        if formula in self._ages:
            return
        new = [node for node in subterms(formula) if node not in self._ages]
        for node in new:
            is_old = is_operation(node) or not node.arguments
            self._ages[node] = max(map(self.age, node.arguments), default=0) if is_old else age
        for node in new:
            for suggestion in self._unfold(self, node):
                self.add(suggestion)

    def allows(self, hypotheses: Sequence[Node]) -> bool:
        before = resources_used(self._solver)
        answer = is_satisfiable(self._solver, map(self.attempt.translation, hypotheses))
        used = resources_used(self._solver) - before
        self.attempt.spend(30 + len(self.known) // 4 + used // 600)
        return answer

    def model(self, hypotheses: Sequence[Node], watched: Sequence[Node] = ()) -> Model | None:
        """Values that meet the hypotheses and the facts. The `watched` terms always matter."""
        for root in [*watched, *hypotheses]:
            self._meet(root, 0)
        if not self.allows(hypotheses):
            return None
        model = Model(self._solver.model(), self.attempt.translation)
        for root in [*hypotheses, *watched]:
            model.explain(root, self.age)
        waiting = [each for each in self.known.values() if each.about is not None]
        while True:
            idle = []
            for each in waiting:
                if all(term in model.terms for term in each.about or ()):
                    model.explain(each.formula, self.age)
                else:
                    idle.append(each)
            if len(idle) == len(waiting):
                break
            waiting = idle
        self.attempt.spend(len(model.terms) + len(model.comparisons))
        return model

    def contradiction(self, hypotheses: Sequence[Node]) -> Contradiction:
        """What is needed of them and of the facts, once `model` has found no values."""
        oldest_last = sorted(self.known, key=lambda formula: -self.known[formula].age)
        kept = needed(self.attempt.translation, list(dict.fromkeys([*hypotheses, *oldest_last])))
        used = [formula for formula in kept if formula not in hypotheses]
        return Contradiction([f for f in kept if f in hypotheses], [self.known[f] for f in used])
