"""What executing a program gives: obligations, a result, and loops that await an invariant.

An invariant and a bound on a loop's rounds come from a prover, and are not trusted: by Hoare's
rule, a wrong one leaves a false obligation.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, cast

from roughcut_spec import Row
from roughcut_spec.vocabulary import all_of, implies

from ...kernel.formulas import BOOL, INT, Node, substitute, variables
from ...kernel.terms import lift, term
from .core import Divide, Loop, Statement, Values


@dataclass(frozen=True, eq=False)
class Obligation:
    description: str
    condition: bool


@dataclass(frozen=True, eq=False)
class Edge:
    """A way to a loop's head: when it is taken, and what the loop's unknowns then stand for."""

    reached: Node
    values: dict[Node, Node]


@dataclass(frozen=True, eq=False)
class Head:
    """The start of an arbitrary round of a loop."""

    loop: Loop
    holds: Node  # Stands for the invariant until there is one.
    unknowns: dict[Node, Node]  # For each variable that the loop changes.
    values: Values
    entry: Edge
    again: Edge
    earlier: frozenset[Node]  # The unknowns of the run that keep their values during the loop.
    steps: range  # The loop's part of `Run.computed`.


@dataclass(frozen=True, eq=False)
class Annotation:
    """What is true at a loop's head, and a bound on the rounds left, in the head's unknowns."""

    invariant: bool = True
    rounds_left: int = 0


@dataclass(eq=False)
class Run:
    """If every obligation holds, the function ends, `finished` holds, and it returns `result`."""

    body: list[Statement]
    inputs: Values
    checks: list[Obligation] = field(default_factory=list)  # Those that the code itself requires.
    finished: bool = False
    result: int = 0  # Or a tuple of them.
    arrays: dict[str, Row[int]] = field(default_factory=dict)  # As the function leaves them.
    heads: list[Head] = field(default_factory=list)  # Where the sizes are unknown.
    unknowns: list[Node] = field(default_factory=list)  # Those that the run made, in order.
    annotations: Sequence[Annotation] = ()
    # For a prover to take its guesses from.
    computed: list[Node] = field(default_factory=list)
    quotients: dict[Divide, Node] = field(default_factory=dict)

    @property
    def results(self) -> tuple[int, ...]:
        """The result of a function that returns a tuple."""
        return cast(tuple[int, ...], self.result)

    def annotate(self, annotations: Sequence[Annotation]) -> None:
        """Take an annotation for each head, in order."""
        for head, given in zip(self.heads, annotations, strict=True):
            invariant, left = lift(given.invariant), lift(given.rounds_left)
            if (invariant.sort, left.sort) != (BOOL, INT) or invariant.loose or left.loose:
                raise TypeError("an invariant is a condition, and the rounds left are an integer")
            # Any other takes a new value in each round, while the obligations would give it one.
            allowed = head.earlier.union(head.unknowns.values())
            forbidden = {*self.unknowns, *(each.holds for each in self.heads)} - allowed
            if forbidden & (variables(invariant) | variables(left)):
                raise TypeError(f"{head.loop.place}: the invariant speaks of a later value")
        self.annotations = tuple(annotations)

    def given_invariants(self, condition: bool) -> bool:
        """The condition, with each invariant in the place that was kept for it."""
        pairs = zip(self.heads, self.annotations, strict=False)
        invariants = {head.holds: lift(given.invariant) for head, given in pairs}
        return term(substitute(lift(condition), invariants)) if invariants else condition

    def on_loop(self, head: Head, given: Annotation) -> list[Obligation]:
        """Hoare's rule for one loop."""

        def after(edge: Edge, value: object) -> Any:
            return term(substitute(lift(value), edge.values))

        left = after(head.again, given.rounds_left)
        conditions = [
            ("the invariant holds on entry", head.entry, after(head.entry, given.invariant)),
            ("a round keeps the invariant", head.again, after(head.again, given.invariant)),
            ("the loop ends", head.again, all_of(0 <= left, left < given.rounds_left)),
        ]
        return [
            Obligation(f"{head.loop.place}: {what}", implies(term(edge.reached), holds))
            for what, edge, holds in conditions
        ]

    @property
    def obligations(self) -> list[Obligation]:
        if not self.heads:
            return self.checks
        if not self.annotations:
            return [Obligation("each loop has an invariant", False)]
        on_loops = map(self.on_loop, self.heads, self.annotations)
        return [
            Obligation(each.description, self.given_invariants(each.condition))
            for group in (self.checks, *on_loops)
            for each in group
        ]
