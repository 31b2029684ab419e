"""The language in which proofs are written. It only calls the kernel, so it need not be trusted.

The solver sees no quantifier. A step names the facts that it rests on, and the points `at` which
to read each `for_all`, `exists` and `minimum`, as a proof on paper says "take i = j + 1".
"""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, wraps
from typing import Concatenate, ParamSpec

from roughcut_spec.vocabulary import all_of, implies

from ..kernel import theorems
from ..kernel.formulas import Node, substitute, variables
from ..kernel.terms import lift, term
from .automatic.premises import Library
from .automatic.prover import prove
from .facts import STEPS, Fact, Facts, Lemma, definition, flattened, reading, step
from .parameters import Parameter
from .patterns import with_parts
from .values import bindings_of
from .words import everywhere, outermost, up_to

__all__ = ["LEMMAS", "STEPS", "Fact", "Facts", "Lemma", "Proof", "definition", "lemma"]

Arguments = ParamSpec("Arguments")

LEMMAS: list[Callable[..., Fact]] = []
"""Every lemma ever declared, for the index and for advice on a step that fails."""


def _definitions(formulas: list[Node], points: Sequence[int]) -> list[Fact]:
    """Read each word of the formulas at the points, and then each word which that uncovers."""
    found: dict[Fact, None] = {}
    read: set[Node] = set()
    while formulas:
        words = [w for w in everywhere(formulas, "first", "minimum", "digit") if w not in read]
        read.update(words)
        new = [reading(word, point) for word in words for point in _points_for(word, points)]
        found.update(dict.fromkeys(new))
        formulas = [fact.theorem.formula for fact in new]
    return list(found)


def _points_for(word: Node, points: Sequence[int]) -> list[Node]:
    # At the word itself, the schema of `first` says only what holds at every point.
    always = word if word.operator == "first" else lift(0)
    over_sequences = word.arguments[0].operator == "power"
    return [always] if over_sequences or word.operator == "digit" else [always, *map(lift, points)]


