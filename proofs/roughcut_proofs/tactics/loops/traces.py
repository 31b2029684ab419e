"""The states in which a function reaches each loop on small inputs, and formulas' values there."""

import operator
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from random import Random
from typing import Any

from roughcut_spec import Row, Segmentation, row_of

from ...kernel.formulas import BOOL, INT, Node, make, variables
from ...kernel.solver import GaveUpError
from ...kernel.terms import lift, term
from ...verifier.inputs import Values
from ...verifier.programs import core
from ...verifier.programs.execution import execute
from ...verifier.programs.runs import Head, Run
from .hints import Hints, Quantity
from .subject import ENTRY, Subject, array_of

INPUTS = 48
MOST_STATES = 400

Sampler = Callable[[Random, Values], Values]
Column = list[Any]


def random_inputs(random: Random, unknowns: Values) -> Values:
    """Small plain values shaped like the unknowns: segmentations, rows and integers."""
    sides = [name for name, value in unknowns.items() if isinstance(value, Segmentation)]
    pieces = [random.randint(1, random.choice([1, 3, 9])) for _ in range(random.randint(1, 9))]
    cuts, values = [0, *accumulate(pieces)], dict[str, Any]()
    sizes: core.Values = {}
    for name in sides:
        share = random.choice([0.25, 0.5, 0.8])
        inner = [cut for cut in cuts[1:-1] if random.random() < share]
        values[name] = Segmentation([0, *inner, cuts[-1]])
        sizes[lift(unknowns[name].cuts.size)] = len(inner) + 2
    for name, unknown in unknowns.items():
        if isinstance(unknown, Row):
            for free in variables(lift(unknown.size)) - sizes.keys():
                sizes[free] = len(pieces)
            size = core.evaluator(lift(unknown.size))(sizes)
            values[name] = row_of(random.randrange(3) for _ in range(size))
        elif name not in sides:
            values[name] = random.randint(1, 4)
    return values


@dataclass(frozen=True, eq=False)
class State:
    values: core.Values  # Of the formulas' variables, as opposed to the program's.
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
            unset: Any = 0 if node.sort in (INT, BOOL) else lambda _: 0
            return [state.values.get(node, unset) for state in self.states]
        if node.operator == "lambda":
            body = core.evaluator(make("apply", node, ENTRY))
            return [lambda i, s=state: body(s.values | {ENTRY: i}) for state in self.states]
        if node.operator not in core.OPERATIONS and (found := self.subject.recognised(node)):
            rows = zip(self.states, *map(self.column, found[1]), strict=True)
            return [state.quantity(found[0], *arguments) for state, *arguments in rows]
        operation = _PLAINLY.get(node.operator) or core.OPERATIONS[node.operator]
        return list(map(operation, *map(self.column, node.arguments)))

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
    "*": operator.mul,
}


def mask(conditions: Any) -> int:
    """A set of states, as an integer with a byte for each."""
    return int.from_bytes(bytes(conditions))


def tables(subject: Subject, sampler: Sampler) -> dict[Head, Table]:
    run, random = subject.run, Random(0)
    states: dict[core.Loop, list[State]] = {head.loop: [] for head in run.heads}
    for _ in range(INPUTS if run.heads else 0):
        inputs = sampler(random, subject.setting.unknowns)
        for loop, state in _trace(subject, inputs):
            states[loop].append(state)
    return {head: Table(subject, states[head.loop]) for head in run.heads}


def _trace(subject: Subject, inputs: Values) -> list[tuple[core.Loop, State]]:
    run, trace = subject.run, []
    heads = {head.loop: head for head in run.heads}
    latest = dict(_bindings(subject.setting.unknowns, inputs))
    quantity = _plain_quantities(subject.hints, subject.hints_for(**inputs))

    def observe(statement: core.Loop | core.Divide, values: core.Values) -> None:
        if isinstance(statement, core.Divide):
            latest[run.quotients.get(statement, ENTRY)] = values[statement.target]
        elif head := heads.get(statement):
            latest.update({unknown: values[name] for name, unknown in head.unknowns.items()})
            trace.append((statement, State(dict(latest), quantity)))

    given = {name: _plain(name, value, latest) for name, value in run.inputs.items()}
    with suppress(GaveUpError, RecursionError):  # The loop may be endless.
        execute(Run(run.body, given), 0, observe)
    return trace


def _plain(name: Node, value: Any, values: core.Values) -> Any:
    if name.sort in (INT, BOOL):
        return name.sort == INT and core.evaluator(lift(value))(values)
    entry, fixed = core.evaluator(lift(value(term(ENTRY)))), dict(values)
    return cache(lambda index: entry(fixed | {ENTRY: index}))


def _bindings(unknowns: Values, inputs: Values) -> Iterator[tuple[Node, Any]]:
    for name, unknown in unknowns.items():
        value = inputs[name]
        if isinstance(unknown, Segmentation):
            unknown, value = unknown.cuts, value.cuts
        if isinstance(unknown, Row):
            yield lift(unknown.size), value.size
            yield array_of(unknown), _total(dict(enumerate(value)))
        else:
            yield lift(unknown), value


def _total(entries: Mapping[int, int]) -> Callable[[int], int]:
    return lambda index: entries.get(index, 0)


def _plain_quantities(unknown: Hints, plain: Hints) -> Callable[..., int]:
    twins = dict(zip(unknown.quantities, plain.quantities, strict=True))

    @cache
    def value(quantity: Quantity, *arguments: int) -> int:
        twin = twins[quantity]
        with suppress(LookupError, ValueError):  # Out of range, where no candidate looks.
            return (twin.plainly or twin.value)(*arguments)
        return 0

    return value
