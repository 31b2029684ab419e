"""The states in which code reaches each loop on small inputs, and formulas' values there."""

import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any

from ...kernel.formulas import ARROW, Node, variables
from ...translator.runs import Edge, Head, Run
from ...verifier.inputs import Values
from ..evaluating import evaluator, unset, value_of
from ..samples import Bindings, array, sampled
from .hints import Quantity
from .subject import ENTRY, SLOTS, Subject

MOST_STATES = 400
MOST_ROUNDS = 200

Column = list[Any]


def states(run: Run, given: Bindings) -> Iterator[tuple[Head, Bindings]]:
    """The values of the variables each time that a loop's head is reached, by the edges alone."""
    values: Bindings = given | {head.holds: True for head in run.heads}

    def follow(head: Head, edge: Edge) -> bool:
        is_reached, *new = _evaluator_of(edge, head.unknowns)(values)
        if is_reached:
            values.update(zip(head.unknowns, new, strict=True))
            for name, size in head.sizes.items():
                entries = {at: values[name](at) for at in range(value_of(size, values))}
                values[name] = array(entries, unset(name.sort.removeprefix(ARROW)))
        return bool(is_reached)

    def walk(heads: Sequence[Head]) -> Iterator[tuple[Head, Bindings]]:
        while heads:
            head, inner = heads[0], nested_in(heads[0], heads)
            edge = head.entry
            for _ in range(MOST_ROUNDS):
                if not follow(head, edge):
                    break
                yield head, dict(values)
                yield from walk(inner)
                edge = head.again
            heads = heads[1 + len(inner) :]

    return walk(run.heads)


@cache
def _evaluator_of(edge: Edge, unknowns: tuple[Node, ...]) -> Callable[[Bindings], tuple[Any, ...]]:
    return evaluator(edge.reached, *(edge.values[each] for each in unknowns))


def nested_in(head: Head, heads: Sequence[Head]) -> Sequence[Head]:
    """The loops through which a round of this one may pass."""
    first = heads.index(head) + 1
    passed = [n for n, each in enumerate(heads) if each.holds in variables(head.again.reached)]
    last = max([first - 1, *passed])
    inside_last = nested_in(heads[last], heads) if last >= first else ()
    return heads[first : last + 1 + len(inside_last)]


@dataclass(frozen=True, eq=False)
class State:
    values: Bindings
    quantity: Callable[..., int]


class Table:
    """Some states, in which a formula gives a column of values."""

    def __init__(self, subject: Subject, states: list[State]) -> None:
        self.subject = subject
        self.states = (
            states if len(states) <= MOST_STATES else Random(0).sample(states, MOST_STATES)
        )
        self.everywhere = mask([True] * len(self.states))
        self.column = cache(self._column)

    def _column(self, node: Node) -> Column:
        if node.operator == "constant":
            return [node.value] * len(self.states)
        if node.operator == "variable":
            return [state.values.get(node, unset(node.sort)) for state in self.states]
        if node.operator in _PLAINLY:
            return list(map(_PLAINLY[node.operator], *map(self.column, node.arguments)))
        if found := self.subject.recognised(node):
            rows = zip(self.states, *map(self.column, found[1]), strict=True)
            return [state.quantity(found[0], *arguments) for state, *arguments in rows]
        evaluate = evaluator(node)
        return [evaluate(state.values)[0] for state in self.states]

    def where(self, condition: Node) -> int:
        return mask(self.column(condition))

    def for_each_entry(self, size: Node) -> "Table":
        """A state for each entry of a list in each of these."""
        states = [
            State(state.values | {ENTRY: index}, state.quantity)
            for state, entries in zip(self.states, self.column(size), strict=True)
            for index in range(entries)
        ]
        return Table(self.subject, states)


_PLAINLY: dict[str, Callable[..., Any]] = {
    "ite": lambda condition, then, otherwise: then if condition else otherwise,
    "and": lambda *conditions: all(conditions),
    "not": operator.not_,
    "apply": operator.call,
    "to_real": operator.pos,
    **{"+": operator.add, "-": operator.sub, "*": operator.mul},
    **{"<": operator.lt, "<=": operator.le, "=": operator.eq},
}


def mask(conditions: Any) -> int:
    """A set of states, as an integer with a byte for each."""
    return int.from_bytes(bytes(conditions))


def tables(subject: Subject) -> dict[Head, Table]:
    run = subject.run
    found: dict[Head, list[State]] = {head: [] for head in run.heads}
    for inputs, given in sampled(subject.setting) if run.heads else ():
        quantity = _plain_quantities(subject, inputs, given)
        for head, values in states(run, given):
            found[head].append(State(values, quantity))
    return {head: Table(subject, found[head]) for head in run.heads}


def _plain_quantities(subject: Subject, inputs: Values, given: Bindings) -> Callable[..., int]:
    @cache
    def twins() -> dict[Quantity, Quantity]:
        plain = subject.hints_for(**inputs)
        return dict(zip(subject.hints.quantities, plain.quantities, strict=True))

    @cache
    def value(quantity: Quantity, *arguments: int) -> Any:
        if not quantity.plainly:
            return value_of(
                subject.patterns[quantity], given | dict(zip(SLOTS, arguments, strict=False))
            )
        with suppress(LookupError, ValueError):  # Out of range, where no candidate looks.
            return twins()[quantity].plainly(*arguments)  # type: ignore[misc]
        return 0

    return value
