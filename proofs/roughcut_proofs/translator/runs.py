"""The loops of a statement that await an invariant, and what must be shown of them.

An invariant and a bound on a loop's rounds come from a prover, and are not trusted: by Hoare's
rule, a wrong one leaves a false obligation.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from roughcut_spec.vocabulary import all_of, implies

from ..kernel.formulas import BOOL, INT, Node, substitute, variables
from ..kernel.terms import lift, term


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

    place: str
    holds: Node  # Stands for the invariant until there is one.
    unknowns: tuple[Node, ...]  # What the loop changes.
    entry: Edge
    again: Edge
    earlier: frozenset[Node]  # The unknowns of the run that keep their values during the loop.
    # The rest is for a prover to guess and to word invariants.
    steps: range  # The loop's part of `Run.computed`.
    names: dict[str, Any]  # What the names of the source hold.
    within: Callable[..., Any]  # Calls a function where those values can be looked into.
    sizes: dict[Node, Node]  # Of each array among the unknowns.
    selectors: dict[Node, tuple[Any, ...]]  # The unknowns that number a few options, with those.


@dataclass(frozen=True, eq=False)
class Annotation:
    """What is true at a loop's head, and a bound on the rounds left, in the head's unknowns."""

    invariant: bool = True
    rounds_left: int = 0


@dataclass(eq=False)
class Run:
    """If every obligation holds, the code ends, is modelled rightly, and `finished` holds."""

    checks: list[Obligation] = field(default_factory=list)  # Those that the code itself requires.
    finished: bool = True
    heads: list[Head] = field(default_factory=list)
    unknowns: list[Node] = field(default_factory=list)  # Those of the heads, in order.
    annotations: Sequence[Annotation] = ()
    computed: list[Node] = field(default_factory=list)  # For a prover to take its guesses from.

    def annotate(self, annotations: Sequence[Annotation]) -> None:
        """Take an annotation for each head, in order."""
        for head, given in zip(self.heads, annotations, strict=True):
            invariant, left = lift(given.invariant), lift(given.rounds_left)
            if (invariant.sort, left.sort) != (BOOL, INT) or invariant.loose or left.loose:
                raise TypeError("an invariant is a condition, and the rounds left are an integer")
            # Any other takes a new value in each round, while the obligations would give it one.
            allowed = head.earlier.union(head.unknowns)
            forbidden = {*self.unknowns, *(each.holds for each in self.heads)} - allowed
            if forbidden & (variables(invariant) | variables(left)):
                raise TypeError(f"{head.place}: the invariant speaks of a later value")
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
            Obligation(f"{head.place}: {what}", implies(term(edge.reached), holds))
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