@dataclass
class Proof:
    """Steps under shared assumptions. Each step proves "the assumptions imply the goal"."""

    name: str
    assumptions: list[bool] = field(default_factory=list)
    # What `automatically` may draw on, and the values at which it may take that.
    library: Callable[[], Library] = field(default=Library, kw_only=True)
    unknowns: Sequence[object] = field(default=(), kw_only=True)

    def assume(self, *conditions: bool) -> None:
        self.assumptions += conditions

    def supposing(self, *conditions: bool) -> "Proof":
        """A part of the proof with further assumptions."""
        assumptions = [*self.assumptions, *conditions]
        return Proof(self.name, assumptions, library=self.library, unknowns=self.unknowns)

    def statement(self, goal: bool) -> Node:
        return lift(implies(all_of(*self.assumptions), goal))

    def show(self, why: str, goal: bool, *facts: Facts, at: Sequence[int] = ()) -> Fact:
        """A step in logic and linear arithmetic."""
        return self._solve(why, self.statement(goal), facts, at)

    def automatically(self, why: str, goal: bool, *facts: Facts) -> Fact:
        """A step for which the automatic prover finds the points, and any further facts."""
        return self._search(why, self.statement(goal), facts, ())

    def calculate(self, why: str, goal: bool, *facts: Facts) -> Fact:
        """A step that multiplies or divides unknowns. Keep these to plain fractions."""
        return self._solve(why, self.statement(goal), facts, (), nonlinear=True)

    def induct(
        self,
        why: str,
        goal: bool,
        *facts: Facts,
        on: int,
        start: int = 0,
        at: Sequence[int] = (),
        automatically: bool = False,
    ) -> Fact:
        """Show the goal for all `on >= start`. Sums that end at `on` are unfolded by one term."""
        statement, counter, origin = self.statement(goal), lift(on), lift(start)
        base_goal, step_goal = theorems.induction_goals(statement, counter, origin)
        given = list(flattened(facts))
        growing = [
            loop
            for loop in everywhere([statement], "fold")
            if counter in variables(loop.arguments[0])
        ]
        unfolded = [definition(term(loop), term(loop.arguments[0])) for loop in growing]
        empty = [definition(term(loop), -1) for loop in everywhere([base_goal], "fold")]
        at_start = [Fact(theorems.by_instantiation(f.theorem, {counter: origin})) for f in given]
        points = [term(substitute(lift(point), {counter: origin})) for point in at]
        solve = self._search if automatically else self._solve
        base = solve(f"{why} (base case)", base_goal, [at_start, empty], points)
        grown = solve(f"{why} (step)", step_goal, [given, unfolded], at)
        theorem = theorems.by_induction(statement, counter, origin, base.theorem, grown.theorem)
        return Fact(theorem, base.lemmas | grown.lemmas)

    def descend(
        self,
        why: str,
        goal: bool,
        *facts: Facts,
        measure: int,
        of: Sequence[object],
        to: Sequence[Sequence[object]],
        at: Sequence[int] = (),
    ) -> Fact:
        """Show the goal by induction on a measure `of` some unknowns, which may be rows.

        The step may rely on the goal at each of the values in `to`, if they meet the assumptions
        and have a lower measure that is not negative.
        """
        statement, size = self.statement(goal), lift(measure)
        cases = [bindings_of(of, values) for values in to]
        shown = self._solve(why, theorems.descent_goal(statement, size, cases), facts, at)
        values = [value for case in cases for value in case.values()]
        theorem = theorems.by_descent(statement, size, [*cases[0]], values, shown.theorem)
        return Fact(theorem, shown.lemmas)

    def termwise(
        self, why: str, goal: bool, *facts: Facts, index: int, at: Sequence[int] = ()
    ) -> Fact:
        """Show a linear relation between equally long sums, from the one between their terms.

        The facts and points speak of the term at `index`. The common length may itself appear in
        the goal, as a sum of ones.
        """
        loops = outermost(goal, "fold")
        length = loops[0].arguments[0]
        partial = {loop: lift(up_to(term(loop), index)) for loop in loops}
        partial_goal = term(with_parts(lift(goal), {**partial, length: lift(index)}))
        growing = self.induct(
            why, implies(index <= term(length), partial_goal), *facts, on=index, at=at
        )
        whole = theorems.by_instantiation(growing.theorem, {lift(index): length})
        if_empty = [definition(term(loop), -1) for loop in loops]
        return self.show(why, goal, Fact(whole, growing.lemmas), if_empty, facts)

    def _solve(
        self, why: str, goal: Node, facts: Facts, at: Sequence[int], *, nonlinear: bool = False
    ) -> Fact:
        given = list(flattened(facts))
        read = _definitions([goal, *(fact.theorem.formula for fact in given)], at)
        return step(self.name, why, goal, [given, read], nonlinear=nonlinear)

    def _search(self, why: str, goal: Node, facts: Facts, at: Sequence[int]) -> Fact:
        given = list(flattened(facts))
        given += _definitions([goal], at) if at else []
        return prove(self.name, why, goal, given, self.library(), self.unknowns)


def lemma(
    argument: Callable[Concatenate[Proof, Arguments], Fact],
    library: Callable[[], Library] = Library,
) -> Callable[Arguments, Fact]:
    """Prove a lemma once, on unknowns, when it is first used. Calling it gives an instance."""
    parameters = _parameters_of(argument)

    @cache
    def general() -> Fact:
        run: Callable[..., Fact] = argument
        unknowns = unknowns_of(argument)
        name = argument.__name__.replace("_", "-")
        fact = run(Proof(name, library=library, unknowns=unknowns), *unknowns)
        return fact.named(name, sentence_of(argument))

    @wraps(argument)
    def instance(*values: Arguments.args, **_: Arguments.kwargs) -> Fact:
        bindings: dict[Node, Node] = {}
        for parameter, value in zip(parameters, values, strict=True):
            bindings |= parameter.bind(value)
        return general().instance(bindings)

    LEMMAS.append(instance)
    return instance


def _parameters_of(lemma: Callable[..., Fact]) -> list[Parameter]:
    _, *signature = inspect.signature(lemma, eval_str=True).parameters.values()
    for parameter in signature:
        if parameter.annotation is parameter.empty:
            raise TypeError(f"parameter `{parameter.name}` of a lemma needs an annotation")
    return [Parameter(parameter.name, parameter.annotation) for parameter in signature]


def unknowns_of(lemma: Callable[..., Fact]) -> list[object]:
    return [parameter.unknown() for parameter in _parameters_of(lemma)]


def sentence_of(lemma: Callable[..., Fact]) -> str:
    return " ".join((inspect.getdoc(lemma) or "").split("\n\n")[0].split())
