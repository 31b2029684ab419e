"""A loop's variables after any number of rounds, as terms that other loops can be compared with."""

from collections.abc import Sequence
from functools import cached_property, reduce
from typing import Any

from roughcut_spec.vocabulary import if_else

from ...kernel.formulas import (
    ARROW,
    INT,
    Node,
    function,
    is_function,
    make,
    substitute,
    variable,
    variables,
)
from ...kernel.terms import called, curried, lift, term
from ...translator.runs import Head


class History:
    """One recursion, on the rounds, of which variable is meant, and of an index for an array."""

    def __init__(self, head: Head, unknowns: Sequence[Node], last: Node) -> None:
        self.head, self.unknowns, self.last = head, list(unknowns), last
        self.finals = {each: variable(object(), each.sort) for each in unknowns}

    @cached_property
    def ends(self) -> dict[Node, Node]:
        """What the `finals` stand for: the state after the `last` round."""
        state = self.after(term(self.last))
        return {final: state[each] for each, final in self.finals.items()}

    @staticmethod
    def of(head: Head, live: set[Node], local: set[Node], last: Node) -> "History | None":
        """Only for a counted loop that rests on nothing but its own variables and the inputs."""
        *own, rounds = head.unknowns or [None]
        unknowns = [each for each in own if each in live]
        edges = (edge.values[each] for edge in (head.entry, head.again) for each in unknowns)
        used = frozenset[Node]().union(*map(variables, edges)) & local
        is_flat = all(each.sort in (INT, ARROW + INT) for each in unknowns)
        is_counted = lift(head.names["rounds"]) is rounds
        return (
            History(head, unknowns, last)
            if is_counted and is_flat and used <= {*unknowns, rounds}
            else None
        )

    @property
    def rounds(self) -> Node:
        return self.head.unknowns[-1]

    @cached_property
    def _recursion(self) -> tuple[Node, Node]:
        def step(again: Any, rounds: Any, which: Any, index: Any) -> Any:
            before = self._values(lambda *given: called(again, [rounds - 1, *given]))
            before[self.rounds] = lift(rounds - 1)

            def value(unknown: Node) -> Any:
                sides = (
                    self.head.entry.values[unknown],
                    substitute(self.head.again.values[unknown], before),
                )
                return if_else(
                    rounds <= 0, *(term(e)(index) if is_function(e) else term(e) for e in sides)
                )

            numbered = reversed(list(enumerate(self.unknowns)))
            return reduce(
                lambda rest, each: if_else(which == each[0], value(each[1]), rest), numbered, 0
            )

        integers: list[Node | None] = [None] * 3
        itself = curried(lambda *_: 0, integers)
        return curried(lambda rounds, *_: rounds, integers), curried(step, [itself, *integers])

    def _values(self, component: Any) -> dict[Node, Node]:
        def value(which: int, unknown: Node) -> Node:
            if is_function(unknown):
                return function(lambda at: lift(component(which, term(at))))
            return lift(component(which, 0))

        return {each: value(which, each) for which, each in enumerate(self.unknowns)}

    def after(self, rounds: Any) -> dict[Node, Node]:
        """What to put for the head's unknowns, to speak of the state after so many rounds."""

        def component(which: int, index: Any) -> Any:
            return term(make("recursion", *self._recursion, *map(lift, (rounds, which, index))))

        return self._values(component) | {self.rounds: lift(rounds)}
