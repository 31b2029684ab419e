"""The language in which proofs are written. It only calls the kernel, so it need not be trusted.

The solver sees no quantifier. A step names the facts that it rests on, and the points `at` which
to read each `for_all`, `exists` and `minimum`, as a proof on paper says "take i = j + 1".
"""

import inspect
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, wraps
from typing import Concatenate, ParamSpec

from roughcut_spec.vocabulary import all_of, implies

from ..kernel import theorems
from ..kernel.formulas import Node, make, substitute, variables
from ..kernel.solver import GaveUpError
from ..kernel.terms import lift, term
from ..kernel.theorems import NotProvedError, Theorem
from ..verifier.unknowns import Parameter, coerced
from .words import everywhere, outermost, up_to

Arguments = ParamSpec("Arguments")

STEPS: dict[Theorem, tuple[str, str]] = {}
"""For each theorem from the solver, the lemma or claim that it is a step of, and its reason."""


@dataclass(frozen=True)
class Lemma:
    name: str
    sentence: str
    uses: frozenset["Lemma"]


@dataclass(frozen=True)
class Fact:
    """A theorem, with the lemmas that it draws on directly."""

    theorem: Theorem
    lemmas: frozenset[Lemma] = frozenset()

    def at(self, **values: object) -> "Fact":
        """Put particular values for variables, given by name."""
        named = {node.value: node for node in variables(self.theorem.formula)}
        bindings = {named[name]: coerced(value, named[name].sort) for name, value in values.items()}
        return Fact(theorems.by_instantiation(self.theorem, bindings), self.lemmas)


Facts = Fact | Iterable["Facts"]


def _flattened(facts: Facts) -> Iterator[Fact]:
    if isinstance(facts, Fact):
        yield facts
    else:
        for inner in facts:
            yield from _flattened(inner)


def definition(word: object, point: object) -> Fact:
    """What one word means at one point, where reading every word there would be too much."""
    node = lift(word)
    if node.operator == "-":  # A maximum is a negated minimum.
        node = node.arguments[1]
    return Fact(_definition(node, lift(point)))


_definition = cache(theorems.by_definition)


def _definitions(formulas: list[Node], points: Sequence[int]) -> list[Theorem]:
    """Read each word of the formulas at the points, and then each word which that uncovers."""
    found: dict[Theorem, None] = {}
    read: set[Node] = set()
    while formulas:
        words = [w for w in everywhere(formulas, "first", "minimum", "digit") if w not in read]
        read.update(words)
        new = [_definition(word, point) for word in words for point in _points_for(word, points)]
        found.update(dict.fromkeys(new))
        formulas = [theorem.formula for theorem in new]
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

    def assume(self, *conditions: bool) -> None:
        self.assumptions += conditions

    def supposing(self, *conditions: bool) -> "Proof":
        """A part of the proof with further assumptions."""
        return Proof(self.name, [*self.assumptions, *conditions])

    def statement(self, goal: bool) -> Node:
        return lift(implies(all_of(*self.assumptions), goal))

    def show(self, why: str, goal: bool, *facts: Facts, at: Sequence[int] = ()) -> Fact:
        """A step in logic and linear arithmetic."""
        return self._solve(why, self.statement(goal), facts, at)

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
    ) -> Fact:
        """Show the goal for all `on >= start`. Sums that end at `on` are unfolded by one term."""
        statement, counter, origin = self.statement(goal), lift(on), lift(start)
        base_goal, step_goal = theorems.induction_goals(statement, counter, origin)
        given = list(_flattened(facts))
        growing = [
            loop
            for loop in everywhere([statement], "fold")
            if counter in variables(loop.arguments[0])
        ]
        unfolded = [definition(term(loop), term(loop.arguments[0])) for loop in growing]
        empty = [definition(term(loop), -1) for loop in everywhere([base_goal], "fold")]
        at_start = [Fact(theorems.by_instantiation(f.theorem, {counter: origin})) for f in given]
        points = [term(substitute(lift(point), {counter: origin})) for point in at]
        base = self._solve(f"{why} (base case)", base_goal, [at_start, empty], points)
        step = self._solve(f"{why} (step)", step_goal, [given, unfolded], at)
        theorem = theorems.by_induction(statement, counter, origin, base.theorem, step.theorem)
        return Fact(theorem, step.lemmas)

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
        partial_goal = term(_replace_outermost(lift(goal), {**partial, length: lift(index)}))
        growing = self.induct(
            why, implies(index <= term(length), partial_goal), *facts, on=index, at=at
        )
        whole = theorems.by_instantiation(growing.theorem, {lift(index): length})
        if_empty = [definition(term(loop), -1) for loop in loops]
        return self.show(why, goal, Fact(whole, growing.lemmas), if_empty, facts)

    def _solve(
        self, why: str, goal: Node, facts: Facts, at: Sequence[int], *, nonlinear: bool = False
    ) -> Fact:
        given = list(_flattened(facts))
        premises = [fact.theorem for fact in given]
        premises += _definitions([goal, *(premise.formula for premise in premises)], at)
        try:
            theorem = theorems.by_solver(goal, premises, nonlinear=nonlinear)
        except (NotProvedError, GaveUpError) as failure:
            raise NotProvedError(f'in {self.name}, at "{why}": {failure}') from None
        STEPS[theorem] = self.name, why
        return Fact(theorem, frozenset().union(*(fact.lemmas for fact in given)))


def _replace_outermost(node: Node, replacements: dict[Node, Node]) -> Node:
    if node in replacements:
        return replacements[node]
    if not node.arguments:
        return node
    return make(node.operator, *(_replace_outermost(a, replacements) for a in node.arguments))


def lemma(prove: Callable[Concatenate[Proof, Arguments], Fact]) -> Callable[Arguments, Fact]:
    """Prove a lemma once, on unknowns, when it is first used. Calling it gives an instance."""
    _, *signature = inspect.signature(prove).parameters.values()
    parameters = [Parameter(parameter.name, parameter.annotation) for parameter in signature]
    name = prove.__name__.replace("_", "-")

    @cache
    def general() -> Fact:
        run: Callable[..., Fact] = prove
        fact = run(Proof(name), *(parameter.unknown() for parameter in parameters))
        sentence = " ".join((inspect.getdoc(prove) or "").split("\n\n")[0].split())
        return Fact(fact.theorem, frozenset([Lemma(name, sentence, fact.lemmas)]))

    @wraps(prove)
    def instance(*values: Arguments.args, **_: Arguments.kwargs) -> Fact:
        bindings: dict[Node, Node] = {}
        for parameter, value in zip(parameters, values, strict=True):
            bindings |= parameter.bind(value)
        return Fact(theorems.by_instantiation(general().theorem, bindings), general().lemmas)

    return instance
